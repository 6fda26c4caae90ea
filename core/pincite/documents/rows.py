"""Join the lines that stand side by side: a marker and its item, the cells of a table row."""

from dataclasses import dataclass, field
from itertools import pairwise

from pincite.documents.model import Line
from pincite.documents.page.boxes import on_one_row
from pincite.documents.structure.model import Value

MISREAD_BULLETS = frozenset('!"§¨ØüŸ\ufffd')  # what symbol fonts without a proper map give for one
MARKER_LENGTH = 8


@dataclass
class Row:
    lines: list[Line]
    labels: dict[int, str] = field(default_factory=dict)  # in a table: what is written before a cell's first line
    cells: tuple[Value, ...] = ()
    table: int = 0

    def __post_init__(self) -> None:
        if len(self.lines) > 1 and self.lines[0].text in MISREAD_BULLETS and not self.labels:
            self.lines[0] = self.lines[0]._replace(text="•")
        elif len(self.lines) > 1 and self.lines[0].text == "o" and not self.labels:  # Word's second bullet
            self.lines[0] = self.lines[0]._replace(text="◦")
        main = self.lines[0] if len(self.lines) == 1 else max(self.lines, key=lambda line: len(line.text))
        self.text = " ".join([line.text for line in self.lines])
        self.page, self.block, self.size, self.role = main.page, main.block, main.size, main.role
        self.top, self.bottom = main.box[1], main.box[3]
        self.left, self.right = self.lines[0].box[0], self.lines[-1].box[2]
        self.bold = main.bold and all(line.bold or len(line.text) < 8 for line in self.lines)

    @property
    def has_cells(self) -> bool:
        """Whether wide gaps divide it, apart from the gap after a list marker."""
        if len(self.lines) == 1:
            return bool(self.labels)
        lines = self.lines[1:] if len(self.lines[0].text) <= 12 and not self.lines[0].text.isalpha() else self.lines
        return bool(self.labels) or any(b.box[0] - a.box[2] > 1.5 * self.size for a, b in pairwise(lines))


def join_rows(lines: list[Line]) -> list[Row]:
    """Their order is kept, because sorting by height would interleave columns."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _stands_right_of(line, groups[-1][-1]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Row(group) for group in groups]


def _stands_right_of(line: Line, before: Line) -> bool:
    if line.role and before.role and line.block != before.block and len(before.text) > MARKER_LENGTH:
        return False
    return on_one_row(line.box, before.box) and line.box[0] >= before.box[2] - line.size
