"""How the models do on documents that they were not fitted on."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from pincite.answers import scores
from pincite.answers.short import short_answer
from pincite.bands import Band, band_of
from pincite.coefficients import Linear
from pincite.fitting.cases import Case
from pincite.fitting.models import fit_confidence, fit_search
from pincite.search.findings import Findings
from pincite.store.answer import Answer, Scores

FOLDS = 5
GOOD = 0.75


@dataclass(frozen=True)
class Outcome:
    case: Case
    confidence: float | None  # None for a refusal
    right: bool = False
    short: str | None = None


def leave_documents_out(cases: Sequence[Case]) -> tuple[list[Outcome], Linear]:
    """Each case as judged by fits without its document, and confidence as fitted on all of those answers."""
    folds = sorted(set(map(_fold, cases)))
    models = {out: fit_search([case for case in cases if _fold(case) != out]) for out in folds}
    quoted = [(case, *case.quoted(models[_fold(case)])) for case in cases]
    answered = [(case, findings, case.label.is_shown_by(answer)) for case, findings, answer in quoted if answer]
    confidences = {out: fit_confidence([one for one in answered if _fold(one[0]) != out]) for out in folds}
    outcomes = [_outcome(case, findings, answer, confidences[_fold(case)]) for case, findings, answer in quoted]
    return outcomes, fit_confidence(answered)


def _fold(case: Case) -> int:
    return zlib.crc32(case.group.encode()) % FOLDS


def _outcome(case: Case, findings: Findings, answer: Answer | None, confidence: Linear) -> Outcome:
    if answer is None:
        return Outcome(case, None)
    probability = confidence.probability(findings.signals)
    shown = scores.confidence(probability, doubtful=findings.lacks_a_name or findings.is_redacted)
    short = short_answer(findings, replace(answer, scores=Scores(confidence=shown)))
    return Outcome(case, shown, case.label.is_shown_by(answer), short)


def by_band(outcomes: Iterable[Outcome]) -> dict[Band, tuple[int, float, float]]:
    """For each band: its answers, their mean confidence, and the share of them that is right."""
    bands: dict[Band, list[tuple[float, bool]]] = defaultdict(list)
    for one in outcomes:
        if one.confidence is not None:
            bands[band_of(one.confidence)].append((one.confidence, one.right))
    return {
        band: (len(own), fmean(confidence for confidence, _ in own), fmean(right for _, right in own))
        for band, own in sorted(bands.items(), key=lambda item: -item[0].lowest)
    }


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """docs/confidence.md defines them. One without cases is left out."""
    answerable, near, off = ([o for o in outcomes if o.case.label.kind == k] for k in ("answerable", "near", "off"))
    right = [one.confidence for one in outcomes if one.confidence is not None and one.right]
    wrong = [one.confidence for one in outcomes if one.confidence is not None and not one.right]
    one_fact = [one for one in answerable if len(one.case.label.parts) <= 1 and not one.case.label.length]
    flags: dict[str, Sequence[float]] = {
        "right": [one.right for one in answerable],
        "errors": [not one.right for one in answerable] + [one.confidence is not None for one in near + off],
        "misled": [not one.right and (one.confidence or 0) >= GOOD for one in outcomes],
        "trusted": [confidence >= GOOD for confidence in right],
        "wrongly refused": [one.confidence is None for one in answerable],
        "near answered": [one.confidence is not None for one in near],
        "off answered": [one.confidence is not None for one in off],
        "ece": [abs(shown - share) for count, shown, share in by_band(outcomes).values() for _ in range(count)],
        "auroc": [(a > b) + (a == b) / 2 for a in right for b in wrong],
        "short given": [bool(one.short) for one in one_fact],
        "short right": [one.case.label.is_settled_by(one.short) for one in one_fact if one.short],
    }
    return {name: fmean(own) for name, own in flags.items() if own}
