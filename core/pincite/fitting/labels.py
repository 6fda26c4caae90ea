"""A folder of labelled questions: docs/ with the documents, and questions.jsonl."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from pincite.documents.model import CELL_SEPARATOR
from pincite.errors import UsageError
from pincite.search.candidates import Candidate
from pincite.text.terms import words

QUESTIONS, CLAIMS = "questions.jsonl", "claims.jsonl"

Label = TypeVar("Label")


@dataclass(frozen=True)
class Place:
    document: str
    page: int


@dataclass(frozen=True)
class Labelled:
    question: str
    kind: Literal["answerable", "near", "off"]
    scope: str | None = None
    gold: tuple[Place, ...] = ()
    answers: tuple[str, ...] = ()

    def is_answered_by(self, candidate: Candidate) -> bool:
        passage = candidate.passage
        on_page = any(
            place.document == candidate.document.name and passage.page <= place.page <= passage.last_page
            for place in self.gold
        )
        return on_page and (not self.answers or any(_says(passage.text, text) for text in self.answers))


def read_labels(file: Path, kind: type[Label]) -> list[Label]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(file.read_text("utf-8-sig"))
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise UsageError(f"{file} cannot be read: {error}") from error


def _says(text: str, answer: str) -> bool:
    """In a table's row, a column's header may stand between the words of the answer."""
    in_order = re.compile(".{0,60}?".join(map(_letters, answer.split())))
    rows = (line for line in text.split("\n") if CELL_SEPARATOR in line)
    return _letters(answer) in _letters(text) or any(in_order.search(_letters(row)) for row in rows)


def _letters(text: str) -> str:
    return "".join(words(text.lower())).replace("-", "")
