"""Check what Pincite needs, and name the remedy for each thing that is amiss. Nothing is downloaded."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import Literal

from pincite import limits
from pincite.answers.caveats import counted
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError
from pincite.llm.service import Ollama
from pincite.locations import home_folder, models_folder
from pincite.processor import processor_fault
from pincite.settings import SETTINGS_FILE, load_settings
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError
from pincite.text.language import Language
from pincite_resources import visual_cpp
from pincite_resources.qt_libraries import missing_packages

LITTLE_ROOM = 500 * limits.MB
SYNC = "Run “pincite-cli sync”, or open the window."


@dataclass(frozen=True)
class Finding:
    check: str
    state: Literal["ok", "warning", "problem"]  # with a warning, Pincite still answers
    detail: str
    remedy: str = ""


def examine(home: Path | None = None) -> Iterator[Finding]:
    fault = processor_fault()
    yield _problem("Processor", fault) if fault else Finding("Processor", "ok", "Supported")
    if visual_cpp.is_missing():
        yield _problem("Visual C++", PinciteError(visual_cpp.MISSING, visual_cpp.REMEDY))
        return  # without it the models would seem damaged
    yield _qt()
    with closing(Encoders(models_folder(), 1)) as encoders:
        yield _models(encoders, "english", "Search models", "Open the window or add a document while online")
        yield _optional_models(encoders)
        yield _models(encoders, "other", "Other languages", "It is offered when you add such a document")
    yield _ollama()
    try:
        store = Store((home or home_folder()).resolve())
        with closing(store.sqlite):
            load_settings(store.home / SETTINGS_FILE)
            yield from list(_library(store)) or [Finding("Library", "ok", f"Whole, in {store.home}")]
    except PinciteError as error:
        yield _problem("Library", error)


def _problem(check: str, error: PinciteError) -> Finding:
    return Finding(check, "problem", error.cause.removesuffix("."), error.remedy)


def _qt() -> Finding:
    if find_spec("PySide6") is None:
        return Finding("Qt", "warning", "PySide6 is missing, so the window cannot open", "Install Pincite again.")
    if missing := missing_packages() if sys.platform == "linux" else []:
        remedy = f"Run “sudo apt-get install {' '.join(missing)}”, or your system's equivalent."
        return Finding("Qt", "warning", "System libraries are missing, so the window cannot open", remedy)
    return Finding("Qt", "ok", "Its libraries are installed")


def _models(encoders: Encoders, language: Language, title: str, how: str) -> Finding:
    if not encoders.is_at_hand(language):
        remedy = f"{how}; or bring it from another computer with “pincite-cli models”."
        return Finding(title, "problem" if language == "english" else "warning", "Not downloaded", remedy)
    try:
        encoders.load(language)
    except PinciteError as error:
        return _problem(title, error)
    return Finding(title, "ok", f"In {encoders.folder}")


def _optional_models(encoders: Encoders) -> Finding:
    if megabytes := encoders.megabytes_missing():
        detail = f"Not downloaded ({megabytes} MB), so answers are quoted and Fair at best"
        remedy = "Click Download in the window, or run “pincite-cli models --download”."
        return Finding("Reading and checking", "warning", detail, remedy)
    return Finding("Reading and checking", "ok", f"In {encoders.folder}")


def _ollama() -> Finding:
    with closing(Ollama()) as ollama:
        status = ollama.status(None, Event())
    if status.model is None:
        remedy = " ".join([status.remedy, *status.notices])
        return Finding("Ollama", "warning", f"{status.cause.removesuffix('.')}, so answers are quotes", remedy)
    if status.notices:
        return Finding("Ollama", "warning", "Running, with something to see to", " ".join(status.notices))
    return Finding("Ollama", "ok", f"Running, with {counted(len(status.models), 'model')} that can chat")


def _library(store: Store) -> Iterator[Finding]:
    store.sqlite.check()
    for language, vectors in store.vectors.items():
        expected = sum(
            {d.content: d.languages[language] for d in store.catalog.documents() if language in d.embedded}.values()
        )
        try:
            is_whole = not expected or bool(processor_fault()) or vectors.count() >= expected
        except DamagedVectorsError:
            is_whole = False
        if not is_whole:
            store.discard_vectors(language)
    documents = store.catalog.documents()
    if lost := [d.name for d in documents if d.content and not store.files.path(d.content).exists()]:
        yield Finding("Library", "problem", f"Its copy of {', '.join(lost)} is missing", "Add the file again.")
    if strays := len(store.strays()):
        detail = f"It holds copies of {counted(strays, 'document')} that its database does not list"
        yield Finding("Library", "warning", detail, "Close the window, and run “pincite-cli rebuild”.")
    if unfinished := sum(not document.is_finished for document in documents):
        yield Finding("Library", "warning", f"Indexing is unfinished for {counted(unfinished, 'document')}", SYNC)
    if shutil.disk_usage(store.home).free < LITTLE_ROOM:
        yield Finding("Library", "warning", "Its disk is nearly full", "Free some space.")
