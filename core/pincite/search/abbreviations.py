"""Other words for what a question says: the abbreviations that the documents define."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pincite.text.terms import WORD, terms


@dataclass(frozen=True)
class Alternative:
    typed: str  # the question's words
    text: str  # what a document may have in their place

    @property
    def stems(self) -> frozenset[str]:
        return frozenset(terms(self.text))


def abbreviations(question: str, defined: Iterable[dict[str, str]]) -> Iterator[Alternative]:
    """The long form of a short one, and the other way round. Documents may differ, so each has its say."""
    typed = {word.removesuffix("s"): word for word in WORD.findall(question)} | {w: w for w in WORD.findall(question)}
    lowered, seen = question.lower(), set()
    for short, long in (pair for own in defined for pair in own.items()):
        if (short, key := tuple(long.lower().split())) in seen:
            continue
        if word := typed.get(short) or (len(short) > 3 and typed.get(short.lower())):
            yield Alternative(word, long)
        elif long.lower() in lowered and (found := re.search(rf"\b{re.escape(long)}s?\b", question, re.IGNORECASE)):
            yield Alternative(found[0], short)
        else:
            continue
        seen.add((short, key))
