"""What differs between two versions, as callers see it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pincite.documents.model import HEADING_SEPARATOR, Mark
from pincite.documents.structure.model import Block
from pincite.text.dates import MONTHS
from pincite.text.sentences import Span

ChangeKind = Literal["added", "removed", "changed", "moved"]

NEGATION = re.compile(r"\b(?:no|not|never|none|nor|neither|cannot|without|prohibited|forbidden)\b|n['’]t\b", re.I)
WEIGHTY = re.compile(
    rf"\d|{NEGATION.pattern}|\b(?:must|shall|may|should|unless|except|once|twice|half|one|two|three|four|five|six|"
    r"seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|"
    rf"million|{'|'.join(MONTHS)})\b",
    re.IGNORECASE,
)


class Edit(NamedTuple):
    """The words at `old` became those at `new`. One of the spans may be empty."""

    old: Span
    new: Span


@dataclass(frozen=True)
class Side:
    """A clause, paragraph or row in one version."""

    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks)

    @property
    def page(self) -> int:
        return self.blocks[0].page

    def marks(self, span: Span | None = None) -> list[Mark]:
        """Where that part of `text` stands on the pages."""
        start, end = span or (0, len(self.text))
        marks = []
        for block in self.blocks:
            if start < len(block.text) and end > 0:
                marks += block.marks(max(0, start), min(end, len(block.text)))
            start, end = start - len(block.text) - 1, end - len(block.text) - 1
        return marks


class Piece(NamedTuple):
    """A stretch of a redline."""

    kind: Literal["same", "removed", "added"]
    text: str
    is_weighty: bool = False  # a number, a date, a negation or a word such as "must"

    def in_brackets(self) -> str:
        return {"same": self.text, "removed": f"[-{self.text}-]", "added": f"{{+{self.text}+}}"}[self.kind]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    heading: str
    old: Side | None
    new: Side | None
    edits: tuple[Edit, ...] = ()

    @property
    def is_weighty(self) -> bool:
        """Whether it brings, alters or drops a figure, a date, a negation or a duty."""
        if self.old and self.new:
            return any(map(self.is_weighty_at, self.edits))
        return any(WEIGHTY.search(side.text.partition(" ")[2]) for side in (self.old, self.new) if side)

    def is_weighty_at(self, edit: Edit) -> bool:
        texts = (side.text[start:end] for side, (start, end) in zip((self.old, self.new), edit, strict=True) if side)
        return any(map(WEIGHTY.search, texts))

    @property
    def title(self) -> str:
        old, new = self.old and self.old.page, self.new and self.new.page
        pages = f"page {old} → {new}" if old and new and old != new else f"page {old or new}"
        nearest = self.heading.rpartition(HEADING_SEPARATOR)[2]
        return f"{self.kind.capitalize()}, {pages}" + f": {nearest}" * bool(nearest)

    def redline(self) -> Iterator[Piece]:
        """The new text, with the old words before those that took their place."""
        old, new = (side.text if side else "" for side in (self.old, self.new))
        if not old or not new:
            yield Piece("removed" if old else "added", old or new)
            return
        read_to = 0
        for edit in self.edits:
            gone, come = old[slice(*edit.old)], new[slice(*edit.new)]
            is_weighty = self.is_weighty_at(edit)
            before = new[read_to : edit.new[0]]
            pieces = [
                Piece("same", before + " " * (not come and bool(before) and not before.endswith(" "))),
                Piece("removed", gone, is_weighty),
                Piece("same", " " * bool(gone and (come or not edit.new[0]))),
                Piece("added", come, is_weighty),
            ]
            yield from (piece for piece in pieces if piece.text)
            read_to = edit.new[1]
        yield Piece("same", new[read_to:])

    def written(self, write: Callable[[Piece], str]) -> str:
        return "".join(map(write, self.redline()))

    def as_json(self) -> dict[str, Any]:
        old, new = self.old, self.new
        return {
            "kind": self.kind,
            "heading": self.heading,
            "old": old and old.text,
            "new": new and new.text,
            "old_page": old and old.page,
            "new_page": new and new.page,
        }


@dataclass(frozen=True)
class Compared:
    """A document, or a kept version of one."""

    name: str
    content: str


@dataclass(frozen=True)
class Redline:
    old: Compared
    new: Compared
    changes: tuple[Change, ...]
    anchors: tuple[tuple[Mark, Mark], ...] = ()  # where the same text begins in each, in order
    notes: tuple[str, ...] = ()  # what could not be compared

    @property
    def title(self) -> str:
        return f"Changes from {self.old.name} to {self.new.name}"

    @property
    def summary(self) -> str:
        kinds = [change.kind for change in self.changes]
        counts = [f"{kinds.count(kind)} {kind}" for kind in ("changed", "added", "removed", "moved") if kind in kinds]
        return f"{', '.join(counts)}." if counts else "No wording differs."
