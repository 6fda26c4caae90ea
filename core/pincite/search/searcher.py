"""The stages of a search, in order."""

from dataclasses import dataclass, replace

from pincite.coefficients import ModelsName, SearchModels, fitted
from pincite.documents.model import REDACTED
from pincite.encoders.catalog import READER
from pincite.encoders.encoders import Encoders
from pincite.search import other_languages, scoring
from pincite.search.candidates import Candidate, gather, likely_contents
from pincite.search.codes import asks_for_unknown_code
from pincite.search.cut import gate_and_cut
from pincite.search.joining import join_neighbours
from pincite.search.parts import assign_shares, best_part
from pincite.search.query import Query, absent_names, understand
from pincite.search.repeats import mark_repeats
from pincite.search.scope import Scope
from pincite.search.signals import topic_coverage
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError
from pincite.text.sentences import sentences

# Bounds on the gate's logit, for cases that are plain and too few to fit.
UNKNOWN_CODE = -3.0
EXACT_MATCH = 0.2  # one sentence has the name that was asked about, and every other word


@dataclass(frozen=True)
class Findings:
    query: Query
    candidates: list[Candidate]  # most relevant first
    evidence: list[Candidate]  # empty when the gate is shut
    cutoff: float | None
    signals: dict[str, float]
    probability: float = 0.0  # that the answer quoted from the evidence is right
    models: ModelsName = "english"
    searched: frozenset[int] = frozenset()  # contents
    absent: tuple[str, ...] = ()  # names in the question that those never use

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
        return bool(self.absent or self.signals["missing_name"] or self.signals.get("absent_case"))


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
        measured = [self.measure(question, part) for part in scope.by_language]
        weighed = [weigh(own, getattr(fitted(), own.models)) for own in measured if own.candidates]
        if not weighed:
            return measured[-1] if measured else Findings(Query(question, False, (), (), frozenset()), [], [], None, {})
        # Each language has its own fit, and relevance is what they have in common.
        merged = sorted((c for own in weighed for c in own.candidates), key=lambda candidate: -candidate.relevance)
        best = next(own for own in weighed if own.candidates[0] is merged[0])
        absent = best.absent if len(measured) == 1 else ()  # each language's index knows its own passages only
        findings = self.cut(replace(best, candidates=merged, absent=absent), settings)
        return replace(findings, probability=getattr(fitted(), best.models).confidence.probability(findings.signals))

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

    def measure(self, question: str, scope: Scope, may_read: bool = True) -> Findings:
        """The slow half, which needs no coefficients. `scope` is of one language."""
        query = self._understand(question, scope)
        if query.is_across and scope.language == "english":  # its encoders would score the question at random
            return Findings(query, [], [], None, {})
        try:
            candidates = gather(query, scope, self._store, self._encoders)
        except DamagedVectorsError:
            self._do_without_vectors(scope)
            candidates = gather(query, scope, self._store, self._encoders)
        if lost := {c.content for c in candidates if c.distance is None} & scope.embedded:
            self._store.contents.mark_lost(scope.language, lost)
            scope.embedded -= lost
        if scope.language == "english":
            candidates = scoring.measure(query, candidates, self._encoders)
            models: ModelsName = "english" if may_read and self._encoders.has(READER) else "unread"
            if models == "english":
                scoring.read(query, candidates, self._encoders)
            absent = absent_names(query, scope, self._store)
            return Findings(query, candidates, [], None, {}, 0.0, models, frozenset(scope.documents), absent)
        pending = any(candidate.distance is None for candidate in candidates)
        models = "other_keywords" if pending else "across" if query.is_across else "other"
        return Findings(query, other_languages.measure(query, candidates, self._encoders), [], None, {}, models=models)

    def cut(self, weighed: Findings, settings: Settings) -> Findings:
        cutoff = gate_and_cut(weighed.candidates, settings)
        kept = [candidate for candidate in weighed.candidates if candidate.kept]
        evidence = join_neighbours(widen(weighed.query, kept, self._store.passages, self._encoders))
        whole_list = any(entry.in_list for entry in evidence)
        # A list is quoted whole, so there it does not matter which of its parts is the best.
        shown = {"whole_list": float(whole_list)} | ({"best_share": 0.0} if whole_list else {})
        return replace(weighed, evidence=evidence, cutoff=cutoff, signals=weighed.signals | shown)

    def _understand(self, question: str, scope: Scope) -> Query:
        if scope.language == "english":
            return understand(question, scope, self._store, self._encoders)
        return other_languages.understand(question, scope, self._store)

    def _do_without_vectors(self, scope: Scope) -> None:
        self._store.discard_vectors(scope.language)
        scope.embedded.clear()


def weigh(measured: Findings, models: SearchModels) -> Findings:
    """Each candidate with its relevance, before the cut."""
    query = measured.query
    ranked = scoring.rank(query, [replace(candidate) for candidate in measured.candidates], models.rank)
    assign_shares(ranked, models.quote)
    is_english = query.language == "english"
    signals = scoring.question_signals(query, ranked) if is_english else other_languages.question_signals(ranked)
    holder, part = best_part(ranked)
    logit = models.gate.score(signals)
    if signals["sentence_coverage"] == 1 and not signals.get("no_value") and any(t.is_name for t in query.topic):
        logit = max(logit, EXACT_MATCH)
    signals |= {
        "gate": min(logit, UNKNOWN_CODE) if asks_for_unknown_code(query, ranked) else logit,
        "lead": scoring.lead(ranked),
        "best_share": holder.shares[part],
    }
    scoring.assign_relevance(ranked, signals["gate"])
    mark_repeats(query, ranked)
    return replace(measured, candidates=ranked, signals=signals)
