"""Tie each number of a claim to the place in the sources that gives it for the same thing."""

from collections.abc import Callable, Sequence

from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import SourceSentence, Statement, Token

AROUND = 0.25  # how much a word of the heading or the sentence before says about a number; 1 is right beside it
RIVAL_LEAD, RIVAL_MARGIN = 1.15, 0.12


def number_source(
    number: Token, claim: Statement, sentences: Sequence[SourceSentence], weight: Callable[[str], float]
) -> SourceSentence | None:
    """The sentence that gives this number, unless the claim's words fit another number better."""
    assert number.quantity
    quantity, own = number.quantity, _surroundings(number, claim)

    def fit(sentence: SourceSentence, other: Token) -> float:
        theirs = dict.fromkeys(sentence.around, AROUND) | _surroundings(other, sentence.statement)
        return sum(weight(stem) * min(nearness, theirs.get(stem, 0)) for stem, nearness in own.items())

    stated = [(s, token, token.quantity) for s in sentences for token in s.statement.tokens if token.quantity]
    agreeing = [(fit(s, token), s, other) for s, token, other in stated if quantity.agrees_with(other)]
    if not agreeing:
        return None
    best, sentence, given = max(agreeing, key=lambda found: found[0])
    rivals = [fit(s, token) for s, token, other in stated if _could_replace(other, given, quantity)]
    unrelated = not best and any(stem in s.statement.stems for s in sentences for stem in own)
    return None if unrelated or max(rivals, default=0) > RIVAL_LEAD * best + RIVAL_MARGIN else sentence


def _surroundings(number: Token, statement: Statement) -> dict[str, float]:
    """How near each term is. It fades with distance, and faster past a clause's end or another such number."""
    assert number.quantity
    at, nearness = statement.tokens.index(number), dict[str, float]()
    for side in (reversed(statement.tokens[:at]), statement.tokens[at + 1 :]):
        level, clause = 1.0, number.clause
        for token in side:
            level *= 0.55 if token.clause != clause else 1
            nearness[token.stem] = max(level, nearness.get(token.stem, 0))
            is_rival = token.quantity and token.quantity.unit == number.quantity.unit and not token.quantity.in_range
            level, clause = level * (0.5 if is_rival else 0.9), token.clause
    return nearness


def _could_replace(other: Quantity, given: Quantity, claimed: Quantity) -> bool:
    if claimed.agrees_with(other):
        return False
    same_kind = other.unit == given.unit and (bool(other.unit) or _is_year(other) == _is_year(given))
    return same_kind or other.value == claimed.value


def _is_year(quantity: Quantity) -> bool:
    return 1000 <= quantity.value <= 2100 and quantity.value.is_integer()
