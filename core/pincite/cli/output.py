"""What the commands print: results on standard output, progress on standard error."""

import json
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, Self

import click
from tqdm import tqdm

from pincite.answers.caveats import counted, describe_pages
from pincite.answers.check.verify import CheckedSentence
from pincite.answers.model import Answer
from pincite.indexing.events import IndexEvent
from pincite.library import Library
from pincite.progress import Progress
from pincite.reports import Table, debug_tables
from pincite.search.searcher import Findings
from pincite.settings import Settings
from pincite.store.catalog import Document

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str, error: bool = False, end: str = "\n") -> None:
    """A file name or a model's reply must not steer the terminal, nor fail on its encoding."""
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    with tqdm.external_write_mode():
        click.echo(_CONTROL.sub("?", text).encode(encoding, "replace").decode(encoding) + end, err=error, nl=False)


def install_encoders(library: Library) -> None:
    bars: dict[str, Any] = {}

    def show(progress: Progress) -> None:
        if progress.label not in bars:
            say(f"{progress.label} (first run only)", error=True)
            bars[progress.label] = tqdm(unit="B", unit_scale=True, disable=None, leave=False, delay=0.5)
        bar = bars[progress.label]
        bar.total = progress.total
        bar.update(progress.done - bar.n)

    library.install_encoders(show)
    for bar in bars.values():
        bar.close()


class IndexingReport:
    def __init__(self, as_json: bool) -> None:
        self.failed = False
        self._as_json = as_json
        self._shares: dict[int, float] = {}
        self._bar = tqdm(bar_format="Indexing {percentage:3.0f}% {bar} {elapsed}", disable=None, leave=False, delay=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def __call__(self, event: IndexEvent) -> None:
        share = 1.0 if event.is_final else event.progress
        self._bar.total = len(self._shares) + (event.document_id not in self._shares)
        self._bar.update(share - self._shares.get(event.document_id, 0.0))
        self._shares[event.document_id] = share
        self.failed |= event.event == "failed"
        if event.event not in ("searchable", "indexed", "duplicate", "failed", "removed"):
            return
        if self._as_json:
            fields = {"event": event.event, "document": event.document, "pages": event.pages}
            reason = {"reason": event.reason} if event.reason else {}
            say(json.dumps({**fields, **reason, "unreadable_pages": event.unreadable_pages}))
        else:
            about = event.reason or _extent(event.pages, event.unreadable_pages)
            say(f"{event.event:<10} {event.document}{f': {about}' if event.event != 'removed' else ''}")


def documents(found: Sequence[Document], as_json: bool) -> None:
    if not found:
        say("The library is empty. Add PDFs with “pincite-cli add PATH”.", error=True)
    for document in found:
        if as_json:
            names = ("collection", "pages", "passages", "state", "unreadable_pages", "reason")
            say(json.dumps({"document": document.name, **{name: getattr(document, name) for name in names}}))
        else:
            about = document.reason or _extent(document.pages, document.unreadable_pages)
            say(f"{document.state:<10} {document.name} ({document.collection}): {about}")


class AnswerPrinter:
    """Prints each sentence as it passes the check, then the rest of the answer."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._printed = ""

    def draft(self, answer: Answer) -> None:
        if not self._as_json and answer.cited:
            self._print(answer.text)

    def finish(self, answer: Answer) -> None:
        if self._as_json:
            say(json.dumps(answer.as_json()))
            return
        self._print(answer.with_citations() + "\n")
        if answer.refused and answer.nearest:
            say("Nearest passages:" if answer.model else "Nearest passages, all below the threshold:")
            for entry in answer.nearest:
                say(f"  {entry.source} (relevance {entry.relevance:.2f})")

    def _print(self, text: str) -> None:
        say(text[len(self._printed) :] if text.startswith(self._printed) else f"\n\n{text}", end="")
        self._printed = text


def titled(title: str, answer: Answer) -> str:
    return f"== {title}\n{answer.with_citations()}\n"


def by_document(as_json: bool) -> Callable[[Answer], None]:
    return lambda answer: say(json.dumps(answer.as_json()) if as_json else titled(answer.document, answer))


def tables(found: Sequence[Table]) -> None:
    from tabulate import tabulate

    say("\n\n".join(f"{t.caption}\n{tabulate(t.rows, t.header, disable_numparse=True)}" for t in found))


def findings(found: Findings, settings: Settings, as_json: bool) -> None:
    if not as_json:
        tables(debug_tables(found, settings))
        return
    for candidate in found.considered:
        passage, document = candidate.passage, candidate.document
        place = {"document": document.name, "collection": document.collection, "page": passage.page}
        scores = {"relevance": candidate.relevance, "similarity": candidate.similarity, "signals": candidate.signals}
        verdict = {"kept": candidate.kept, "reason": candidate.reason}
        limits = {"threshold": settings.threshold, "cutoff": found.cutoff}
        say(json.dumps({**place, **scores, **verdict, **limits, "heading": passage.heading, "text": passage.text}))


def checked(sentences: Sequence[CheckedSentence], as_json: bool) -> None:
    if as_json:
        rows = [
            {
                "start": s.start,
                "end": s.end,
                "text": s.text,
                "supported": s.verdict.supported,
                "reason": s.verdict.reason,
            }
            for s in sentences
        ]
        say(json.dumps({"sentences": rows}))
    else:
        for sentence in sentences:
            verdict = "supported" if sentence.verdict.supported else "HELD BACK"
            say(f"{verdict}  {sentence.text.strip()}  {sentence.verdict.reason}".rstrip())
        say("")


def _extent(pages: int, unreadable: tuple[int, ...]) -> str:
    count = counted(pages, "page")
    return f"{count}, no readable text on {describe_pages(unreadable)}" if unreadable else count
