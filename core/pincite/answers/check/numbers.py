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
    agreeing = [(fit(s, token), s, token, other) for s, token, other in stated if quantity.agrees_with(other)]
    if not agreeing:
        return None
    best, sentence, its_token, given = max(agreeing, key=lambda found: found[0])
    rivals = [(s, token) for s, token, other in stated if _could_replace(other, given, quantity)]
    unrelated = not best and any(stem in s.statement.stems for s in sentences for stem in own)
    outdone = any(fit(*rival) > RIVAL_LEAD * best + RIVAL_MARGIN for rival in rivals)
    subject = _before(its_token, sentence.statement)
    misowned = bool(given.unit) and any(
        _has_rivals_subject(number, claim, subject, _before(token, s.statement)) for s, token in rivals
    )
    return None if unrelated or outdone or misowned else sentence


def _before(number: Token, statement: Statement) -> list[str]:
    return [t.stem for t in statement.words if t.clause == number.clause and t.start < number.start]


def _has_rivals_subject(number: Token, claim: Statement, own: list[str], rivals: list[str]) -> bool:
    """In "adults take 250 mg, children take 10 mg", the first word that differs says whose number each is."""
    only_own, only_rivals = [stem for stem in own if stem not in rivals], [stem for stem in rivals if stem not in own]
    return (
        bool(only_own and only_rivals) and only_rivals[0] in _before(number, claim) and only_own[0] not in claim.stems
    )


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
