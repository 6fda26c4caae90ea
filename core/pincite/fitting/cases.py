"""Run the slow half of the search once for each labelled question."""

from dataclasses import dataclass
from pathlib import Path

from pincite.coefficients import Linear, ModelsName
from pincite.encoders.encoders import Encoders
from pincite.fitting.labels import QUESTIONS, Labelled, read_labels
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.scope import Scope
from pincite.search.scoring import LEADING
from pincite.search.searcher import Findings, Searcher, models_for
from pincite.settings import Settings
from pincite.store.selection import select
from pincite.store.store import Store


@dataclass(frozen=True)
class Case:
    folder: str
    label: Labelled
    searcher: Searcher
    query: Query
    candidates: list[Candidate]
    holds_answer: list[bool]  # for each candidate

    @property
    def group(self) -> str:
        """Cases about one document are left out together."""
        return self.label.gold[0].document if self.label.gold else self.label.scope or self.label.question

    @property
    def models(self) -> ModelsName:
        return models_for(self.query, self.candidates)

    def judged(self, rank: Linear, gate: Linear) -> tuple[Findings, bool]:
        """What a user would get at default settings, and whether it is right."""
        findings = self.searcher.judge(self.query, self.candidates, Settings(), rank, gate)
        return findings, any(map(self.label.is_answered_by, findings.evidence[:LEADING]))


def measure(folder: Path, store: Store, encoders: Encoders, with_vectors: bool) -> list[Case]:
    """`store` holds the folder's documents."""
    searcher, documents, cases = Searcher(store, encoders), store.catalog.documents(), []
    for label in read_labels(folder / QUESTIONS, Labelled):
        parts = Scope(select(documents, [label.scope] if label.scope else None, None)).by_language
        scope = max(parts, key=lambda part: part.passages)
        if not with_vectors:
            scope.embedded.clear()
        query, candidates = searcher.measure(label.question, scope)
        cases.append(Case(folder.name, label, searcher, query, candidates, list(map(label.is_answered_by, candidates))))
    return cases
