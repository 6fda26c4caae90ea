"""Index folders of labelled questions, fit the search models on them, and report how they do."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pincite.coefficients import Coefficients
from pincite.encoders.encoders import Encoders
from pincite.fitting import validation
from pincite.fitting.cases import measure
from pincite.fitting.labels import read_labels
from pincite.fitting.models import fit
from pincite.folders import models_folder
from pincite.library import Library
from pincite.store.store import Store


def refit(folders: Sequence[Path], report: Callable[[str], None]) -> Coefficients:
    with ExitStack() as stack:
        encoders = stack.enter_context(closing(Encoders(models_folder(), os.cpu_count() or 1)))
        stores = {}
        for folder in folders:
            report(f"Indexing {folder.name}, which has {len(read_labels(folder))} questions")
            with Library(stack.enter_context(tempfile.TemporaryDirectory())) as library:
                library.add(folder / "docs")
            stores[folder] = Store(library.home)
            stack.callback(stores[folder].sqlite.close)
        fitted = []
        for title, with_vectors in (("With vectors", True), ("By keyword only", False)):
            cases = [
                case for folder, store in stores.items() for case in measure(folder, store, encoders, with_vectors)
            ]
            fitted.append(fit(cases))
            report(f"{title}, each document left out of the fit that judges it:")
            _report(validation.leave_documents_out(cases), report)
    return Coefficients(*fitted)


def _report(outcomes: list[validation.Outcome], report: Callable[[str], None]) -> None:
    for folder in dict.fromkeys(outcome.case.folder for outcome in outcomes):
        figures = validation.figures([outcome for outcome in outcomes if outcome.case.folder == folder])
        report(f"  {folder}: " + ", ".join(f"{name} {value:.2f}" for name, value in figures.items()))
    for band, (count, shown, right) in validation.by_band(outcomes).items():
        report(f"  {band.name}: {count} answers, shown at {shown:.2f}, right {right:.2f}")
