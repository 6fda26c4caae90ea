"""Markdown, with every sign escaped that could start markup."""

import re
from collections.abc import Sequence

from pincite.exports.entries import Entry, by_question
from pincite.grids.model import Grid

_TABLE_HEAD = "| Document | Answer | Confidence | Sources |\n|---|---|---|---|"
_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)|(?<=www)\.", re.MULTILINE)


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def of_entries(title: str, entries: Sequence[Entry]) -> str:
    parts = [f"# {escaped(title)}"]
    for entry in entries:
        if len(entries) > 1 or entry.heading != title:
            parts.append(f"## {escaped(entry.heading)}")
        parts += [escaped(block).replace("\n", "  \n") for block in (*entry.remarks, *entry.body.split("\n\n"))]
    return "\n\n".join(parts) + "\n"


def of_grid(grid: Grid) -> str:
    """A table for each question."""
    parts = [f"# {escaped(grid.title)}"]
    for question, entries in by_question(grid):
        parts += [f"## {escaped(question)}"] * (question not in grid.title or len(grid.columns) > 1)
        parts.append("\n".join([_TABLE_HEAD, *map(_row, entries)]))
    return "\n\n".join(parts) + "\n"


def _row(entry: Entry) -> str:
    answer = entry.answer
    said = "\n".join([*entry.remarks, "Before the correction: " * bool(entry.correction) + answer.text])
    cells = [entry.heading, said, "" if entry.correction else answer.verdict, "\n".join(answer.footnotes)]
    return "| " + " | ".join(escaped(cell).replace("\n", "<br>") for cell in cells) + " |"
