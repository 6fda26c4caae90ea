"""A folder of labelled questions: docs/ with the documents, and questions.jsonl."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from pincite.documents.model import CELL_SEPARATOR
from pincite.errors import UsageError
from pincite.search.candidates import Candidate
from pincite.store.answer import Answer
from pincite.text.terms import words

QUESTIONS, CLAIMS = "questions.jsonl", "claims.jsonl"
READ = 600  # characters of an answer that count, for each part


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
    answers: tuple[str, ...] = ()  # any one marks the right passage
    parts: tuple[tuple[str, ...], ...] = ()  # an answer must hold one wording of each; without them, one of `answers`
    length: int = 0  # of the list that is asked for

    def is_answered_by(self, candidate: Candidate) -> bool:
        passage = candidate.passage
        on_page = self._is_on(candidate.document.name, passage.page, passage.last_page)
        return on_page and (_says_any(passage.text, self.answers) or self._is_whole(passage.text))

    def is_touched_by(self, text: str) -> bool:
        return self._is_whole(text) or any(_says_any(text, wordings) for wordings in (self.answers, *self.parts))

    def is_shown_by(self, answer: Answer) -> bool:
        """Whether what the user reads holds every part, soon enough, and rests on a right page."""
        read = int(1.5 * self.length) + READ if self.length else READ * max(1, len(self.parts))
        on_page = any(self._is_on(entry.document, entry.page, entry.last_page) for entry in answer.evidence)
        return on_page and self._is_whole(answer.text[:read])

    def is_settled_by(self, short: str) -> bool:
        wordings = self.parts[0] if self.parts else self.answers
        return _says_any(short, wordings) or any(_says(wording, short) for wording in wordings)

    def _is_on(self, document: str, first: int, last: int) -> bool:
        return any(place.document == document and first <= place.page <= last for place in self.gold)

    def _is_whole(self, text: str) -> bool:
        return all(_says_any(text, wordings) for wordings in self.parts or filter(None, [self.answers]))


def read_labels[Label](file: Path, kind: type[Label]) -> list[Label]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(file.read_text("utf-8-sig"))
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise UsageError(f"{file} cannot be read: {error}") from error


def _says_any(text: str, wordings: Iterable[str]) -> bool:
    return any(_says(text, wording) for wording in wordings)


def _says(text: str, answer: str) -> bool:
    """In a table's row, a column's header may stand between the words of the answer."""
    rows = [_letters(line) for line in text.split("\n") if CELL_SEPARATOR in line]
    in_order = ".{0,60}?".join(map(_pattern, answer.split())) if rows else ""
    return bool(re.search(_pattern(answer), _letters(text))) or any(re.search(in_order, row) for row in rows)


def _pattern(text: str) -> str:
    """A number matches whole: 50 is not in 250."""
    letters = _letters(text)
    return r"(?<![\d.])" * letters[:1].isdigit() + re.escape(letters) + r"(?![\d.])" * letters[-1:].isdigit()


@lru_cache(maxsize=10_000)
def _letters(text: str) -> str:
    """Without spaces and signs, but numbers stay apart."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(text.lower())).replace("-", " "))
