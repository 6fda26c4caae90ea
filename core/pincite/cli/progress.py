"""How the commands report downloads and indexing."""

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import pincite
from pincite.cli.output import extent, say
from pincite_resources import visual_cpp

if TYPE_CHECKING:
    from pincite import IndexEvent, Library, Progress
    from pincite.text.language import Language

REPORTED = ("searchable", "indexed", "recognised", "reread", "duplicate", "failed", "removed", "skipped")


class _Bar:
    """On a terminal only. It is drawn again after each line that is printed."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, label: str, share: float) -> None:
        if sys.stderr.isatty():
            from tqdm import tqdm

            if self._bar is None:
                self._bar = tqdm(total=1, bar_format="{desc} {percentage:3.0f}% {bar} {elapsed}", leave=False)
            self._bar.set_description_str(label, refresh=False)
            self._bar.update(min(1, share) - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


class Steps(_Bar):
    _label, _remark = "", "…"

    def __call__(self, progress: Progress) -> None:
        if progress.label != self._label:
            self.clear()
            say(progress.label + self._remark, error=True)
        self._label = progress.label
        if progress.total:
            self.show("", progress.done / progress.total)
        else:
            self.clear()


class Downloads(Steps):
    _remark = " (once only)"


class IndexingReport(_Bar):
    def __init__(self, as_json: bool, to_error: bool = False) -> None:
        super().__init__()
        self.failed = self.left_pages = self._announced = False
        self._as_json, self._to_error = as_json, to_error
        self._shares: dict[int, float] = {}

    def __call__(self, event: IndexEvent) -> None:
        self.failed |= event.event == "failed"
        self.left_pages |= event.leaves_pages and bool(event.pages_to_recognise or event.pages_to_reread)
        if event.event == "downloading" and not self._announced:
            self._announced = True
            size = pincite.OTHER_LANGUAGES_SIZE
            self._say(
                f"{event.document} is not in English. Setting up the model that reads it ({size}, once only).", True
            )
        elif event.event in REPORTED:
            self._say(self._line(event), self._to_error)
        elif event.event in ("downloading", "recognising", "rereading"):
            self.show(event.event.capitalize(), event.progress)
        self._shares[event.document_id] = 1.0 if event.is_final else event.progress
        if event.event in ("reading", "embedding"):
            self.show("Indexing", sum(self._shares.values()) / len(self._shares))

    def _line(self, event: IndexEvent) -> str:
        if self._as_json:
            names = ("event", "document", "pages", "unreadable_pages", "pages_to_recognise", "pages_to_reread")
            return json.dumps({name: getattr(event, name) for name in (*names, *["reason"] * bool(event.reason))})
        about = event.reason or extent(event)
        return f"{event.event:<10} {event.document}: {about}"

    def _say(self, text: str, error: bool) -> None:
        if self._bar is not None:
            self._bar.clear()
        say(text, error)


def open_library() -> Library:
    if visual_cpp.is_missing():
        raise pincite.PinciteError(visual_cpp.MISSING, visual_cpp.REMEDY)
    with Steps() as show:
        return pincite.Library(on_progress=show)


def install_encoders(library: Library, language: Language = "english") -> None:
    library.encoders.on_progress = Downloads()  # for a model that a question turns out to need
    with Downloads() as show:
        library.install_encoders(show, language=language)


def finish_indexing(library: Library, work: Callable[[IndexingReport], object]) -> None:
    """For work that the user did not ask for, so it is reported on standard error."""
    install_encoders(library)
    with IndexingReport(as_json=False, to_error=True) as report:
        work(report)
    if report.left_pages:
        say("Some pages are still to be recognised or read more closely. “pincite-cli sync” does that.", error=True)
