"""The stages of a search, in order."""

from dataclasses import dataclass, replace

from pincite.coefficients import Linear, fitted
from pincite.encoders.encoders import Encoders
from pincite.search import scoring
from pincite.search.candidates import Candidate, gather, likely_contents
from pincite.search.codes import asks_for_unknown_code
from pincite.search.cut import gate_and_cut
from pincite.search.follow_ups import resolve
from pincite.search.joining import join_neighbours
from pincite.search.query import Query, understand
from pincite.search.repeats import mark_repeats
from pincite.search.scope import Scope
from pincite.search.signals import coverage
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.catalog import Document
from pincite.store.store import Store
from pincite.text.terms import terms

# Bounds on the gate's logit, for cases that are certain and too few to fit.
UNKNOWN_CODE = -3.0
EXACT_MATCH = 0.2  # one sentence has the name that was asked about, and every other word


@dataclass(frozen=True)
class Findings:
    query: Query
    candidates: list[Candidate]  # most relevant first
    evidence: list[Candidate]  # empty when the gate is shut
    cutoff: float | None
    signals: dict[str, float]
    probability: float = 0.0  # that the evidence answers the question

    @property
    def considered(self) -> list[Candidate]:
        """The candidates, and the passages that were added to complete a list."""
        searched = {candidate.id for candidate in self.candidates}
        return [*self.candidates, *(entry for entry in self.evidence if entry.id not in searched)]

    @property
    def lacks_a_name(self) -> bool:
        """Whether the evidence may be about another drug, year or group than the question is."""
        return bool(self.signals["missing_name"] or self.signals["unmatched_rare"] or self.signals["absent_case"])


class Searcher:
    def __init__(self, store: Store, encoders: Encoders) -> None:
        self._store, self._encoders = store, encoders

    def load(self, scope: Scope) -> None:
        self._encoders.load()
        if scope.embedded:
            self._store.vectors.open()

    def search(self, question: str, scope: Scope, settings: Settings, previous: str | None = None) -> Findings:
        """A follow-up to `previous` counts as one only if the evidence has what it newly asks about."""
        if previous and (resolved := resolve(question, previous, self._encoders)):
            findings, asked = self.search(resolved, scope, settings), set(terms(question))
            new = [term for term in findings.query.terms if term.stem in asked]
            if not new or any(coverage(new, entry.terms) >= 0.5 for entry in findings.evidence[: scoring.LEADING]):
                return replace(findings, query=replace(findings.query, reworded=True))
        query, candidates = self.measure(question, scope)
        if not candidates:
            return Findings(query, [], [], None, {})
        pending = any(candidate.distance is None for candidate in candidates)
        models = fitted().keywords if pending else fitted().hybrid
        findings = self.judge(query, candidates, settings, models.rank, models.gate)
        return replace(findings, probability=models.confidence.probability(findings.signals))

    def likely_documents(self, topic: str, scope: Scope, count: int) -> list[Document]:
        query = understand(topic, scope, self._store, self._encoders)
        return [
            scope.documents[content] for content in likely_contents(query, scope, self._store, self._encoders)[:count]
        ]

    def measure(self, question: str, scope: Scope) -> tuple[Query, list[Candidate]]:
        """The slow half, which needs no coefficients."""
        query = understand(question, scope, self._store, self._encoders)
        candidates = gather(query, scope, self._store, self._encoders)
        return query, scoring.measure(query, candidates, self._encoders)

    def judge(
        self, query: Query, measured: list[Candidate], settings: Settings, rank: Linear, gate: Linear
    ) -> Findings:
        ranked = scoring.rank(query, [replace(candidate) for candidate in measured], rank)
        signals = scoring.question_signals(query, ranked)
        logit = gate.score(signals)
        if signals["sentence_coverage"] == 1 and not signals["no_value"] and any(t.is_name for t in query.topic):
            logit = max(logit, EXACT_MATCH)
        signals["gate"] = min(logit, UNKNOWN_CODE) if asks_for_unknown_code(query, ranked) else logit
        scoring.assign_relevance(ranked, signals["gate"])
        mark_repeats(query, ranked)
        cutoff = gate_and_cut(ranked, settings)
        kept = [candidate for candidate in ranked if candidate.kept]
        return Findings(query, ranked, join_neighbours(widen(query, kept, self._store.passages)), cutoff, signals)
