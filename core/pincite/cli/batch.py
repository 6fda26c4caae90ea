"""The lines of a --batch file."""

from dataclasses import dataclass
from typing import TextIO

import msgspec

from pincite.errors import UsageError


@dataclass(frozen=True)
class Question:
    question: str
    scope: str | None = None


@dataclass(frozen=True)
class Text:
    text: str
    passages: list[str]
    question: str | None = None


def read_lines[Line](file: TextIO, kind: type[Line]) -> list[Line]:
    """All lines are checked before the first is worked on."""
    lines, number = [], 0
    try:
        for number, line in enumerate(file, 1):  # noqa: B007
            if line.strip():
                lines.append(msgspec.json.decode(line, type=kind))
    except UnicodeDecodeError:
        raise UsageError(f"{file.name} is not UTF-8 text. Save it as UTF-8.") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{file.name}, line {number}: {error}") from None
    return lines
