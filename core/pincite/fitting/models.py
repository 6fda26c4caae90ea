"""Which signals each search model may use, and how it is fitted."""

from collections import Counter
from collections.abc import Sequence

from pincite.coefficients import Linear, SearchModels
from pincite.errors import UsageError
from pincite.fitting.cases import Case
from pincite.fitting.regression import fit_choice, fit_logistic

RANK = {
    "reranker": 1, "sentence": 1, "fused_rank": 1, "heading": 1, "phrases": 1, "length": 1,
    "missing_rare": -1, "missing_name": -1, "other_document": -1, "back_matter": -1, "position": -1,
}  # fmt: skip
GATE = {
    "rank_score": 1, "margin": 1, "plain_answer": 1, "sentence_margin": 1, "any_relation": 1, "cosine": 1,
    "literal": 1, "sentence_coverage": 1, "missing_name": -1, "no_value": -1,
    "personal": 1, "no_question_word": 1, "missing": 1,  # ways of asking that the reranker marks down
}  # fmt: skip
CONFIDENCE = {"gate": 1, "lead": 1, "margin": 1, "no_question_word": -1, "unmatched_rare": -1}
OTHER_RANK = {
    "cosine": 1, "sentence": 1, "fused_rank": 1, "known_coverage": 1, "sentence_coverage": 1, "near_coverage": 1,
    "whole_words": 1, "phrases": 1, "length": 1, "missing_name": -1,
}  # fmt: skip
OTHER_GATE = {
    "best_cosine": 1, "margin": 1, "coverage": 1, "sentence_coverage": 1, "near_coverage": 1, "matched": 1,
    "whole_words": 1, "phrases": 1, "missing_name": -1,
}  # fmt: skip
OTHER_CONFIDENCE = {"gate": 1, "lead": 1, "margin": 1}
# Beside 1 for the gate's other mistakes. Without a reranker, off-topic questions come nearer to passing.
OFF_TOPIC_COST = {"hybrid": 1.5, "keywords": 1.5, "other": 12.0, "other_keywords": 12.0, "across": 4.0}
# Taken off confidence's logit. Labelled questions are mostly answerable, users' need
# not be, and a confident wrong answer is the worst outcome.
CAUTION = 0.45


def fit(labelled: Sequence[Case]) -> SearchModels:
    cases = [case for case in labelled if case.candidates]
    found = [case for case in cases if any(case.holds_answer)]
    if not found or all(case.label.kind == "answerable" for case in cases):
        raise UsageError("Fitting needs questions that the documents answer, and some that they do not.")
    is_english = cases[0].query.language == "english"
    signals_of = (RANK, GATE, CONFIDENCE) if is_english else (OTHER_RANK, OTHER_GATE, OTHER_CONFIDENCE)
    sizes = Counter(case.folder for case in cases)

    def weight(case: Case) -> float:
        """Each folder counts the same, however many questions it has."""
        return len(cases) / len(sizes) / sizes[case.folder]

    lists = [[candidate.signals for candidate in case.candidates] for case in found]
    rank = fit_choice(lists, [case.holds_answer for case in found], list(map(weight, found)), signals_of[0])
    gate = fit_logistic(
        [case.judged(rank, Linear({}))[0].signals for case in cases],
        [case.label.kind == "answerable" for case in cases],
        [weight(case) * (OFF_TOPIC_COST[case.models] if case.label.kind == "off" else 1) for case in cases],
        signals_of[1],
    )
    judged = [(*case.judged(rank, gate), weight(case)) for case in cases]
    signals, right, weights = zip(*((f.signals, right, w) for f, right, w in judged if f.evidence), strict=True)
    confidence = fit_logistic(signals, right, weights, signals_of[2])
    return SearchModels(rank, gate, Linear(confidence.weights, round(confidence.bias - CAUTION, 4)))
