"""List, count, rank or add up a table's rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from pincite.answers import measured
from pincite.answers.caveats import counted
from pincite.asking.row_answers import MOST_ROWS, MOST_TABLES, Result, from_rows, side_by_side
from pincite.asking.row_selection import Selection, described, unknown_order
from pincite.question.context import Context
from pincite.question.plan import Rows
from pincite.question.rows.columns import Column
from pincite.question.rows.model import Operation, RowsQuestion, UnclearError
from pincite.store.answer import Answer
from pincite.text.dates import Date
from pincite.text.figures import Figure

FEW_ROWS = 10  # under a sum, which a long list would push out of sight
NO_FIGURE = "No figure is given."


def over_rows(question: str, rows: Rows, context: Context) -> Answer:
    answers = [
        from_rows(question, asked.document, asked.table, worked_out(asked), measured.OVER_ROWS, context)
        for asked in rows.readings[:MOST_TABLES]
    ]
    return side_by_side(question, answers, len(rows.readings))


def worked_out(asked: RowsQuestion) -> Result:
    selection = Selection(asked.table, asked.table.rows)
    read_as = "a question about this table"
    try:
        selection.narrow(asked.conditions)
        read_as = described(asked.conditions) if asked.conditions else read_as
        if asked.unclear:
            raise UnclearError(asked.unclear)
        result = _result(asked, selection)
    except UnclearError as error:
        lines = [f"{error} {NO_FIGURE} These are the rows:"]
        return Result(read_as, lines, selection.rows, doubts=[NO_FIGURE])
    _account_for_other_rows(asked, selection)
    return replace(result, notes=selection.notes, doubts=selection.doubts)


def _result(asked: RowsQuestion, selection: Selection) -> Result:
    which = described(asked.conditions)
    if not selection.rows:
        return Result(which, [f"None of the {len(asked.table.rows):,} rows matches."], [], "None")
    if asked.per:
        return _per_group(asked, asked.per, selection, which)
    if asked.column is None:
        return _counted(asked, selection, which)
    if asked.operation in ("highest", "lowest"):
        return _ranked(asked, asked.column, selection, which)
    return _summed(asked, asked.column, selection, which)


def _counted(asked: RowsQuestion, selection: Selection, which: str) -> Result:
    rows, everything = selection.rows, len(asked.table.rows)
    line = f"{len(rows):,} of the {everything:,} rows {'matches' if len(rows) == 1 else 'match'}."
    line = line if asked.conditions else f"The table has {everything:,} rows."
    is_count = asked.operation == "count"
    groups = replace(selection).grouped(asked.noun) if asked.noun else {}
    if asked.noun and len(groups) != len(rows):
        names = f": {', '.join(groups)}" if 0 < len(groups) <= MOST_ROWS else ""
        different = f"{asked.noun.name} has {len(groups):,} different {'value' if len(groups) == 1 else 'values'}"
        lines = [f"{different} in {_rows(rows)}{names}."]
        return Result(f"{asked.noun.name} in {_the(which)}", lines, rows, f"{len(groups):,}" if is_count else None)
    if is_count:
        return Result(f"the number of {which}", [line], rows, f"{len(rows):,}")
    return Result(which, [line], rows)


def _ranked(asked: RowsQuestion, column: Column, selection: Selection, which: str) -> Result:
    word: str = asked.operation
    if column.holds_dates:
        word = "latest" if asked.operation == "highest" else "earliest"
        rows, other = (_leading(asked, dates) for dates in selection.dates(column))
        if rows != other:
            raise unknown_order(column, next(row for row in rows + other if len(column.dates[row]) > 1))
    else:
        figures = _figures(column, selection)
        selection.unit(column)
        rows = _leading(asked, figures)
    if not rows:
        raise UnclearError(f"{column.name} has no date in these rows.")
    value, naming = column.texts[rows[0]], asked.noun or asked.table.columns[0]
    if asked.places > 1:
        _note_tie(asked, rows, selection)
        names = [naming.texts.get(row, column.texts[row]) for row in rows]
        line = f"By {column.name}, the {word} {len(rows):,} of {_rows(selection.rows)}"
        read_as = f"the {asked.places} {word} by {column.name} in {_the(which)}"
        return Result(
            read_as, [f"{line}: {_listed(names)}."], rows, _listed(names) if len(rows) <= asked.places else None
        )
    name = naming.texts.get(rows[0], "") if len(rows) == 1 and naming is not column else ""
    holder = f", shared by {len(rows):,} rows" if len(rows) > 1 else f", for {name}" * bool(name)
    lines = [f"The {word} {column.name} in {_rows(selection.rows)} is {value}{holder}."]
    if asked.noun and not asked.noun.is_distinct and column.is_measure:
        lines += _if_added_up(asked, asked.noun, selection, name)
    return Result(f"the {word} {column.name} in {_the(which)}", lines, rows, name if asked.noun and name else value)


def _leading[Key](asked: RowsQuestion, values: Mapping[Key, Decimal] | Mapping[Key, Date]) -> list[Key]:
    """As many as it asks for, the best first, and all that tie with the last of them."""
    ranked = sorted(values, key=values.__getitem__, reverse=asked.operation == "highest")
    placed = ranked[: asked.places]
    return placed + [key for key in ranked[asked.places :] if values[key] == values[placed[-1]]]


def _note_tie(asked: RowsQuestion, leading: Sequence[object], selection: Selection) -> None:
    if len(leading) > asked.places:
        selection.notes.append(f"These are {len(leading):,} and not {asked.places}, since the last place is shared.")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_ROWS]) + f" and {len(names) - MOST_ROWS:,} more" * (len(names) > MOST_ROWS)


def _if_added_up(asked: RowsQuestion, noun: Column, selection: Selection, winner: str) -> list[str]:
    """The region with the highest sales may be that of one row, or of all its rows together."""
    totals = _per_group(replace(asked, of_groups="total"), noun, replace(selection), "")
    if totals.short == winner:
        return []
    selection.doubts.append(f"It matters whether one row is meant, or all the rows of each {noun.name}.")
    return list(totals.lines[:1])


def _summed(asked: RowsQuestion, column: Column, selection: Selection, which: str) -> Result:
    values = list(_figures(column, selection).values())
    figure = Figure(_aggregate(asked.operation, values), selection.unit(column))
    lines = [f"The {asked.operation} of {column.name} over {_rows(selection.rows)} is {figure}."]
    if len(values) > 3 and values[-1] and values[-1] == sum(values[:-1]):
        selection.doubts.append("The last row equals the sum of the others, and may be a total. It was included.")
    stated = asked.table.stated_totals(column) if asked.operation == "total" and not asked.conditions else {}
    own = [one.value for one in stated.values()]
    if stated and max(stated) > max(selection.rows) and figure.value not in (*own, sum(own)):
        last = max(stated)
        lines.append(f"The table's own line “{asked.table.labels[last]}” gives {stated[last]}.")
        selection.doubts.append("The rows do not add up to the table's own figure.")
        return Result(f"the total of {column.name} over all rows", lines, [last, *selection.rows], most=FEW_ROWS)
    return Result(
        f"the {asked.operation} of {column.name} over {_the(which)}", lines, selection.rows, str(figure), most=FEW_ROWS
    )


def _per_group(asked: RowsQuestion, per: Column, selection: Selection, which: str) -> Result:
    operation, column = asked.of_groups or asked.operation, asked.column
    values = _figures(column, selection) if column else dict.fromkeys(selection.rows, Decimal(1))
    unit = selection.unit(column) if column else ""
    groups = selection.grouped(per)
    if not groups or (asked.noun and asked.noun is not per and not asked.noun.is_distinct):
        raise UnclearError(f"It is not clear what to count for each {per.name}.")
    figures = {
        name: Figure(_aggregate(operation, [values[row] for row in rows]), unit) for name, rows in groups.items()
    }
    what = f"{operation} of {column.name}" if column else "number of rows"
    if not asked.of_groups:
        lines = [f"{name}: {figure}" for name, figure in figures.items()]
        if len(lines) > MOST_ROWS:
            selection.notes.append(f"These are {MOST_ROWS} of {len(lines):,} values of {per.name}.")
        return Result(
            f"the {what} for each {per.name}, in {_the(which)}", lines[:MOST_ROWS], selection.rows, most=FEW_ROWS
        )
    winners = _leading(asked, {name: figure.value for name, figure in figures.items()})
    unranked = {text.casefold() for text in per.texts.values()} - {name.casefold() for name in groups}
    if asked.operation == "lowest" and unranked:
        selection.doubts.append(f"Some values of {per.name} have no such row at all, and are not ranked.")
    rows, names = sorted(row for name in winners for row in groups[name]), _listed(winners)
    if asked.places > 1:
        _note_tie(asked, winners, selection)
        line = f"By the {what}, the {asked.operation} {len(winners):,} of {per.name}: {names}."
        lines = [line, *(f"{name}: {figures[name]}" for name in winners[:MOST_ROWS])]
        read_as = f"the {asked.places} of {per.name} with the {asked.operation} {what}, in {_the(which)}"
        return Result(read_as, lines, rows, names, most=FEW_ROWS)
    line = f"By {per.name}, the {asked.operation} {what} is {figures[winners[0]]}, for {names}."
    return Result(f"the {per.name} with the {asked.operation} {what}, in {_the(which)}", [line], rows, names)


def _figures(column: Column, selection: Selection) -> dict[int, Decimal]:
    if not any(row in column.figures for row in selection.rows):
        raise UnclearError(f"{column.name} has no plain number in these rows.")
    return selection.figures(column)


def _aggregate(operation: Operation, values: Sequence[Decimal]) -> Decimal:
    """An average has two places more than its figures, at most."""
    total = sum(values, Decimal(0))
    if operation != "average":
        return total
    places = Decimal(1).scaleb(int(total.as_tuple().exponent) - 2)
    mean = (total / len(values)).quantize(places, ROUND_HALF_UP)
    return mean.quantize(total) if mean == mean.quantize(total) else mean.normalize()


def _account_for_other_rows(asked: RowsQuestion, selection: Selection) -> None:
    table = asked.table
    if table.totals:
        selection.notes.append(f"Left out: {counted(len(table.totals), 'row')} of totals.")
    if table.fragments:
        selection.doubts.append(f"Left out: {counted(len(table.fragments), 'row')} with only one cell.")
    if possible := set(table.possible_totals).intersection(selection.rows):
        selection.doubts.append(f"“{table.labels[min(possible)]}” was taken as an ordinary row, but may be a total.")


def _rows(rows: Sequence[int]) -> str:
    return "1 row" if len(rows) == 1 else f"{len(rows):,} rows"


def _the(which: str) -> str:
    return "all rows" if which == "rows" else which
