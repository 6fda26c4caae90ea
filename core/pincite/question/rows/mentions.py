"""Account for every word of a question as something in a table, or as something done to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from pincite.question.context import ANY_DOCUMENT
from pincite.question.references import CARDINALS
from pincite.question.rows.columns import Column
from pincite.question.rows.keys import ANY_ROW, GLUE, THE_TABLE, TOKEN, WEAK_GLUE, Phrase, head, key, keys
from pincite.question.rows.tables import Table
from pincite.text.dates import MONTHS, Date, dates_in
from pincite.text.figures import CURRENCIES, printed

LONGEST_PHRASE = 12  # words
_WORDINGS = {
    "list": "which, list, show, who",
    "count": "how many, number of, count",
    "highest": "highest, largest, biggest, greatest, most",
    "lowest": "lowest, smallest, least, fewest",
    "maximum": "maximum, max",
    "minimum": "minimum",
    "latest": "latest, newest, most recent",
    "earliest": "earliest, oldest",
    "dearest": "most expensive, dearest",
    "cheapest": "cheapest, least expensive",
    "total": "total, totals, sum, altogether, combined, add up",
    "average": "average, mean",
    "how much": "how much",
    "per": "per, each, for each",
    "different": "different, distinct, unique",
    "not": "not, except, excluding, other than, apart from, neither, outside",
    "no": "no, without",
    "blank": "blank, empty, missing",
    "or": "or, nor",
    "between": "between",
    ">": ">, over, above, after, more than, greater than, higher than, larger than, later than, exceed, exceeds, "
    "exceeding",
    "<": "<, under, below, before, less than, fewer than, lower than, smaller than, earlier than",
    "≥": ">=, ≥, at least, since, on or after",
    "≤": "<=, ≤, at most, up to, until, till, through, on or before",
    "=": "=, equals, equal to, exactly, during",
    "or ≥": "or more, or higher, or above, or over, or later, onward, onwards",
    "or ≤": "or less, or fewer, or lower, or below, or under, or earlier",
}
# Not by their stems: the most expenses are not the most expensive.
OPERATORS = {tuple(said.split()): meaning for meaning, all_of in _WORDINGS.items() for said in all_of.split(", ")}
_CURRENCY_SIGNS = {word: sign for sign, names in CURRENCIES.items() for word in (sign, *keys(names))}
_MONTH_NUMBERS = {key(name): number for number, name in enumerate(MONTHS, 1)}
_BEFORE_MONTH = keys("in during for from to between and after before since until till through")
NUMBER_WORDS = CARDINALS[1:]  # "one" is seldom a number, as in "which one"
_ENDS = {"top": "highest", "bottom": "lowest"}  # only before a number, as they are often a table's own words
_NAMING = frozenset(keys("name no number id code ref reference"))
_PLAIN = _NAMING | GLUE | {"date", "amount"}  # what a header says beside its point
OWN_WORDS = frozenset(key(word) for phrase in OPERATORS for word in phrase).union(
    GLUE, WEAK_GLUE, THE_TABLE, ANY_ROW, ANY_DOCUMENT, _CURRENCY_SIGNS, _MONTH_NUMBERS, _ENDS, map(key, NUMBER_WORDS)
)


class Token(NamedTuple):
    text: str
    key: str
    start: int
    end: int


@dataclass(frozen=True)
class Mention:
    kind: Literal["operator", "column", "value", "number", "date", "subject", "glue"]
    length: int = 1  # in words
    meaning: str = ""  # of an operator; of a subject or glue, its key
    columns: tuple[Column, ...] = ()  # those that it may name
    values: dict[Column, set[str]] = field(default_factory=dict)
    number: Decimal = Decimal(0)
    unit: frozenset[str] = frozenset()
    dates: tuple[Date, ...] = ()
    text: str = ""  # as typed
    after: str = ""  # the key of the word before it; "to" after the dash of a range


def tokens(question: str) -> list[Token]:
    return [Token(found[0], key(found[0]), *found.span()) for found in TOKEN.finditer(question)]


def spelled_out(question: str) -> str:
    return re.sub(r"n['’]t\b", " not", question, flags=re.IGNORECASE)


def unit_keys(column: Column) -> set[str]:
    return {_CURRENCY_SIGNS.get(word, word) for word in keys(" ".join([column.name, *column.units]))}


class Mentions:
    def __init__(self, question: str, table: Table, subject: set[str]) -> None:
        self._question, self._table, self._subject = question, table, subject | THE_TABLE | ANY_ROW
        self._tokens = tokens(question)
        self._dates = {written.start: written for written in dates_in(question)}

    def read(self) -> tuple[list[Mention], list[str]]:
        """Without the glue, and the words that are left over."""
        found, unknown, at = list[Mention](), list[str](), 0
        while at < len(self._tokens):
            mention = max(self._at(at, found[-1] if found else None), key=lambda one: one.length, default=None)
            mention = mention or self._start_of_value(at)
            if mention is None:
                unknown.append(self._tokens[at].text)
                mention = Mention("glue")
            text = self._question[self._tokens[at].start : self._tokens[at + mention.length - 1].end]
            if mention.kind != "glue":
                found.append(replace(mention, text=text, after=self._word_before(at, found)))
            at += mention.length
        return found, unknown

    def _word_before(self, at: int, found: list[Mention]) -> str:
        if not at:
            return ""
        before = self._tokens[at - 1]
        follows_bound = found and found[-1].kind in ("number", "date") and found[-1].text.endswith(before.text)
        gap = self._question[before.end : self._tokens[at].start]
        return "to" if follows_bound and gap in ("-", "–", " - ", " – ") else before.key

    def _at(self, at: int, before: Mention | None) -> Iterator[Mention]:
        """Of two that are as long, the first counts."""
        token = self._tokens[at]
        ahead = tuple(one.key for one in self._tokens[at : at + LONGEST_PHRASE])
        phrases = [ahead[:length] for length in range(len(ahead), 0, -1)]
        values = [value for phrase in phrases if (value := self._value(phrase))][:1]
        typed = tuple(one.text.lower() for one in self._tokens[at : at + LONGEST_PHRASE])
        operators = [
            Mention("operator", len(said), meaning) for said, meaning in OPERATORS.items() if typed[: len(said)] == said
        ]
        is_name = at > 0 and token.text[0].isupper() and token.text != "I" and not self._question.isupper()
        if before and before.columns:  # "grade A", "where Paid is No"
            yield from (value for value in values if not value.values.keys().isdisjoint(before.columns))
        if is_name or any(one.meaning == "blank" for one in operators):
            yield from values
        is_further_operator = before and before.meaning in ("highest", "lowest", "total", "average", ">", "<")
        yield from self._column(ahead) if is_further_operator else ()
        yield from operators
        if typed[0] in _ENDS and len(typed) > 1 and any(self._number(at + 1)):
            yield Mention("operator", meaning=_ENDS[typed[0]])
        if token.key in GLUE and not (is_name and token.text.isupper()):  # "AS" or "A" may be a value
            yield Mention("glue")
        yield from self._column(ahead)
        yield from values
        has_dates = any(column.holds_dates or column.holds_years for column in self._table.columns)
        for one in (*self._date(at), *self._number(at)):
            is_period = one.dates or re.fullmatch(r"20\d\d", token.text)
            titles_table = is_period and not has_dates and self._subject.issuperset(ahead[: one.length])
            yield Mention("subject", one.length) if titles_table else one
        if token.key in self._subject:
            yield Mention("subject", meaning=token.key)
        if token.key in WEAK_GLUE or (token.key in ANY_DOCUMENT and before and before.kind == "subject"):
            yield Mention("glue")

    def _value(self, phrase: Phrase) -> Mention | None:
        found = {column: column.values[phrase] for column in self._table.columns if phrase in column.values}
        return Mention("value", len(phrase), values=found) if found else None

    def _start_of_value(self, at: int) -> Mention | None:
        """Acme is Acme Ltd, if no other name starts so."""
        token = self._tokens[at]
        found = [
            (column, texts)
            for column in self._table.columns
            for phrase, texts in column.values.items()
            if phrase[:1] == (token.key,)
        ]
        return Mention("value", values=dict(found)) if len(found) == 1 and at and token.text[0].isupper() else None

    def _column(self, ahead: Phrase) -> Iterator[Mention]:
        """By its whole header, or by a part that has the point of it."""
        for length in range(len(ahead), 0, -1):
            phrase = ahead[:length]
            said = set(phrase) - GLUE
            whole = [column for column in self._table.columns if phrase in (column.keys, keys(column.name))]
            partly = [
                column
                for column in self._table.columns
                if said <= set(column.keys) and (head(column.name) in said or set(column.keys) - said <= _PLAIN)
            ]
            naming = [column for column in partly if set(column.keys) - said <= _NAMING | GLUE]
            if not any(head(column.name) in said for column in partly) and said <= self._subject:
                partly = []  # the orders are not "Order date"
            partly = naming or partly
            if said and (whole or (partly and GLUE.isdisjoint((phrase[0], phrase[-1])))):
                yield Mention("column", length, columns=tuple(whole or partly))
                return

    def _date(self, at: int) -> Iterator[Mention]:
        token = self._tokens[at]
        if written := self._dates.get(token.start):
            length = sum(token.start <= one.start < written.end for one in self._tokens)
            yield Mention("date", length, dates=written.readings)
        elif token.key in _MONTH_NUMBERS and at and self._tokens[at - 1].key in _BEFORE_MONTH:
            yield Mention("date", dates=(Date(0, _MONTH_NUMBERS[token.key]),))

    def _number(self, at: int) -> Iterator[Mention]:
        """With the unit before or after it."""
        ahead = self._tokens[at:]
        start = int(ahead[0].key in CURRENCIES and len(ahead) > 1)
        word = ahead[start].text.lower()
        as_printed = printed(str(CARDINALS.index(word) + 1) if word in NUMBER_WORDS else ahead[start].text)
        figure = as_printed.read(as_printed.marks[0]) if as_printed else None
        if figure is None:
            return
        known = set(_CURRENCY_SIGNS).union(*(unit_keys(one) - set(one.keys) for one in self._table.measures)) - GLUE
        end = start + 1
        while end < len(ahead) and ahead[end].key in known:
            end += 1
        unit = [*keys(figure.unit), *(one.key for one in (*ahead[:start], *ahead[start + 1 : end]))]
        lead = self._question[: ahead[start].start]
        if lead.endswith("."):  # ".5" is not 5
            return
        value = -figure.value if re.search(r"(?<!\w)[-−]\W?$", lead) else figure.value
        yield Mention("number", end, number=value, unit=frozenset(_CURRENCY_SIGNS.get(word, word) for word in unit))
