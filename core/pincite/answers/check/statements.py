"""A sentence taken apart for comparison: terms in order, with their clause and polarity, and numbers."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from pincite.answers.check.quantities import Quantity, quantities
from pincite.answers.check.wording import normalise
from pincite.text.sentences import LIST_MARKER
from pincite.text.terms import WORD, terms

_NEGATION = re.compile(r"not|no|never|none|neither|nor|without|nothing|nobody", re.IGNORECASE)
# These can be put as a negation: "avoid X" as "do not take X".
_NEGATIVE = re.compile(
    r"\b(?:not?|never|none|neither|nor|without|nothing|avoid|exclu|except|unless|refrain|lack|absen|fail|stop|prevent"
    r"|discontinu|withh[eo]ld|only|instead|rather|free|rarely|hardly|non|un[a-z]{4}|little|few|against|prohibit)"
    r"(?:(?<!no)(?<!not)(?<!nor)\w*)?\b",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(r";|, |\b(?:but|whereas|while|although|however|and|unless|if|because|so|when)\b")


@dataclass(frozen=True)
class Token:
    stem: str
    word: str
    start: int
    clause: int
    negated: bool  # the first term after "not", "no" or "never"


class Statement:
    def __init__(self, sentence: str, lead_in: str = "") -> None:
        """A list item is read after its `lead_in`, which may hold its verb and its "not"."""
        self.sentence = sentence
        marker = LIST_MARKER.match(sentence)
        self.label = marker[0].strip() if marker else ""
        self.text = normalise(f"{lead_in} {sentence[marker.end() if marker else 0 :]}".strip())
        self._breaks = [found.start() for found in _CLAUSE_BREAK.finditer(self.text)]
        self.quantities: list[Quantity] = quantities(self.text)
        self.tokens = self._tokens()
        self.stems = frozenset(token.stem for token in self.tokens)

    def clause_at(self, offset: int) -> int:
        return bisect_right(self._breaks, offset)

    @cached_property
    def negated(self) -> frozenset[str]:
        return frozenset(token.stem for token in self.tokens if token.negated)

    @cached_property
    def is_negative(self) -> bool:
        return sounds_negative(self.text)

    def _tokens(self) -> list[Token]:
        tokens, negated_clause = [], None
        for word in WORD.finditer(self.text):
            clause = self.clause_at(word.start())
            if _NEGATION.fullmatch(word[0]):
                negated_clause = clause
            elif not any(quantity.start <= word.start() and word.end() <= quantity.end for quantity in self.quantities):
                for stem in terms(word[0]):
                    if not stem.replace(".", "", 1).isdigit():
                        tokens.append(Token(stem, word[0], word.start(), clause, negated_clause == clause))
                        negated_clause = None
        return tokens


def sounds_negative(text: str) -> bool:
    return bool(_NEGATIVE.search(text))
