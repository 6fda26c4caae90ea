"""A tree's tables as columns of values, apart from their headers, group rows and totals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from weakref import WeakKeyDictionary

from pincite.documents.structure.model import Block, Tree
from pincite.question.rows.keys import BRACKETS, Phrase, keys, name_keys
from pincite.text.dates import Date, date_at_start, order_of
from pincite.text.figures import SIGNS, Figure, Printed, decimal_mark, printed

# Columns without a header.
NAME, GROUP = "the row's name", "the group"
LONGEST_VALUE = 80  # characters; a longer cell is prose
MOST_COLUMNS = 200
MOST_TRIES = 20  # rows in a run that are checked for being its total
SAMPLE = 200  # values that tell what a column holds

_NOTHING = re.compile(r"[-–—?.]*|n/?a|tb[cd]", re.IGNORECASE)
_SUMMING = r"(?:(?:sub|grand)[- ]?)?totals?"
_TOTAL = re.compile(rf"\W*(?:{_SUMMING}|sum|average|(?:carried|brought) forward)(?: ?\(.*\))?\W*", re.IGNORECASE)
_PERHAPS_TOTAL = re.compile(rf"^(?:{_SUMMING}|overall|all)\b|\b{_SUMMING}\W*$", re.IGNORECASE)
_IDENTIFIER = re.compile(r"#|\b(?:id|no|nr|ref|code|year|phone|zip|page)\b\.?$|\w number$", re.IGNORECASE)
_TALLY = re.compile(r"\b(?:count|n|number|quantity|qty|headcount|stock|units)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")

Cells = dict[str, str]


class Column:
    """Rows are named by their blocks."""

    def __init__(self, name: str, texts: dict[int, str], table: Table) -> None:
        self.name, self.texts, self._table = name, texts, table
        self.keys = () if name in (NAME, GROUP) else name_keys(name)
        self._sample = list(texts.values())[:: len(texts) // SAMPLE + 1]

    @cached_property
    def is_distinct(self) -> bool:
        return len(set(self.texts.values())) == len(self.texts)

    @cached_property
    def holds_dates(self) -> bool:
        return 2 * sum(bool(date_at_start(text)) and not text.isdigit() for text in self._sample) > len(self._sample)

    @cached_property
    def holds_figures(self) -> bool:
        return not self.holds_dates and 2 * sum(bool(printed(text)) for text in self._sample) > len(self._sample)

    @cached_property
    def holds_years(self) -> bool:
        return bool(re.search(r"\b(?:year|fy)\b", self.name, re.IGNORECASE)) and all(map(_YEAR.fullmatch, self._sample))

    @cached_property
    def is_measure(self) -> bool:
        """Whether its figures are amounts, unlike years and the numbers of invoices."""
        is_first = self is self._table.columns[0]
        is_among_figures = all(column.holds_figures for column in self._table.columns)
        names_rows = is_first and (all(map(str.isdigit, self._sample)) or is_among_figures)
        return self.holds_figures and not (names_rows or self.holds_years or _IDENTIFIER.search(self.name))

    @cached_property
    def as_printed(self) -> dict[int, Printed]:
        known = {text: printed(text) for text in set(self.texts.values())}
        return {row: figure for row, text in self.texts.items() if (figure := known[text])}

    @cached_property
    def decimal_mark(self) -> str | None:
        own = decimal_mark(self.as_printed.values())
        if own or not any(figure.is_ambiguous for figure in self.as_printed.values()):
            return own
        return decimal_mark(figure for column in self._table.measures for figure in column.as_printed.values())

    @cached_property
    def figures(self) -> dict[int, Figure]:
        mark = self.decimal_mark or "."
        return {row: figure for row, as_printed in self.as_printed.items() if (figure := as_printed.read(mark))}

    @cached_property
    def units(self) -> set[str]:
        return {figure.unit for figure in self.as_printed.values() if figure.unit}

    @property
    def is_tally(self) -> bool:
        return bool(_TALLY.search(self.name))

    @property
    def is_money(self) -> bool:
        named = re.search(rf"price|cost|amount|fee|[{SIGNS}]", " ".join([self.name, *self.units]), re.IGNORECASE)
        return self.is_measure and bool(named)

    @cached_property
    def dates(self) -> dict[int, tuple[Date, ...]]:
        """A cell has two readings if nothing in the column shows whether the day or the month comes first."""
        known = {text: written for text in set(self.texts.values()) if (written := date_at_start(text))}
        order = order_of(known.values())
        return {row: known[text].read(order) for row, text in self.texts.items() if text in known}

    @cached_property
    def values(self) -> dict[Phrase, set[str]]:
        """Its texts, by their words."""
        found: dict[Phrase, set[str]] = {}
        for text in () if self.holds_dates else set(self.texts.values()):
            if len(text) <= LONGEST_VALUE and (text[0].isalpha() or not self.holds_figures):
                found.setdefault(name_keys(text), set()).add(text)
        return found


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
