"""What the commands print: results on standard output, all else on standard error."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

import pincite

if TYPE_CHECKING:
    from pincite import Answer, Block, Document, IndexEvent, Removed, Settings, Table
    from pincite.answers.check.verify import CheckedSentence
    from pincite.search.findings import Findings

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def redirect_as_utf8() -> None:
    """Into a file or a pipe, Windows would write an old code page, which garbles quotes and lacks most letters."""
    if os.environ.get("PYTHONIOENCODING"):
        return
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def say(text: str, error: bool = False, end: str = "\n") -> None:
    """A file name or a model's reply must not steer the terminal, nor fail on its encoding."""
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    click.echo(_CONTROL.sub("?", text).encode(encoding, "replace").decode(encoding) + end, err=error, nl=False)


def documents(found: Sequence[Document], as_json: bool) -> None:
    if not found:
        say("The library is empty. Add documents with “pincite-cli add PATH”.", error=True)
    for document in found:
        if as_json:
            names: tuple[str, ...] = (
                "collection",
                "pages",
                "passages",
                "state",
                "unreadable_pages",
                "pages_to_recognise",
                "reason",
            )
            names += ("pages_to_reread", "advice")
            say(json.dumps({"document": document.name, **{name: getattr(document, name) for name in names}}))
        else:
            kept = "The earlier version is kept." if document.reason and document.content else None
            about = " ".join(filter(None, [document.reason, kept])) or extent(document)
            about += f". {document.advice}" if document.advice and not document.reason else ""
            say(f"{document.state:<10} {document.name} ({document.collection}): {about}")


def removed(found: Sequence[Removed], as_json: bool) -> None:
    if not found:
        say("The removed list is empty.", error=True)
    for one in found:
        if as_json:
            place = {"id": one.id, "document": one.name, "collection": one.collection}
            say(json.dumps({**place, "reason": one.reason, "removed_at": one.removed_at.isoformat(), "size": one.size}))
        else:
            say(f"{one.id:>4}  {one.name} ({one.collection}): {one.summary}")


def blocks(found: Sequence[Block], as_json: bool) -> None:
    for block in found:
        if as_json:
            place = {"page": block.page, "kind": block.kind, "level": block.level}
            say(json.dumps({**place, "number": block.number or None, "text": block.text}))
        else:
            say(f"{block.page:>4}  {block.kind:<10}{'  ' * max(0, block.level - 1)}{block.text}")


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


def by_question(as_json: bool, is_one_of_several: bool) -> Callable[[Answer], None]:
    if as_json or not is_one_of_several:
        return by_document(as_json)
    return lambda answer: say(titled(f"{answer.question} | {answer.document}", answer))


def tables(found: Sequence[Table]) -> None:
    from tabulate import tabulate

    say("\n\n".join(f"{t.caption}\n{tabulate(t.rows, t.header, disable_numparse=True)}" for t in found))


def findings(found: Findings, settings: Settings, as_json: bool) -> None:
    if not as_json:
        tables(pincite.debug_tables(found, settings))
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


def extent(of: Document | IndexEvent) -> str:
    gaps = {"no readable text on": of.unreadable_pages, "images still to be read on": of.pages_to_recognise}
    parts = (f"{what} {pincite.describe_pages(pages)}" for what, pages in gaps.items() if pages)
    return "; ".join([pincite.counted(of.pages, "page"), *parts])
