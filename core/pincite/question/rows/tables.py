"""A tree's tables as columns of values, apart from their headers, group rows and totals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from weakref import WeakKeyDictionary

from pincite.documents.structure.model import Block, Tree
from pincite.question.rows.columns import GROUP, NAME, Column
from pincite.question.rows.keys import BRACKETS, keys
from pincite.text.figures import Figure, decimal_mark, printed

MOST_COLUMNS = 200
MOST_TRIES = 20  # rows in a run that are checked for being its total

_NOTHING = re.compile(r"[-–—?.]*|n/?a|tb[cd]", re.IGNORECASE)
_SUMMING = r"(?:(?:sub|grand)[- ]?)?totals?"
_TOTAL = re.compile(rf"\W*(?:{_SUMMING}|sum|average|(?:carried|brought) forward)(?: ?\(.*\))?\W*", re.IGNORECASE)
_PERHAPS_TOTAL = re.compile(rf"^(?:{_SUMMING}|overall|all)\b|\b{_SUMMING}\W*$", re.IGNORECASE)

Cells = dict[str, str]


@dataclass(eq=False)
class Table:
    cells: dict[int, Cells]  # of each row below the header
    header: Block | None
    titles: list[str]  # the outermost first
    fills_document: bool  # the document is tables and little else

    @cached_property
    def names(self) -> list[str]:
        names = dict.fromkeys(name for cells in self.cells.values() for name in cells)
        return sorted(names, key=lambda name: name == GROUP)

    @cached_property
    def columns(self) -> list[Column]:
        filled = {name: self._filled(name) for name in self.names}
        return [Column(name, texts, self) for name, texts in filled.items() if texts]

    @cached_property
    def measures(self) -> list[Column]:
        return [column for column in self.columns if column.is_measure]

    @cached_property
    def rows(self) -> list[int]:
        others = {*self.totals, *self.fragments}
        return [row for row in self.cells if row not in others]

    @cached_property
    def fragments(self) -> list[int]:
        """Rows with one cell in a wider table: a heading, a note, or a line that ran over."""
        return [row for row, cells in self.cells.items() if len(cells) == 1 + (GROUP in cells) < self._usual_width - 1]

    @cached_property
    def totals(self) -> list[int]:
        """Those that are called so, and those that may be and do add up the rows above. Total Oil is a supplier."""
        found, since, tries = list[int](), list[int](), 0
        for row, cells in self.cells.items():
            label = self.labels[row]
            is_short = len(cells) < self._usual_width
            may_be = bool(_PERHAPS_TOTAL.search(label)) or (is_short and not label)
            tries += may_be
            adds_up = may_be and tries <= MOST_TRIES and len(since) > 1 - bool(label) and self._adds_up(row, since)
            if _TOTAL.fullmatch(label) or adds_up or (may_be and label and self._has_only_figures_besides(row)):
                found.append(row)
                since, tries = [], 0
            elif not may_be:
                since.append(row)
        return found

    @cached_property
    def possible_totals(self) -> list[int]:
        return [row for row in self.rows if _PERHAPS_TOTAL.search(self.labels[row])]

    @cached_property
    def is_regular(self) -> bool:
        """Not so where one column seems to go by two headers: its cells would be taken for only some of them."""
        if len(self.names) > MOST_COLUMNS:
            return False
        shapes = {frozenset(self.cells[row]) for row in self.rows}
        words = {name: set(keys(name)) for shape in shapes for name in shape}
        return not any(
            words[one] <= words[other] and not any({one, other} <= shape for shape in shapes)
            for one, other in permutations(words, 2)
        )

    @cached_property
    def scale(self) -> str:
        """What it says of all its figures, such as "In millions"."""
        above = " ".join([*self.titles[-1:], self.header.text if self.header else ""])
        said = (found.strip("()[]") for found in BRACKETS.findall(above))
        return next((text for text in said if re.search(r"thousand|[mb]illion|000", text, re.IGNORECASE)), "")

    def stated_totals(self, column: Column) -> dict[int, Figure]:
        as_printed = {row: printed(self.cells[row].get(column.name, "")) for row in self.totals}
        figures = {row: one.read(column.decimal_mark or ".") for row, one in as_printed.items() if one}
        return {row: figure for row, figure in figures.items() if figure}

    @cached_property
    def labels(self) -> dict[int, str]:
        return {row: _label(cells) for row, cells in self.cells.items()}

    @cached_property
    def _usual_width(self) -> int:
        return Counter(map(len, self.cells.values())).most_common(1)[0][0]

    def _filled(self, name: str) -> dict[int, str]:
        texts = ((row, self.cells[row].get(name, "")) for row in self.rows)
        return {row: text for row, text in texts if not _NOTHING.fullmatch(text)}

    def _has_only_figures_besides(self, row: int) -> bool:
        cells = self.cells[row]
        worded = sum(not printed(text) for text in cells.values())
        return len(cells) < self._usual_width and worded <= 1 + (GROUP in cells)

    def _adds_up(self, row: int, above: Sequence[int]) -> bool:
        for name, text in self.cells[row].items():
            if own := printed(text):
                parts = list(filter(None, (printed(self.cells[other].get(name, "")) for other in above)))
                mark = decimal_mark([own, *parts]) or "."
                total, figures = own.read(mark), filter(None, (part.read(mark) for part in parts))
                if total and total.value and total.value == sum(figure.value for figure in figures):
                    return True
        return False


def _label(cells: Cells) -> str:
    """A row's first words, or the next where those call it a total."""
    own = (text for name, text in cells.items() if name != GROUP)
    texts = list(islice((text for text in own if not text[:1].isdigit() and not printed(text)), 2))
    return next((text for text in texts if _TOTAL.fullmatch(text)), next(iter(texts), ""))


