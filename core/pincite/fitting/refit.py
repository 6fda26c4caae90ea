"""Fit the models from folders of labelled examples, and report how they do."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from pincite.coefficients import Coefficients, SearchModels, fitted
from pincite.encoders.encoders import Encoders
from pincite.fitting import validation
from pincite.fitting.cases import measure
from pincite.fitting.claims import LabelledText, claim_figures, fit_claims
from pincite.fitting.labels import CLAIMS, QUESTIONS, Labelled, read_labels
from pincite.fitting.models import fit
from pincite.folders import models_folder
from pincite.library import Library
from pincite.store.store import Store

Report = Callable[[str], None]


def refit(folders: Sequence[Path], report: Report) -> Coefficients:
    """Models for which there are no examples stay as they are."""
    coefficients = fitted()
    of_claims = [folder for folder in folders if (folder / CLAIMS).exists()]
    with closing(Encoders(models_folder(), os.cpu_count() or 1)) as encoders:
        if texts := [text for folder in of_claims for text in read_labels(folder / CLAIMS, LabelledText)]:
            coefficients = replace(coefficients, invented=fit_claims(texts, encoders.word_rank))
            report(_line("Claims, in sample", claim_figures(texts, encoders.word_rank, coefficients.invented)))
        if of_questions := [folder for folder in folders if folder not in of_claims]:
            hybrid, keywords = _refit_search(of_questions, encoders, report)
            coefficients = replace(coefficients, hybrid=hybrid, keywords=keywords)
    return coefficients


def _refit_search(folders: Sequence[Path], encoders: Encoders, report: Report) -> list[SearchModels]:
    with ExitStack() as stack:
        stores, models = {}, []
        for folder in folders:
            report(f"Indexing {folder.name}, which has {len(read_labels(folder / QUESTIONS, Labelled))} questions")
            with Library(stack.enter_context(tempfile.TemporaryDirectory())) as library:
                library.add(folder / "docs")
            stores[folder] = Store(library.home)
            stack.callback(stores[folder].sqlite.close)
        for title, with_vectors in (("With vectors", True), ("By keyword only", False)):
            cases = [case for folder in folders for case in measure(folder, stores[folder], encoders, with_vectors)]
            models.append(fit(cases))
            outcomes = validation.leave_documents_out(cases)
            report(f"{title}, each document left out of the fit that judges it:")
            for folder in folders:
                report(
                    _line(f"  {folder.name}", validation.figures([o for o in outcomes if o.case.folder == folder.name]))
                )
            for band, (count, shown, right) in validation.by_band(outcomes).items():
                report(f"  {band.name}: {count} answers, shown at {shown:.2f}, right {right:.2f}")
        return models


def _line(title: str, figures: dict[str, float]) -> str:
    return f"{title}: " + ", ".join(f"{name} {value:.2f}" for name, value in figures.items())
