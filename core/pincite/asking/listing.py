"""The list of the library's files."""

from collections.abc import Sequence

from pincite.answers.caveats import counted
from pincite.search.scope import Scope
from pincite.store.answer import Answer, Sentence
from pincite.store.document import Document


def listing(question: str, documents: Sequence[Document], scope: Scope) -> Answer:
    searched = {document.id for document in scope.documents.values()}

    def line(document: Document) -> Sentence:
        about = counted(document.pages, "page") if document.content else document.state
        unticked = ", not selected" * (document.content is not None and document.id not in searched)
        return Sentence(f"{document.name} ({document.collection}, {about}{unticked})", starts_line=True, marker="•")

    opening = Sentence(f"The library holds {counted(len(documents), 'document')}:")
    return Answer(question, "listing", (opening, *map(line, documents)))