_known = WeakKeyDictionary[Tree, list[Table]]()


def tables_of(tree: Tree) -> list[Table]:
    if tree not in _known:
        _known[tree] = list(_tables(tree))
    return _known[tree]


def _tables(tree: Tree) -> Iterator[Table]:
    headers: dict[int, Block] = {}
    bodies: dict[tuple[int, str], dict[int, Cells]] = {}
    above: dict[tuple[int, str], Block | None] = {}
    rows = [index for index, block in enumerate(tree.blocks) if block.kind == "row"]
    groups = set[str]()
    for index in rows:
        block = tree[index]
        if any(cell.header for cell in block.cells):
            header = headers.get(block.table)
            part = block.table, header.text if header else ""
            above[part] = header
            bodies.setdefault(part, {})[index] = _cells(block)
        elif len(block.cells) > 1:
            headers[block.table] = block
        elif block.cells:
            groups.add(block.cells[0].text)
    fills_document = 2 * len(rows) > len(tree.content)
    for part, body in bodies.items():
        yield Table(_with_groups(body, groups), above[part], tree.titles(next(iter(body))), fills_document)


def _with_groups(body: dict[int, Cells], groups: set[str]) -> dict[int, Cells]:
    """A lone first cell without a header is the row's group if it had a row of its own, or if it repeats."""
    names = [cells[NAME] for cells in body.values() if NAME in cells]
    are_groups = names and (groups.issuperset(names) or 2 * len(set(names)) <= len(names))
    if not are_groups or any(GROUP in cells for cells in body.values()):
        return body
    return {row: {GROUP if name == NAME else name: text for name, text in cells.items()} for row, cells in body.items()}


def _cells(block: Block) -> Cells:
    cells = dict(block.cells)
    if "" not in cells and len(cells) == len(block.cells):
        return cells
    leading = next(place for place, cell in enumerate(block.cells) if cell.header)
    cells = dict(zip((GROUP, NAME)[-leading:], (cell.text for cell in block.cells[:leading][-2:]), strict=False))
    for header, text in block.cells[leading:]:
        name = header or "a column without a header"
        while name in cells:
            name += " (again)"
        cells[name] = text
    return cells
