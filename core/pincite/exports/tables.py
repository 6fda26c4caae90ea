"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from pincite.answers.caveats import describe_pages
from pincite.exports.entries import Entry
from pincite.grids.model import in_brief, pages_of
from pincite.store.database import Sqlite

HEADER = ("document", "question", "answer", "confidence", "band", "sources and notes", "short", "pages", "review")


def of_entries(entries: Sequence[Entry]) -> str:
    return as_csv(HEADER, map(fields, entries))


def fields(entry: Entry) -> list[object]:
    """A correction takes the answer's place, since a table is read without its notes."""
    answer, corrected = entry.answer, entry.correction
    scores = [None, None] if corrected else [answer.confidence, answer.band and answer.band.name]
    notes = [*answer.footnotes, *[f"Before the correction: {answer.text}"] * bool(corrected)]
    said = [answer.document, answer.question, corrected or answer.text]
    return [
        *said,
        *scores,
        "\n".join(notes),
        corrected or in_brief(answer),
        page_list(pages_of(answer)),
        "\n".join(entry.remarks),
    ]


def page_list(pages: tuple[int, ...]) -> str:
    """With its word, or a spreadsheet would take "3-4" for a date."""
    return describe_pages(pages) if pages else ""


def of_feedback(sqlite: Sqlite) -> str:
    rows = sqlite.rows(
        """SELECT given_at, kind, feedback.confidence, document, question, text, reason, correction
           FROM feedback JOIN answers ON id = answer_id ORDER BY given_at"""
    )
    return as_csv(["time", "reaction", "confidence", "document", "question", "answer", "reason", "correction"], rows)


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *([_inert(cell) for cell in row] for row in rows)])
    return out.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
