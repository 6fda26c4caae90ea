"""Run the slow half of the search once for each labelled question."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from pincite.encoders.encoders import Encoders
from pincite.fitting.labels import Labelled, read_labels
from pincite.library import Library
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.scope import Scope
from pincite.search.searcher import Searcher
from pincite.store.selection import select
from pincite.store.store import Store


@dataclass(frozen=True)
class Case:
    folder: str
    label: Labelled
    query: Query
    candidates: list[Candidate]
    right: frozenset[int]  # ids of the candidates that hold the answer
    has_vectors: bool

    @property
    def group(self) -> str:
        """Cases about one document are held out together."""
        return self.label.gold[0].document if self.label.gold else self.label.scope or self.label.question


def measure_folder(folder: Path, encoders: Encoders) -> list[Case]:
    labels = read_labels(folder)
    with tempfile.TemporaryDirectory() as home:
        with Library(home) as library:
            library.add(folder / "docs")
        store = Store(Path(home))
        try:
            return [
                measure(folder.name, label, store, encoders, vectors) for label in labels for vectors in (True, False)
            ]
        finally:
            store.sqlite.close()


def measure(folder: str, label: Labelled, store: Store, encoders: Encoders, has_vectors: bool) -> Case:
    scope = Scope(select(store.catalog.documents(), [label.scope] if label.scope else None, None))
    if not has_vectors:
        scope.embedded.clear()
    query, candidates = Searcher(store, encoders).measure(label.question, scope)
    right = frozenset(candidate.id for candidate in candidates if label.is_answered_by(candidate))
    return Case(folder, label, query, candidates, right, has_vectors)
