"""Fit the claim check from claims.jsonl: answers with unsupported spans marked."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import msgspec

from pincite.answers.check.checker import CLAIM_COEFFICIENTS, Faults, Verdict
from pincite.answers.check.verify import CheckedSentence, verify
from pincite.coefficients import Linear
from pincite.encoders.encoders import Encoders
from pincite.fitting.labels import CLAIMS, read_labels
from pincite.fitting.regression import Signals, fit_logistic

# One model for each way to go wrong: a sentence with many new words may be invented, and one with none may be changed.
SIGNALS = {
    "invented": {"novel": 1, "entailed": -1},
    "changed": {"contradicted": 1, "shared": 1, "restates": 1, "unbroken": 1, "has_number": 1},
    "replaced": {"opposed": 1},
    "swapped": {"reordered": 1, "entailed": -1},
}
GOOD_FLAGGED = 0.1  # the share of good sentences that the whole check may hold back, on average over the folders
GOOD_WEIGHT, BAD_WEIGHT = 1000, 250  # of each folder's sentences together
ROUNDS = 30

Judged = list[list[tuple[Verdict, bool]]]  # for each text and sentence: the exact rules' verdict, and whether it is bad
Example = tuple[Sequence[Signals], bool, float]  # a sentence's clauses, whether it is bad, and its weight


@dataclass(frozen=True)
class LabelledText:
    text: str
    passages: list[str]
    unsupported_spans: list[tuple[int, int]]
    question: str = ""


def refit_claims(folders: Sequence[Path], encoders: Encoders, report: Callable[[str], None], file: Path | None) -> None:
    """The result goes beside `file`, or else in place of Pincite's own."""
    sets = [judged(read_labels(folder / CLAIMS, LabelledText), encoders) for folder in folders]
    faults = fit_claims(sets)
    for folder, texts in zip(folders, sets, strict=True):
        figures = ", ".join(f"{name} {value:.2f}" for name, value in claim_figures(texts, faults).items())
        report(f"{folder.name}, in sample: {figures}")
    target = file.with_name(CLAIM_COEFFICIENTS.name) if file else CLAIM_COEFFICIENTS
    target.write_bytes(msgspec.json.format(msgspec.json.encode(faults)) + b"\n")


def judged(labels: Sequence[LabelledText], encoders: Encoders) -> Judged:
    def is_unsupported(sentence: CheckedSentence, label: LabelledText) -> bool:
        return any(start < sentence.end and sentence.start < end for start, end in label.unsupported_spans)

    texts = []
    for label in labels:
        sentences = verify(label.text, label.passages, label.question, encoders, faults={})
        texts.append([(sentence.verdict, is_unsupported(sentence, label)) for sentence in sentences])
    return texts


def fit_claims(sets: Sequence[Judged]) -> Faults:
    """The labels name neither the clause nor the fault, so each round shares out the blame by the round before."""
    sentences = [sentence for texts in sets for sentence in _weighted(texts)]
    faults = {fault: Linear({}, -3.0) for fault in SIGNALS}
    for _ in range(ROUNDS):
        faults = {fault: _refitted(fault, faults, sentences) for fault in SIGNALS}

    def is_fair(trial: Faults) -> bool:
        return fmean(claim_figures(texts, trial)["good sentences flagged"] for texts in sets) <= GOOD_FLAGGED

    trials = [
        {fault: Linear(model.weights, round(model.bias + step / 20, 4)) for fault, model in faults.items()}
        for step in range(60, -41, -1)
    ]
    return next(filter(is_fair, trials), trials[-1])


def _weighted(texts: Judged) -> Iterator[Example]:
    """Those that the rules let through. Every folder weighs the same, so that its style says nothing of the label."""
    usable = [
        (verdict.signals, bad) for text in texts for verdict, bad in text if verdict.supported and verdict.signals
    ]
    counts = Counter(bad for _, bad in usable)
    for clauses, bad in usable:
        yield clauses, bad, (BAD_WEIGHT if bad else GOOD_WEIGHT) / counts[bad]


def _refitted(fault: str, faults: Faults, sentences: Sequence[Example]) -> Linear:
    examples = []
    for clauses, bad, weight in sentences:
        sound = math.prod(1 - model.probability(one) for one in clauses for model in faults.values()) if bad else 0
        for signals in clauses:
            blame = faults[fault].probability(signals) / (1 - sound) if bad else 0
            examples += [(signals, True, weight * blame), (signals, False, weight * (1 - blame))]
    cases, outcomes, weights = zip(*(example for example in examples if example[2] > 0), strict=True)
    return fit_logistic(cases, outcomes, weights, SIGNALS[fault])


def claim_figures(texts: Judged, faults: Faults) -> dict[str, float]:
    def is_flagged(verdict: Verdict) -> bool:
        scores = (model.score(signals) for signals in verdict.signals for model in faults.values())
        return not verdict.supported or any(score > 0 for score in scores)

    answers = [[(is_flagged(verdict), bad) for verdict, bad in text] for text in texts]
    sentences = [pair for answer in answers for pair in answer]
    wholes = [(any(flagged for flagged, _ in answer), any(bad for _, bad in answer)) for answer in answers]
    return {
        "f1": 2 * sum(flagged and bad for flagged, bad in wholes) / max(1, sum(map(sum, wholes))),
        "bad sentences caught": fmean([flagged for flagged, bad in sentences if bad] or [0]),
        "good sentences flagged": fmean([flagged for flagged, bad in sentences if not bad] or [0]),
    }
