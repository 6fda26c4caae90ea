"""Fit the three search models, and say how they do on documents that were left out."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from pincite.coefficients import Coefficients, Linear, SearchModels
from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.fitting.cases import Case, measure_folder
from pincite.fitting.regression import fit_choice, fit_logistic
from pincite.folders import models_folder
from pincite.search import scoring

RANK = {
    "reranker": 1, "sentence": 1, "cosine": 1, "fused_rank": 1, "heading": 1, "phrases": 1, "length": 1,
    "missing_rare": -1, "missing_name": -1, "other_document": -1, "back_matter": -1, "position": -1,
}  # fmt: skip
GATE = {
    "rank_score": 1, "plain_answer": 1, "lead": 1, "cosine": 1, "sentence_coverage": 1,
    "missing_name": -1, "absent": -1, "absent_rare": -1, "absent_name": -1,
}  # fmt: skip
CONFIDENCE = {
    "rank_score": 1, "plain_answer": 1, "lead": 1, "lead_of_three": 1, "sentence_coverage": 1,
    "missing_name": -1, "absent_rare": -1,
}  # fmt: skip
# To the gate, a wrong refusal is final, while a near miss still meets the model and the band.
GATE_COST = {"answerable": 1.0, "near": 0.8, "off": 1.5}
CITED = 3  # an answer is right when one of this many passages holds it
FOLDS = 5


def refit(folders: Sequence[Path], report: Callable[[str], None]) -> Coefficients:
    encoders = Encoders(models_folder(), os.cpu_count() or 1)
    cases = [case for folder in folders for case in measure_folder(folder, encoders) if case.candidates]
    encoders.close()
    hybrid, keywords = ([case for case in cases if case.has_vectors == side] for side in (True, False))
    for name, own in (("with vectors", hybrid), ("keywords only", keywords)):
        for folder, figures in validate(own).items():
            report(f"{folder}, {name}, documents left out: {figures}")
    return Coefficients(fit(hybrid), fit(keywords))


def fit(cases: Sequence[Case]) -> SearchModels:
    found = [case for case in cases if case.right]
    if not found or len(found) == len(cases):
        raise UsageError("Fitting needs questions that the documents answer, and some that they do not.")
    sizes = Counter(case.folder for case in cases)

    def weight(case: Case) -> float:
        """Each folder counts the same, however many questions it has."""
        return len(cases) / len(sizes) / sizes[case.folder]

    rank = fit_choice(
        [[candidate.signals for candidate in case.candidates] for case in found],
        [[candidate.id in case.right for candidate in case.candidates] for case in found],
        list(map(weight, found)),
        RANK,
    )
    signals, right = zip(*(_ranked(case, rank) for case in cases), strict=True)
    answerable = [case.label.kind == "answerable" for case in cases]
    gate = fit_logistic(signals, answerable, [weight(case) * GATE_COST[case.label.kind] for case in cases], GATE)
    shown = [weight(case) * (gate.score(own) >= 0) for case, own in zip(cases, signals, strict=True)]
    return SearchModels(rank, gate, fit_logistic(signals, right, shown, CONFIDENCE))


def validate(cases: Sequence[Case]) -> dict[str, str]:
    outcomes: dict[str, list[tuple[bool, bool]]] = {case.folder: [] for case in cases}
    for fold in range(FOLDS):
        held_out = [zlib.crc32(case.group.encode()) % FOLDS == fold for case in cases]
        models = fit([case for case, out in zip(cases, held_out, strict=True) if not out])
        for case in (case for case, out in zip(cases, held_out, strict=True) if out):
            signals, right = _ranked(case, models.rank)
            passes = models.gate.score(signals) >= 0
            error = not (passes and right) if case.label.kind == "answerable" else passes
            misled = passes and not right and models.confidence.probability(signals) >= 0.745
            outcomes[case.folder].append((error, misled))
    return {
        folder: f"errors {fmean(error for error, _ in own):.2f}, misled {fmean(misled for _, misled in own):.2f}"
        for folder, own in outcomes.items()
    }


def _ranked(case: Case, rank: Linear) -> tuple[dict[str, float], bool]:
    ranked = scoring.rank(case.candidates, rank)
    return scoring.question_signals(case.query, ranked), any(c.id in case.right for c in ranked[:CITED])
