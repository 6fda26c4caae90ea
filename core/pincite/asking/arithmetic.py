"""The change, the difference or the ratio between two cells, with the working."""

from decimal import Decimal

from pincite.answers import measured
from pincite.asking.row_answers import Result, from_rows, side_by_side
from pincite.asking.rows import NO_FIGURE
from pincite.question.context import Context
from pincite.question.plan import Arithmetic
from pincite.question.rows.model import Calculation
from pincite.store.answer import Answer
from pincite.text.figures import SIGNS, Figure, decimal_mark, printed

_READ_AS = {
    "change": "the change in {} from {} to {}",
    "difference": "the difference in {} between {} and {}",
    "ratio": "the ratio of {1} to {2}, for {0}",
}


def calculated(question: str, arithmetic: Arithmetic, context: Context) -> Answer:
    answers = [
        from_rows(question, asked.document, asked.table, worked_out(asked), measured.OVER_ROWS, context)
        for asked in arithmetic.readings
    ]
    return side_by_side(question, answers, len(answers))


def worked_out(asked: Calculation) -> Result:
    first, second = asked.first, asked.second
    rows = sorted({first.row, second.row})
    read_as = _READ_AS[asked.operation].format(asked.name, first.label, second.label)
    everything = (printed(text) for cells in asked.table.cells.values() for text in cells.values())
    own = list(filter(None, (printed(first.text), printed(second.text))))
    unsure = [figure.digits for figure in own if figure.is_ambiguous]
    mark = decimal_mark(own) or (decimal_mark(filter(None, everything)) if unsure else ".")
    one, other = (figure.read(mark or ".") for figure in own)
    if not one or not other or not _are_comparable(one, other) or (asked.operation == "ratio" and not other.value):
        line = f"“{first.text}” and “{second.text}” cannot be compared in that way. {NO_FIGURE}"
        return Result(read_as, [line], rows, doubts=[NO_FIGURE])
    unit = one.unit or other.unit
    working = {"change": _change, "difference": _difference, "ratio": _ratio}[asked.operation]
    short, lines = working(asked, Figure(one.value, unit), Figure(other.value, unit))
    doubts = [asked.doubt] * bool(asked.doubt)
    if not mark and "." in unsure[0]:
        doubts.append(f"The point in {unsure[0]} is read as a decimal point, though it could mark thousands.")
    return Result(read_as, lines, rows, short, doubts=doubts)


def _are_comparable(one: Figure, other: Figure) -> bool:
    """Accounts print the currency on some lines only."""
    return one.unit == other.unit or (not (one.unit and other.unit) and one.unit + other.unit in SIGNS)


def _change(asked: Calculation, old: Figure, new: Figure) -> tuple[str, list[str]]:
    change = new.value - old.value
    size, working = _gap(change, old.unit), f"Working: {_term(new)} − {_term(old)} = {Figure(change)}"
    if old.value > 0 and new.value >= 0 and old.unit != "%":
        percent = f"{abs(change) / old.value:.1%}"
        size += f" ({percent})"
        working += f"; {Figure(abs(change))} ÷ {_term(old)} = {percent}"
    direction = "rose" if change > 0 else "fell"
    moved = f"{direction} by {size}" if change else "did not change"
    line = f"{asked.name} {moved}, from {old} ({asked.first.label}) to {new} ({asked.second.label})."
    return moved, [line, f"{working}."]


def _difference(asked: Calculation, one: Figure, other: Figure) -> tuple[str, list[str]]:
    gap = one.value - other.value
    size = _gap(gap, one.unit)
    compared = f"{size} {'higher' if gap > 0 else 'lower'}" if gap else "no different"
    line = f"{asked.name} is {compared} for {asked.first.label} ({one}) than for {asked.second.label} ({other})."
    return compared, [line, f"Working: {_term(one)} − {_term(other)} = {Figure(gap)}."]


def _ratio(asked: Calculation, one: Figure, other: Figure) -> tuple[str, list[str]]:
    ratio = one.value / other.value
    shown = f"{ratio:,.2f}" if abs(ratio) >= 1 else f"{ratio:.3g}"
    line = f"{asked.name} for {asked.first.label} ({one}) is {shown} times that for {asked.second.label} ({other})."
    return shown, [line, f"Working: {_term(one)} ÷ {_term(other)} = {shown}."]


def _gap(value: Decimal, unit: str) -> str:
    return str(Figure(abs(value), "percentage points" if unit == "%" else unit))


def _term(figure: Figure) -> str:
    return f"({Figure(figure.value)})" if figure.value < 0 else str(Figure(figure.value))
