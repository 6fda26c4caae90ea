"""The documents that a question is put to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cached_property

from pincite.errors import UsageError
from pincite.store.document import Document
from pincite.store.selection import Name, select
from pincite.text.language import LANGUAGES, Language


class Scope:
    def __init__(
        self, documents: Iterable[Document], language: Language = "english", within: Set[int] | None = None
    ) -> None:
        """`embedded` and `passages` count what is in `language`. Only the passages `within` are searched, if given."""
        self.language, self.within, self._given = language, within, list(documents)
        self.documents: dict[int, Document] = {}  # by content; shared content is searched once
        self.collections: dict[str, set[int]] = defaultdict(set)
        self.waiting = 0  # documents whose text is not stored yet
        for document in self._given:
            if document.content_id is not None:
                self.documents.setdefault(document.content_id, document)
                self.collections[document.collection].add(document.content_id)
            elif document.state == "waiting":
                self.waiting += 1
        self.embedded = {content for content, document in self.documents.items() if language in document.embedded}
        self.passages = self.passages_of(self.documents)

    def passages_of(self, contents: Iterable[int]) -> int:
        return sum(self.documents[content].languages.get(self.language, 0) for content in contents)

    @cached_property
    def by_language(self) -> list[Scope]:
        """A document with passages in both is in both."""
        parts = []
        for language in LANGUAGES:
            own = [document for document in self._given if language in document.languages]
            parts.append(Scope(own, language, self.within))
        return [part for part in parts if part.documents]

    @property
    def without_vectors(self) -> set[int]:
        return {content for part in self.by_language for content in part.documents.keys() - part.embedded}


def checked_scope(library: Sequence[Document], names: Iterable[Name] | None, collection: str | None) -> Scope:
    if not library:
        raise UsageError("The library is empty. Add a document first.")
    scope = Scope(select(library, names, collection))
    if (scope.waiting or scope.documents) and not scope.by_language:
        raise UsageError("The documents are still being read. Ask again in a moment.")
    if not scope.documents:
        raise UsageError("No readable document is selected. Select one, or add one.")
    return scope
