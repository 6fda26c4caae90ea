"""The two ends of a range, of which one may leave to the other what they share: "from 1 to 15 March 2024"."""

from dataclasses import replace

from pincite.question.rows.mentions import Mention
from pincite.question.rows.model import UnclearError
from pincite.text.dates import Date

_DAYS = range(1, 32)


def completed(first: Mention, last: Mention) -> tuple[Mention, Mention]:
    if len(first.dates) > 1 or len(last.dates) > 1:  # they are refused as bounds
        return first, last
    if last.dates and last.dates[0].day and not first.dates and first.number in _DAYS:
        first = replace(first, kind="date", dates=(last.dates[0]._replace(day=int(first.number)),))
    if first.dates and last.dates:
        start, end = _with_years(first.dates[0], last.dates[0])
        first, last = replace(first, dates=(start,)), replace(last, dates=(end,))
        is_reversed = _is_after(start, end)
    else:
        is_reversed = not first.dates and not last.dates and first.number > last.number
    if is_reversed:
        raise UnclearError(f"The range from “{first.text}” to “{last.text}” ends before it begins.")
    return first, last


def _with_years(start: Date, end: Date) -> tuple[Date, Date]:
    """From November to February 2025 begins in 2024."""
    turns_year = _is_after(start._replace(year=0), end._replace(year=0))
    if end.year and not start.year:
        return start._replace(year=end.year - turns_year), end
    if start.year and not end.year:
        return start, end._replace(year=start.year + turns_year)
    return start, end


def _is_after(start: Date, end: Date) -> bool:
    """A month that ends a range counts to its last day."""
    return start > end._replace(day=end.day or _DAYS[-1])
