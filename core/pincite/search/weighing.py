"""Weigh: the fitted models turn what was measured into each passage's relevance."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.coefficients import SearchModels, fitted
from pincite.search import other_languages, scoring
from pincite.search.codes import asks_for_unknown_code
from pincite.search.findings import Findings
from pincite.search.parts import assign_shares, best_part
from pincite.search.query import Query
from pincite.search.repeats import mark_repeats

# Bounds on the gate's logit, for cases that are plain and too few to fit.
UNKNOWN_CODE = -3.0
EXACT_MATCH = 0.2  # one sentence has the name that was asked about, and every other word


def weigh_together(by_language: Sequence[Findings]) -> Findings:
    """Each language has its own fit, and relevance is what they have in common."""
    weighed = [weigh(own, fitted().named(own.models)) for own in by_language if own.candidates]
    if not weighed:
        return by_language[-1] if by_language else Findings(Query("", False, (), (), frozenset()))
    best = max(weighed, key=lambda own: own.candidates[0].relevance)
    candidates = [candidate for own in weighed for candidate in own.candidates]
    candidates.sort(key=lambda candidate: -candidate.relevance)
    absent = best.absent if len(by_language) == 1 else ()  # each language's index knows its own passages only
    return replace(best, candidates=candidates, absent=absent)


def weigh(measured: Findings, models: SearchModels) -> Findings:
    """Each candidate with its relevance."""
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


def with_probability(findings: Findings) -> Findings:
    """That the answer quoted from its evidence is right."""
    if not findings.candidates:
        return findings
    return replace(findings, probability=fitted().named(findings.models).confidence.probability(findings.signals))
