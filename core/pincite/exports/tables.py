"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from pincite.answers.model import Answer
from pincite.store.database import Sqlite


def of_answers(answers: Sequence[Answer]) -> str:
    rows = (
        [a.document, a.question, a.text, a.confidence, a.band and a.band.name, "\n".join(a.footnotes)] for a in answers
    )
    return _csv(["document", "question", "answer", "confidence", "band", "sources and notes"], rows)


def of_feedback(sqlite: Sqlite) -> str:
    rows = sqlite.rows(
        """SELECT given_at, kind, feedback.confidence, document, question, text, reason, correction
           FROM feedback JOIN answers ON id = answer_id ORDER BY given_at"""
    )
    return _csv(["time", "reaction", "confidence", "document", "question", "answer", "reason", "correction"], rows)


def _csv(header: list[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *([_inert(cell) for cell in row] for row in rows)])
    return out.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
