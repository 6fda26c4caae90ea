"""Which signals each search model may use, and how it is fitted."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.coefficients import Linear, SearchModels
from pincite.errors import UsageError
from pincite.fitting.cases import Case
from pincite.fitting.regression import fit_choice, fit_logistic
from pincite.search.findings import Findings
from pincite.search.parts import placed_signals
from pincite.search.weighing import weigh

RANK = {
    "reranker": 1, "sentence": 1, "cosine": 1, "reader": 1, "echo": -1, "fused_rank": 1, "heading": 1,
    "sentence_coverage": 1, "missing_name": -1, "other_document": -1,
}  # fmt: skip
QUOTE = {
    "passage": 1, "reranker": 1, "marked": 1, "surely_marked": 1, "coverage": 1, "coverage_before": 1,
    "announces": -1, "no_value": -1,
}  # fmt: skip
GATE = {
    "rank_score": 1, "margin": 1, "best_reading": 1, "plain_answer": 1, "any_relation": 1, "best_cosine": 1,
    "every_word": 1, "missing_rare": -1, "no_value": -1,
    "personal": 1, "no_question_word": 1, "reworded": 1,  # ways of asking that the encoders mark down
}  # fmt: skip
CONFIDENCE = {
    "gate": 1,
    "best_share": 1,
    "lead": 1,
    "whole_list": 0,
    "absent_case": -1,
    "missing_rare": -1,
}
OTHER_RANK = {
    "cosine": 1, "sentence": 1, "fused_rank": 1, "known_coverage": 1, "sentence_coverage": 1, "near_coverage": 1,
    "whole_words": 1, "phrases": 1, "length": 1, "missing_name": -1,
}  # fmt: skip
OTHER_QUOTE = {"passage": 1, "cosine": 1, "coverage": 1, "coverage_before": 1}
OTHER_GATE = {
    "best_cosine": 1, "margin": 1, "coverage": 1, "sentence_coverage": 1, "near_coverage": 1, "matched": 1,
    "whole_words": 1, "phrases": 1, "missing_name": -1,
}  # fmt: skip
OTHER_CONFIDENCE = {"gate": 1, "lead": 1, "margin": 1}
# What answering such a question costs the gate, beside 1 for a needless refusal. A near miss still shows the user
# the closest passage. Without a reranker, off-topic questions come nearer to passing.
ENGLISH_COSTS, OTHER_COSTS = {"near": 0.75, "off": 3.0}, {"off": 12.0}
COSTS = {"english": ENGLISH_COSTS, "unread": ENGLISH_COSTS, "across": {"off": 4.0}}
UNFITTED = Linear({})


def fit_search(labelled: Sequence[Case]) -> SearchModels:
    """All but confidence. Each model is fitted on what those before it make of the cases."""
    cases = [case for case in labelled if case.measured.candidates]
    if not any(case.answering for case in cases) or all(case.label.kind == "answerable" for case in cases):
        raise UsageError("Fitting needs questions that the documents answer, and some that they do not.")
    is_english = cases[0].measured.query.language == "english"
    rank, quote, gate = (RANK, QUOTE, GATE) if is_english else (OTHER_RANK, OTHER_QUOTE, OTHER_GATE)
    costs = COSTS.get(cases[0].measured.models, OTHER_COSTS)

    passages = [[(one.signals, one.id in case.answering) for one in case.measured.candidates] for case in cases]
    models = SearchModels(fit_choice(passages, rank), UNFITTED, UNFITTED, UNFITTED)
    parts = [_labelled_parts(case, models) for case in cases]
    models = replace(models, quote=fit_choice(parts, quote))
    fitted_gate = fit_logistic(
        [weigh(case.measured, models).signals for case in cases],
        [case.label.kind == "answerable" for case in cases],
        [costs.get(case.label.kind, 1.0) for case in cases],
        gate,
    )
    return replace(models, gate=fitted_gate)


def _labelled_parts(case: Case, models: SearchModels) -> list[tuple[dict[str, float], bool]]:
    """Each part's signals, and whether it holds the answer."""
    parts = placed_signals(weigh(case.measured, models).candidates)
    return [(signals, one.id in case.answering and case.label.is_touched_by(text)) for one, text, signals in parts]


def fit_confidence(answered: Sequence[tuple[Case, Findings, bool]]) -> Linear:
    """From each answer's findings, and whether it is right as the user reads it."""
    _, findings, right = zip(*answered, strict=True)
    directions = CONFIDENCE if findings[0].query.language == "english" else OTHER_CONFIDENCE
    return fit_logistic([one.signals for one in findings], right, [1.0] * len(right), directions)
