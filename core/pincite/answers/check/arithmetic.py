"""Numbers that no source states, but that code can work out from two that they do."""

import re
from collections.abc import Sequence
from itertools import combinations

from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Statement
from pincite.text.terms import terms


def working(result: Quantity, claim: Statement, cited: Sequence[Statement]) -> str:
    """A sentence that states `result`, if two cited numbers give it to as many places as it is written."""
    written, before = claim.text[result.start : result.end], claim.text[: result.start].lower()
    tolerance = 0.5 / 10 ** len("".join(re.findall(r"\.(\d+)", written)))
    numbers = [quantity for one in cited for quantity in one.quantities if quantity.value]
    years, amounts = [one.value for one in numbers if one.is_year], [one for one in numbers if not one.is_year]
    is_dated = len(years) == len(amounts)
    amounts = [amounts[place] for place in sorted(range(len(years)), key=years.__getitem__)] if is_dated else amounts
    # Which way a number went is known from its years, or else from the source's own verb.
    verb = re.search(r"(\w+) (?:by|of) (?:about )?$", before)
    is_change = verb and (is_dated or any(one.stems.intersection(terms(verb[1])) for one in cited))
    for old, new in (pair for pair in combinations(amounts, 2) if pair[0].unit == pair[1].unit):
        gap, way = abs(new.value - old.value), "It increased by" if new.value > old.value else "It decreased by"
        # Among a few numbers some sum gives almost any result, so the claim must say which it does.
        for is_said, value, unit, words in (
            (is_change, gap, old.unit, way),
            (is_change, 100 * gap / old.value, "%", way),
            ("difference" in claim.text, gap, old.unit, "The difference is"),
            (re.search("total|together|combined", claim.text), old.value + new.value, old.unit, "The total is"),
            (True, max(old.value / new.value, new.value / old.value), "times", "The greater one is"),
        ):
            if is_said and unit == result.unit and abs(value - result.value) < tolerance and not result.comparator:
                return f"{words} {written}."
    return ""
