"""Fit the models from folders of labelled examples, and report how they do."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import msgspec

from pincite.coefficients import Coefficients, ModelsName, SearchModels, fitted
from pincite.encoders.encoders import Encoders
from pincite.fitting import validation
from pincite.fitting.cases import Case, measure
from pincite.fitting.claims import refit_claims
from pincite.fitting.labels import CLAIMS, QUESTIONS, Labelled, read_labels
from pincite.fitting.models import fit_search
from pincite.library import Library
from pincite.locations import models_folder
from pincite.store.store import Store
from pincite_resources import COEFFICIENTS

Report = Callable[[str], None]

FEWEST_CASES = 12  # fewer are strays of another kind, and leave their models as they are
TITLES: dict[ModelsName, str] = {
    "english": "English",
    "unread": "English, without the reader",
    "other": "Other languages",
    "other_keywords": "Other languages, by keyword only",
    "across": "Across languages",
}


def refit(folders: Sequence[Path], report: Report, file: Path | None) -> None:
    """Models for which there are no examples stay as they are."""
    of_claims = [folder for folder in folders if (folder / CLAIMS).exists()]
    with closing(Encoders(models_folder(), os.cpu_count() or 1)) as encoders:
        encoders.install_optional()
        if of_claims:
            refit_claims(of_claims, encoders, report, file)
        if of_questions := [folder for folder in folders if folder not in of_claims]:
            _save(replace(fitted(), **_refit_search(of_questions, encoders, report)), file)


def _save(coefficients: Coefficients, file: Path | None) -> None:
    (file or COEFFICIENTS).write_bytes(msgspec.json.format(msgspec.json.encode(coefficients)) + b"\n")


def fit_cases(cases: Sequence[Case], report: Report) -> dict[str, SearchModels]:
    by_models = {name: [case for case in cases if case.measured.models == name] for name in TITLES}
    return {name: _fit(name, own, report) for name, own in by_models.items() if len(own) >= FEWEST_CASES}


def _refit_search(folders: Sequence[Path], encoders: Encoders, report: Report) -> dict[str, SearchModels]:
    with ExitStack() as stack:
        cases = []
        for folder in folders:
            report(f"Measuring {folder.name}, which has {len(read_labels(folder / QUESTIONS, Labelled))} questions")
            with Library(stack.enter_context(tempfile.TemporaryDirectory())) as library:
                library.add(folder / "docs")
            store = Store(library.home)
            stack.callback(store.sqlite.close)
            cases += measure(folder, store, encoders)
        return fit_cases(cases, report)


def _fit(name: ModelsName, cases: Sequence[Case], report: Report) -> SearchModels:
    outcomes, confidence = validation.leave_documents_out(cases)
    report(f"{TITLES[name]}, each document left out of the fit that judges it:")
    for folder in dict.fromkeys(case.folder for case in cases):
        report(_line(f"  {folder}", validation.figures([one for one in outcomes if one.case.folder == folder])))
    for band, (count, shown, right) in validation.by_band(outcomes).items():
        report(f"  {band.name}: {count} answers, shown at {shown:.2f}, right {right:.2f}")
    return replace(fit_search(cases), confidence=confidence)


def _line(title: str, figures: dict[str, float]) -> str:
    return f"{title}: " + ", ".join(f"{name} {value:.2f}" for name, value in figures.items())
