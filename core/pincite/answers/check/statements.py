"""A sentence taken apart for exact comparison: its terms and numbers, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pincite.answers.check.normalising import normalise
from pincite.answers.check.quantities import Quantity, quantities
from pincite.text.terms import WORD, terms

# Mid-sentence these are labels, as in "Arm A" and "phase I", though search takes them for small words.
_LABEL = re.compile(r"(?<=[a-z] )[ADMST]\b|(?<=(?:hase|type|tage|lass|rade) )I\b")
_JOINT = re.compile(r"(?:;|, (?:but|while|whereas|and(?= (?:the|an?|you|[A-Z]\w*) ))) (?!(?:it|they|this|not|only) )")
_CIRCUMSTANCE = re.compile(r"(?:At|In|On|For|If|When|During|Before|After) [^,]+, ")
FEWEST_WORDS = 4  # of a clause that can stand alone


@dataclass(frozen=True)
class Token:
    stem: str
    word: str
    start: int
    quantity: Quantity | None = None


class Statement:
    def __init__(self, sentence: str) -> None:
        self.sentence, self.text = sentence, normalise(sentence)
        self.quantities = quantities(self.text)
        self.tokens = sorted(self._tokens(), key=lambda token: token.start)
        self.words = [token for token in self.tokens if not token.quantity]
        self.stems = frozenset(token.stem for token in self.words)
        self.terms = frozenset(token.stem for token in self.tokens)  # with the numbers

    def _tokens(self) -> Iterator[Token]:
        for quantity in self.quantities:
            yield Token(f"{quantity.value:g}", self.text[quantity.start : quantity.end], quantity.start, quantity)
        for word in WORD.finditer(self.text):
            if not any(one.start <= word.start() < one.end for one in self.quantities):
                is_label = len(word[0]) == 1 and _LABEL.match(self.text, word.start())
                for stem in [f"_{word[0]}"] if is_label else terms(word[0]):
                    yield Token(stem, word[0], word.start())


def clauses(sentence: str) -> list[str]:
    """The statements that a sentence joins, each of which may have a source of its own."""
    parts = _JOINT.split(sentence)
    if _CIRCUMSTANCE.match(sentence) or any(len(part.split()) < FEWEST_WORDS for part in parts):
        return [sentence]  # "At Visit 2," holds for all of it
    return [f"{part}." for part in parts[:-1]] + parts[-1:]
