"""What a question is read against."""

from collections.abc import Sequence
from dataclasses import dataclass

from pincite.documents.structure.model import Tree
from pincite.encoders.encoders import Encoders
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.text.terms import terms

MOST_DOCUMENTS = 5  # in which an address is shown
FEW_DOCUMENTS = 20  # among more, only those that hold its number are opened

# What people call any document, without telling which.
ANY_DOCUMENT = frozenset(
    terms(
        "document doc file pdf text paper report protocol manual contract guideline guide study trial article book "
        "agreement lease rules label policy act handbook"
    )
)


@dataclass(frozen=True)
class Earlier:
    """The question before."""

    typed: str
    searched: str | None  # None unless it was an ordinary search
    document: str


@dataclass(frozen=True)
class Context:
    documents: Sequence[Document]  # those ticked, each with its text stored
    store: Store
    encoders: Encoders
    earlier: Earlier | None = None

    def tree(self, document: Document) -> Tree:
        return self.store.passages.tree(document.content_id or 0)

    @property
    def discussed(self) -> list[Document]:
        return [document for document in self.documents if self.earlier and document.name == self.earlier.document]

    def called(self, words: str) -> list[Document]:
        """The documents that go by all of these words: in their file's name or title, or else in their opening."""
        wanted = set(terms(words.lower()))
        telling = wanted - ANY_DOCUMENT
        own_names = {document: set(terms(f"{document.name} {document.title}".lower())) for document in self.documents}
        for needed in (wanted, telling):
            if found := [document for document, names in own_names.items() if needed <= names]:
                return found
        wordings = self.store.contents.wordings([document.content_id or 0 for document in self.documents])
        return [
            document
            for document, names in own_names.items()
            if document.content_id in wordings and telling <= names | wordings[document.content_id].names
        ]
