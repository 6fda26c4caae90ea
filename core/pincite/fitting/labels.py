"""A folder of labelled questions: docs/ with the documents, and questions.jsonl."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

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
        return on_page and (not self.answers or any(_letters(text) in _letters(passage.text) for text in self.answers))


def read_labels(file: Path, kind: type[Label]) -> list[Label]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(file.read_text("utf-8-sig"))
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise UsageError(f"{file} cannot be read: {error}") from error


def _letters(text: str) -> str:
    return "".join(words(text.lower())).replace("-", "")
