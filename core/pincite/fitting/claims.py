"""Fit the claim check from claims.jsonl: answers with unsupported spans marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import msgspec

from pincite.answers.check.checker import CLAIM_COEFFICIENTS, Verdict
from pincite.answers.check.verify import verify
from pincite.coefficients import Linear
from pincite.encoders.encoders import Encoders
from pincite.fitting.labels import CLAIMS, read_labels
from pincite.fitting.regression import fit_logistic

SIGNALS = {"entailed": -1, "contradicted": 1, "opposed": 1, "reordered": 1, "shared": 1}
GOOD_FLAGGED = 0.15  # the share of good sentences that the whole check may hold back, on average over the folders
NEVER = Linear({}, -1.0)
FOLDER_WEIGHT = 100  # in clauses

Judged = list[list[tuple[Verdict, bool]]]  # for each text and sentence: the exact rules' verdict, and whether it is bad


@dataclass(frozen=True)
class LabelledText:
    text: str
    passages: list[str]
    unsupported_spans: list[tuple[int, int]]
    question: str = ""


def refit_claims(folders: Sequence[Path], encoders: Encoders, report: Callable[[str], None], file: Path | None) -> None:
    """The result goes beside `file`, or else in place of Pincite's own."""
    sets = [judged(read_labels(folder / CLAIMS, LabelledText), encoders) for folder in folders]
    model = fit_claims(sets)
    for folder, texts in zip(folders, sets, strict=True):
        figures = ", ".join(f"{name} {value:.2f}" for name, value in claim_figures(texts, model).items())
        report(f"{folder.name}, in sample: {figures}")
    target = file.with_name(CLAIM_COEFFICIENTS.name) if file else CLAIM_COEFFICIENTS
    target.write_bytes(msgspec.json.format(msgspec.json.encode(model)) + b"\n")


def judged(labels: Sequence[LabelledText], encoders: Encoders) -> Judged:
    return [
        [
            (one.verdict, any(start < one.end and one.start < end for start, end in label.unsupported_spans))
            for one in verify(label.text, label.passages, label.question, encoders, NEVER)
        ]
        for label in labels
    ]


def fit_claims(sets: Sequence[Judged]) -> Linear:
    """From the clauses that the exact rules let through. Each set counts equally."""
    examples = []
    for texts in sets:
        usable = [(one, bad) for text in texts for verdict, bad in text if verdict.supported for one in verdict.signals]
        examples += [(signals, bad, FOLDER_WEIGHT / len(usable)) for signals, bad in usable]
    cases, outcomes, weights = zip(*examples, strict=True)
    model = fit_logistic(cases, outcomes, weights, SIGNALS)

    def is_fair(trial: Linear) -> bool:
        return fmean(claim_figures(texts, trial)["good sentences flagged"] for texts in sets) <= GOOD_FLAGGED

    trials = [Linear(model.weights, round(model.bias + step / 20, 4)) for step in range(60, -41, -1)]
    return next(filter(is_fair, trials), trials[-1])


def claim_figures(texts: Judged, model: Linear) -> dict[str, float]:
    def is_flagged(verdict: Verdict) -> bool:
        return not verdict.supported or any(model.score(signals) > 0 for signals in verdict.signals)

    answers = [[(is_flagged(verdict), bad) for verdict, bad in text] for text in texts]
    sentences = [pair for answer in answers for pair in answer]
    wholes = [(any(flagged for flagged, _ in answer), any(bad for _, bad in answer)) for answer in answers]
    return {
        "f1": 2 * sum(flagged and bad for flagged, bad in wholes) / max(1, sum(map(sum, wholes))),
        "bad sentences caught": fmean([flagged for flagged, bad in sentences if bad] or [0]),
        "good sentences flagged": fmean([flagged for flagged, bad in sentences if not bad] or [0]),
    }
