"""How the models do on documents that they were not fitted on."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pincite.answers import scores
from pincite.answers.bands import Band, band_of
from pincite.coefficients import SearchModels
from pincite.fitting.cases import Case
from pincite.fitting.models import fit

FOLDS = 5
GOOD = 0.75


@dataclass(frozen=True)
class Outcome:
    case: Case
    confidence: float | None  # None for a refusal
    right: bool


def outcome(case: Case, models: SearchModels) -> Outcome:
    if case.candidates:
        findings, right = case.judged(models.rank, models.gate)
        if findings.evidence:
            probability = models.confidence.probability(findings.signals)
            return Outcome(case, scores.confidence(probability, 1, doubtful=findings.lacks_a_name), right)
    return Outcome(case, None, False)


def leave_documents_out(cases: Sequence[Case]) -> list[Outcome]:
    folds = [zlib.crc32(case.group.encode()) % FOLDS for case in cases]
    models = {out: fit([case for case, fold in zip(cases, folds, strict=True) if fold != out]) for out in set(folds)}
    return [outcome(case, models[fold]) for case, fold in zip(cases, folds, strict=True)]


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
    right, wrong = (
        [o.confidence for o in outcomes if o.confidence is not None and o.right == s] for s in (True, False)
    )
    flags: dict[str, Sequence[float]] = {
        "found": [one.right for one in answerable],
        "errors": [not one.right for one in answerable] + [one.confidence is not None for one in near + off],
        "misled": [not one.right and (one.confidence or 0) >= GOOD for one in outcomes],
        "trusted": [confidence >= GOOD for confidence in right],
        "wrongly refused": [one.confidence is None for one in answerable],
        "near answered": [one.confidence is not None for one in near],
        "off answered": [one.confidence is not None for one in off],
        "ece": [abs(shown - share) for count, shown, share in by_band(outcomes).values() for _ in range(count)],
        "auroc": [(a > b) + (a == b) / 2 for a in right for b in wrong],
    }
    return {name: fmean(own) for name, own in flags.items() if own}
