"""Search: from a question to the short list of passages, by keyword and by vector."""

from pincite.encoders.encoders import Encoders
from pincite.search import other_languages
from pincite.search.candidates import gather, likely_contents
from pincite.search.findings import Findings
from pincite.search.query import Query, absent_names, understand
from pincite.search.scope import Scope
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError


def search(question: str, scope: Scope, store: Store, encoders: Encoders) -> Findings:
    """`scope` is of one language."""
    query = _understand(question, scope, store, encoders)
    if query.is_across and scope.language == "english":  # its encoders would score the question at random
        return Findings(query)
    try:
        candidates = gather(query, scope, store, encoders)
    except DamagedVectorsError:
        _do_without_vectors(scope, store)
        candidates = gather(query, scope, store, encoders)
    without_vectors = {candidate.content for candidate in candidates if candidate.distance is None}
    if lost := without_vectors & scope.embedded:
        store.contents.mark_lost(scope.language, lost)
        scope.embedded -= lost
    if scope.language != "english":
        return Findings(query, candidates)
    return Findings(query, candidates, searched=frozenset(scope.documents), absent=absent_names(query, scope, store))


def likely_documents(topic: str, scope: Scope, count: int, store: Store, encoders: Encoders) -> list[Document]:
    """Up to `count` for each language."""
    load_engines(scope, store, encoders)
    contents = []
    for part in scope.by_language:
        query = _understand(topic, part, store, encoders)
        contents += likely_contents(query, part, store, encoders)[:count]
    return [scope.documents[content] for content in dict.fromkeys(contents)]


def load_engines(scope: Scope, store: Store, encoders: Encoders) -> None:
    for part in scope.by_language:
        if part.embedded or part.language == "english":
            encoders.load(part.language)
        if part.embedded:
            try:
                store.vectors[part.language].count()
            except DamagedVectorsError:
                _do_without_vectors(part, store)


def _understand(question: str, scope: Scope, store: Store, encoders: Encoders) -> Query:
    if scope.language == "english":
        return understand(question, scope, store, encoders)
    return other_languages.understand(question, scope, store)


def _do_without_vectors(scope: Scope, store: Store) -> None:
    store.discard_vectors(scope.language)
    scope.embedded.clear()
