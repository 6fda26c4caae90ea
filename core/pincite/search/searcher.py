"""The stages of a search, in order."""

from dataclasses import dataclass

from pincite.coefficients import Coefficients
from pincite.encoders.encoders import Encoders
from pincite.search import scoring
from pincite.search.candidates import Candidate, gather
from pincite.search.cut import gate_and_cut
from pincite.search.query import Query, understand
from pincite.search.repeats import mark_repeats
from pincite.search.scope import Scope
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.store import Store

UNKNOWN_CODE = -3.0  # the gate's logit at most: E-047 is no answer about E-074, however alike they read


@dataclass(frozen=True)
class Findings:
    query: Query
    candidates: list[Candidate]  # most relevant first
    evidence: list[Candidate]  # empty when the gate is shut
    cutoff: float | None
    signals: dict[str, float]
    probability: float  # that the evidence answers the question


class Searcher:
    def __init__(self, store: Store, encoders: Encoders) -> None:
        self._store, self._encoders = store, encoders

    def load(self, scope: Scope) -> None:
        self._encoders.load()
        if scope.embedded:
            self._store.vectors.open()

    def search(self, question: str, scope: Scope, settings: Settings, coefficients: Coefficients) -> Findings:
        return self.judge(*self.measure(question, scope), settings, coefficients)

    def measure(self, question: str, scope: Scope) -> tuple[Query, list[Candidate]]:
        """The slow half, which needs no coefficients."""
        query = understand(question, scope, self._store, self._encoders)
        candidates = gather(query, scope, self._store, self._encoders)
        scoring.measure(query, candidates, self._encoders)
        return query, candidates

    def judge(
        self, query: Query, candidates: list[Candidate], settings: Settings, coefficients: Coefficients
    ) -> Findings:
        if not candidates:
            return Findings(query, [], [], None, {}, 0.0)
        models = scoring.models_for(candidates, coefficients)
        ranked = scoring.rank(candidates, models.rank)
        signals = scoring.question_signals(query, ranked)
        gate = models.gate.score(signals)
        scoring.assign_relevance(ranked, min(gate, UNKNOWN_CODE) if query.has_unknown_code else gate)
        mark_repeats(ranked)
        cutoff = gate_and_cut(ranked, settings)
        evidence = widen(query, [candidate for candidate in ranked if candidate.kept], self._store.passages)
        return Findings(query, ranked, evidence, cutoff, signals, models.confidence.probability(signals))
