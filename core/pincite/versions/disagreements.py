"""Sentences that give different values, or opposite rules, for the same thing.

A false alarm teaches people to ignore the true ones, so any sign that two things are meant settles it.
"""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Statement
from pincite.documents.model import CELL_SEPARATOR
from pincite.encoders.catalog import ENTAILMENT
from pincite.encoders.encoders import Encoders
from pincite.text.terms import terms
from pincite.versions.changes import NEGATION

SHARED = 0.5  # of the shorter sentence's words, below which no model is asked
SURE = 0.8
_CONDITION = re.compile(
    r"\b(?:for|in|with|without|if|when|unless|except|during|after|before|among|at|on|under|from)\b[^,;:.]*", re.I
)
_LEANS_BACK = re.compile(r"(?:It|They|This|These|That|Those|Such|Then|Otherwise|However|If so|In (?:this|that|such))\b")
_NO_SUBJECT = frozenset(
    terms("approximately total never cannot allowed permitted prohibited forbidden least most within")
)
_EXAMPLE = re.compile(r"\b(?:example|instance|e\.g|suppose)\b", re.IGNORECASE)


class Claim(NamedTuple):
    statement: Statement
    around: Set[str]  # the terms of its headings and its document's title


def looks_opposed(one: Statement, other: Statement) -> bool:
    """The quick test, which nearly all pairs fail."""
    common = _words(one) & _words(other)
    if len(common) < max(2, SHARED * min(len(_words(one)), len(_words(other)))):
        return False
    if any(_LEANS_BACK.match(s.sentence) or _EXAMPLE.search(s.sentence) for s in (one, other)):
        return False
    return bool(_rival_values(one, other)) or (
        _is_negated(one) != _is_negated(other) and _values(one) == _values(other)
    )


def disagree(one: Claim, other: Claim, encoders: Encoders) -> bool:
    """Of two that look opposed. The entailment model is asked only if it is installed, and their words differ."""
    extras = [_words(a.statement) - _words(b.statement) - b.around for a, b in ((one, other), (other, one))]
    if not any(extras):
        return True
    if any(_narrows(claim.statement, own) for claim, own in zip((one, other), extras, strict=True)):
        return False
    if not all(extras) and sum(map(len, extras)) <= 2:
        return True
    if not encoders.has(ENTAILMENT):
        return False
    ours, theirs = one.statement.text, other.statement.text
    rivals = _rival_values(one.statement, other.statement)
    if not rivals:
        return all(found.contradicted >= SURE for found in encoders.entail([(ours, theirs), (theirs, ours)]))
    # Any two figures contradict each other to the model. So it is asked whether the rest says the same.
    own, rival = rivals[0]
    levelled = theirs[: rival.start] + ours[own.start : own.end] + theirs[rival.end :]
    return any(found.entailed >= SURE for found in encoders.entail([(ours, levelled), (levelled, ours)]))


def _rival_values(one: Statement, other: Statement) -> list[tuple[Quantity, Quantity]]:
    """One figure differs. Where several do, as in two rows or two doses, they are of different things."""
    ours, theirs = (list(_unmatched(a.quantities, b.quantities)) for a, b in ((one, other), (other, one)))
    if len(ours) != 1 or len(theirs) != 1:
        return []
    own, rival = ours[0], theirs[0]
    same_kind = own.unit == rival.unit and own.is_year == rival.is_year and own.in_range == rival.in_range
    bounds = {own.comparator, rival.comparator}
    is_same_bound = len(bounds) == 1 or bounds <= {"", "≥"} or bounds <= {"", "≤"}
    is_label = _is_label(own, one) or _is_label(rival, other)
    return [(own, rival)] if same_kind and is_same_bound and not is_label else []


def _unmatched(ours: Sequence[Quantity], theirs: Sequence[Quantity]) -> Iterator[Quantity]:
    return (own for own in ours if all(own.value != other.value for other in theirs))


def _is_label(quantity: Quantity, statement: Statement) -> bool:
    """ "Visit 2" and "in 2023" say which thing is meant, and so does a row's first cell."""
    before = statement.text[: quantity.start]
    if CELL_SEPARATOR in statement.text:
        return CELL_SEPARATOR not in before
    is_numbered = not quantity.unit and bool(re.search(r"(?:^|[A-Z]\w*\.? |[\[(])$", before))
    return is_numbered or quantity.is_year or bool(re.search(r"\b(?:[Ii]f|[Ww]hen|[Ww]here|aged?)\b[^,]*$", before))


def _narrows(statement: Statement, extras: Set[str]) -> bool:
    """Whether words that the other lacks make it a special case: "for children", "the late fee", "Arm B"."""
    conditions = set(terms(" ".join(_CONDITION.findall(statement.text))))
    for token, following in zip(statement.tokens, [*statement.tokens[1:], None], strict=True):
        if token.stem not in extras:
            continue
        is_adjacent = following and following.start == token.start + len(token.word) + 1
        modifies = is_adjacent and following and not following.quantity and following.stem not in extras
        if token.stem in conditions or modifies or (token.word[0].isupper() and token.start > 0):
            return True
    return CELL_SEPARATOR in statement.text and bool(extras)


def _words(statement: Statement) -> frozenset[str]:
    return statement.stems - _NO_SUBJECT


def _values(statement: Statement) -> set[float]:
    return {quantity.value for quantity in statement.quantities}


def _is_negated(statement: Statement) -> bool:
    return len(NEGATION.findall(statement.text)) % 2 == 1
