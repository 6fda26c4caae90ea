"""The stages of a search, in order."""

from dataclasses import dataclass, replace

from pincite.coefficients import Linear, ModelsName, fitted
from pincite.documents.model import REDACTED
from pincite.encoders.encoders import Encoders
from pincite.search import other_languages, scoring
from pincite.search.candidates import Candidate, gather, likely_contents
from pincite.search.codes import asks_for_unknown_code
from pincite.search.cut import gate_and_cut
from pincite.search.joining import join_neighbours
from pincite.search.query import Query, understand
from pincite.search.repeats import mark_repeats
from pincite.search.scope import Scope
from pincite.search.signals import topic_coverage
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError
from pincite.text.sentences import sentences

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
    def is_redacted(self) -> bool:
        """Whether the sentence that fits the question best has something blacked out."""
        passage = self.candidates[0].passage
        found = sentences(passage.text.replace(f":\n{REDACTED}", f": {REDACTED}"))
        fits = {s: topic_coverage(self.query, s) for s in found}
        return any(REDACTED in sentence and fit >= max(fits.values()) > 0 for sentence, fit in fits.items())

    @property
    def lacks_a_name(self) -> bool:
        """Whether the evidence may be about another drug, year or group than the question is."""
        return bool(self.signals["missing_name"] or self.signals["unmatched_rare"] or self.signals["absent_case"])


def models_for(query: Query, candidates: list[Candidate]) -> ModelsName:
    pending = any(candidate.distance is None for candidate in candidates)
    if query.language == "english":
        return "keywords" if pending else "hybrid"
    return "other_keywords" if pending else "across" if query.is_across else "other"


class Searcher:
    def __init__(self, store: Store, encoders: Encoders) -> None:
        self._store, self._encoders = store, encoders

    def load(self, scope: Scope) -> None:
        for part in scope.by_language:
            if part.embedded or part.language == "english":
                self._encoders.load(part.language)
            if part.embedded:
                try:
                    self._store.vectors[part.language].count()
                except DamagedVectorsError:
                    self._do_without_vectors(part)

    def search(self, question: str, scope: Scope, settings: Settings) -> Findings:
        weighed, query = [], Query(question, False, (), (), frozenset())
        for query, candidates in (self.measure(question, part) for part in scope.by_language):
            if candidates:
                models = getattr(fitted(), models_for(query, candidates))
                own = _weighed(query, candidates, models.rank, models.gate)
                weighed.append(replace(own, probability=models.confidence.probability(own.signals)))
        if not weighed:
            return Findings(query, [], [], None, {})
        # Each language has its own fit, and relevance is what they have in common.
        merged = sorted((c for own in weighed for c in own.candidates), key=lambda candidate: -candidate.relevance)
        best = next(own for own in weighed if own.candidates[0] is merged[0])
        return self._cut(replace(best, candidates=merged), settings)

    def likely_documents(self, topic: str, scope: Scope, count: int) -> list[Document]:
        self.load(scope)
        return [
            scope.documents[content]
            for content in dict.fromkeys(
                content
                for part in scope.by_language
                for content in likely_contents(self._understand(topic, part), part, self._store, self._encoders)[:count]
            )
        ]

    def measure(self, question: str, scope: Scope) -> tuple[Query, list[Candidate]]:
        """The slow half, which needs no coefficients. `scope` is of one language."""
        query = self._understand(question, scope)
        if query.is_across and scope.language == "english":  # its encoders would score the question at random
            return query, []
        try:
            candidates = gather(query, scope, self._store, self._encoders)
        except DamagedVectorsError:
            self._do_without_vectors(scope)
            candidates = gather(query, scope, self._store, self._encoders)
        if lost := {c.content for c in candidates if c.distance is None} & scope.embedded:
            self._store.contents.mark_lost(scope.language, lost)
            scope.embedded -= lost
        measure = scoring.measure if scope.language == "english" else other_languages.measure
        return query, measure(query, candidates, self._encoders)

    def judge(
        self, query: Query, measured: list[Candidate], settings: Settings, rank: Linear, gate: Linear
    ) -> Findings:
        return self._cut(_weighed(query, measured, rank, gate), settings)

    def _understand(self, question: str, scope: Scope) -> Query:
        if scope.language == "english":
            return understand(question, scope, self._store, self._encoders)
        return other_languages.understand(question, scope, self._store)

    def _cut(self, findings: Findings, settings: Settings) -> Findings:
        cutoff = gate_and_cut(findings.candidates, settings)
        kept = [candidate for candidate in findings.candidates if candidate.kept]
        return replace(
            findings,
            evidence=join_neighbours(widen(findings.query, kept, self._store.passages, self._encoders)),
            cutoff=cutoff,
        )

    def _do_without_vectors(self, scope: Scope) -> None:
        self._store.discard_vectors(scope.language)
        scope.embedded.clear()


def _weighed(query: Query, measured: list[Candidate], rank: Linear, gate: Linear) -> Findings:
    """Each candidate with its relevance, before the cut."""
    ranked = scoring.rank(query, [replace(candidate) for candidate in measured], rank)
    is_english = query.language == "english"
    signals = scoring.question_signals(query, ranked) if is_english else other_languages.question_signals(ranked)
    logit = gate.score(signals)
    if signals["sentence_coverage"] == 1 and not signals["no_value"] and any(t.is_name for t in query.topic):
        logit = max(logit, EXACT_MATCH)
    signals["gate"] = min(logit, UNKNOWN_CODE) if asks_for_unknown_code(query, ranked) else logit
    scoring.assign_relevance(ranked, signals["gate"])
    mark_repeats(query, ranked)
    return Findings(query, ranked, [], None, signals)
