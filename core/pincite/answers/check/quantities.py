"""Numbers with their units and comparators."""

import operator
import re
from dataclasses import dataclass, replace

_UNITS = {
    "mg": "mg|milligrams?", "µg": "μg|ug|mcg|micrograms?", "ng": "ng", "pg": "pg", "g": "g|grams?",
    "kg": "kg|kilograms?|kilos?", "lb": "lbs?|pounds?", "oz": "oz|ounces?",
    "ml": "ml|millilit(?:er|re)s?", "dl": "dl", "µl": "μl", "l": "l|lit(?:er|re)s?",
    "mmol": "mmol", "µmol": "μmol", "mol": "mol", "meq": "meq", "unit": "iu|units?", "mmhg": "mm ?hg",
    "ms": "ms|msec|milliseconds?", "second": "secs?|seconds?", "minute": "mins?|minutes?", "hour": "h|hrs?|hours?",
    "day": "days?", "week": "wks?|weeks?", "month": "months?", "year": "yrs?|years?",
    "mm": "mm|millimet(?:er|re)s?", "cm": "cm|centimet(?:er|re)s?", "m": "m2?|met(?:er|re)s?",
    "km": "km|kilomet(?:er|re)s?", "inch": "inch(?:es)?", "foot": "ft|feet|foot", "mile": "miles?",
    "%": "%|per ?cent", "°c": "(?:° ?|degrees? )?c(?:elsius)?", "°f": "(?:° ?|degrees? )?f(?:ahrenheit)?",
    "kcal": "kcal|calories", "cup": "cups?", "tsp": "tsp|teaspoons?", "tbsp": "tbsp|tablespoons?",
    "times": "times?|x|×", "$": "dollars?|usd", "€": "euros?|eur", "v": "v|volts?", "w": "w|watts?",
    "kb": "kb", "mb": "mb", "gb": "gb", "hz": "hz",
}  # fmt: skip
_UNIT = "|".join(f"(?:{spellings})" for spellings in _UNITS.values())
_QUANTITY = re.compile(
    rf"(?P<currency>[$€£] ?)?(?P<sign>(?<![^\s(])[-−])?(?<![\w.^])(?<![A-Za-z]-)(?P<value>\d+(?:\.\d+)?(?:\^[-−]?\d+)?)"
    rf"(?!\.?\d)(?:[ -]?(?:(?!times)[a-z]{{6,}} (?=days|weeks|months))?"  # "3 working days"
    rf"(?P<unit>(?:{_UNIT})(?:(?: ?/ ?| per )(?:{_UNIT}))*)(?![a-z]))?(?![a-z])",
    re.IGNORECASE,
)
_CLOSE_BEFORE = r"\s*(?:(?:the )?age(?:d| of)? |about |approximately |the (?:last|past|first) )?$"
_BEFORE = {
    "≥": rf"(?:\bat least){_CLOSE_BEFORE}|\bminimum\b[^\d,;]{{0,32}}$",
    "≤": rf"(?:\bat most|\bup to|\bas m(?:any|uch) as|\bwithin){_CLOSE_BEFORE}"
    r"|\b(?:maximum|max|limited to|capped)\b[^\d,;]{0,32}$",
    ">": rf"(?:>|\b(?:more|greater|higher|longer|older|larger) than|\babove|\bover|\bexceed\w*){_CLOSE_BEFORE}",
    "<": rf"(?:<|\b(?:less|fewer|lower|shorter|younger|smaller) than|\bbelow|\bunder){_CLOSE_BEFORE}",
}
_AFTER = {
    "≥": r"\+|(?: [a-z]+){0,2} (?:or|and) (?:more|older|over|above|higher|greater|longer)\b(?! than)",
    "≤": r"(?: [a-z]+){0,2} (?:or|and) (?:less|younger|under|below|lower|fewer|shorter)\b(?! than)",
}
_RANGE = re.compile(r" ?(?:-|–|to|and|or|/|,) ?")
_NEXT = {("≥", ">"): 1, (">", "≥"): -1, ("≤", "<"): -1, ("<", "≤"): 1}
_HOLDS = {"≥": operator.ge, "≤": operator.le, ">": operator.gt, "<": operator.lt}


@dataclass(frozen=True)
class Quantity:
    value: float
    unit: str  # "" when none is given
    comparator: str  # one of ≥ ≤ > <, or ""
    start: int
    end: int
    counts_things: bool  # a plural follows in place of a unit, as in "2 tablets"
    in_range: bool = False

    @property
    def is_year(self) -> bool:
        return not self.unit and 1000 <= self.value <= 2100 and self.value.is_integer()

    def agrees_with(self, source: Quantity) -> bool:
        units_agree = self.unit == source.unit or any(not one.unit and not one.counts_things for one in (self, source))
        # "At least 18" may be put as "18", but "below 30" is not "30".
        may_drop = not self.comparator and (source.comparator in "≥≤" or self.in_range)
        bounds_agree = self.comparator == source.comparator or may_drop or (source.in_range and not source.comparator)
        # Of things that are counted, "8 or more" is "more than 7".
        step = _NEXT.get((self.comparator, source.comparator)) if not self.unit and source.value.is_integer() else None
        same = self.value == source.value and bounds_agree
        return units_agree and (same or (source.counts_things and self.value - source.value == step))

    def lies_within(self, bound: Quantity) -> bool:
        holds = _HOLDS.get(bound.comparator)
        units_agree = self.unit == bound.unit or not bound.unit or not self.unit
        return bool(holds and holds(self.value, bound.value)) and units_agree


def quantities(text: str) -> list[Quantity]:
    """`text` must have been through `normalise`."""
    found = [_quantity(match) for match in _QUANTITY.finditer(text)]
    for index in reversed(range(len(found) - 1)):
        first, second = found[index], found[index + 1]
        if _RANGE.fullmatch(text, first.end, second.start):  # in "2 to 8 °C" both have the unit
            found[index] = replace(first, unit=first.unit or second.unit, in_range=True)
            found[index + 1] = replace(second, in_range=True)
        elif text[first.end : second.start] == " (":  # "at least 2 days (48 hours)"
            found[index + 1] = replace(second, comparator=second.comparator or first.comparator)
    return found


def _quantity(match: re.Match[str]) -> Quantity:
    base, _, power = match["value"].replace("−", "-").partition("^")
    value = float(base) ** int(power) if base == "10" and 0 < len(power) < 4 and int(power) < 99 else float(base)
    parts = re.split(r" ?/ ?| per ", match["unit"].lower()) if match["unit"] else []
    unit = "/".join(next((name for name, spelt in _UNITS.items() if re.fullmatch(spelt, part)), part) for part in parts)
    before, after = match.string[max(0, match.start() - 45) : match.start()].lower(), match.string[match.end() :]
    comparators = [sign for sign, pattern in _AFTER.items() if re.match(pattern, after)]
    comparators += [sign for sign, pattern in _BEFORE.items() if re.search(pattern, before)]
    return Quantity(
        -value if match["sign"] else value,
        (match["currency"] or "").strip() or unit,
        comparators[0] if comparators else "",
        *match.span(),
        counts_things=not unit and bool(re.match(r"(?: [a-z]{5,})? [a-z]{3,}s\b", after)),
    )
