"""Fit the models from folders of labelled examples, and report how they do."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import msgspec

from pincite.coefficients import Coefficients, ModelsName, SearchModels, fitted
from pincite.encoders.encoders import Encoders
from pincite.fitting import validation
from pincite.fitting.cases import Case, measure
from pincite.fitting.claims import LabelledText, claim_figures, fit_claims
from pincite.fitting.labels import CLAIMS, QUESTIONS, Labelled, read_labels
from pincite.fitting.models import fit
from pincite.folders import models_folder
from pincite.library import Library
from pincite.store.store import Store
from pincite_resources import COEFFICIENTS

Report = Callable[[str], None]

FEWEST_CASES = 12  # fewer are strays of another kind, and leave their models as they are
TITLES: dict[ModelsName, str] = {
    "hybrid": "With vectors",
    "keywords": "By keyword only",
    "other": "Other languages",
    "other_keywords": "Other languages, by keyword only",
    "across": "Across languages",
}


def refit(folders: Sequence[Path], report: Report) -> Coefficients:
    """Models for which there are no examples stay as they are."""
    coefficients = fitted()
    of_claims = [folder for folder in folders if (folder / CLAIMS).exists()]
    with closing(Encoders(models_folder(), os.cpu_count() or 1)) as encoders:
        if texts := [text for folder in of_claims for text in read_labels(folder / CLAIMS, LabelledText)]:
            coefficients = replace(coefficients, invented=fit_claims(texts, encoders.word_rank))
            report(_line("Claims, in sample", claim_figures(texts, encoders.word_rank, coefficients.invented)))
        if of_questions := [folder for folder in folders if folder not in of_claims]:
            coefficients = replace(coefficients, **_refit_search(of_questions, encoders, report))  # type: ignore[arg-type]
    return coefficients


def save(coefficients: Coefficients, file: Path | None) -> None:
    (file or COEFFICIENTS).write_bytes(msgspec.json.format(msgspec.json.encode(coefficients)) + b"\n")


def _refit_search(folders: Sequence[Path], encoders: Encoders, report: Report) -> dict[str, SearchModels]:
    with ExitStack() as stack:
        by_models = defaultdict(list)
        for folder in folders:
            report(f"Measuring {folder.name}, which has {len(read_labels(folder / QUESTIONS, Labelled))} questions")
            with Library(stack.enter_context(tempfile.TemporaryDirectory())) as library:
                library.add(folder / "docs")
            store = Store(library.home)
            stack.callback(store.sqlite.close)
            for with_vectors in (True, False):
                for case in measure(folder, store, encoders, with_vectors):
                    # Keywords cannot cross languages, so there such questions have nothing to teach.
                    if with_vectors or (case.candidates and not case.query.is_across):
                        by_models[case.models].append(case)
        return {name: _fit(name, cases, report) for name, cases in by_models.items() if len(cases) >= FEWEST_CASES}


def _fit(name: ModelsName, cases: Sequence[Case], report: Report) -> SearchModels:
    outcomes = validation.leave_documents_out(cases)
    report(f"{TITLES[name]}, each document left out of the fit that judges it:")
    for folder in dict.fromkeys(case.folder for case in cases):
        report(_line(f"  {folder}", validation.figures([one for one in outcomes if one.case.folder == folder])))
    for band, (count, shown, right) in validation.by_band(outcomes).items():
        report(f"  {band.name}: {count} answers, shown at {shown:.2f}, right {right:.2f}")
    return fit(cases)


def _line(title: str, figures: dict[str, float]) -> str:
    return f"{title}: " + ", ".join(f"{name} {value:.2f}" for name, value in figures.items())
