"""Repair typos from the library's own words."""

import re
from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pincite.text.terms import terms

# Capitals inside a word, or digits or a dot beside it, make it a name or a code, which is searched as typed.
_PLAIN_WORD = re.compile(r"(?<![\w@$-])(?<!\w[./])[A-Za-z][a-z]{3,}(?![\w(-]|[./]\w)")


def repair_spelling(
    question: str,
    words_like: Callable[[str], list[str]],
    spread_of: Callable[[str], dict[int, int]],
    is_common_word: Callable[[str], bool],
) -> str:
    """One slip of the finger at most: two edits already turn prednisone into prednisolone."""

    def occurrences(word: str) -> int:
        return sum(sum(spread_of(term).values()) for term in terms(word))

    def repaired(found: re.Match[str]) -> str:
        word = found[0].lower()
        if not terms(word) or is_common_word(word) or is_common_word(word.removesuffix("s")) or occurrences(word):
            return found[0]
        near = process.extract(word, words_like(word), scorer=OSA.distance, score_cutoff=1, limit=5)
        best = max((candidate for candidate, _, _ in near), key=occurrences, default="")
        # Among short words, one changed letter is more often another word than a typo.
        if not occurrences(best) or (len(word) < 6 and sorted(best) != sorted(word) and len(best) <= len(word)):
            return found[0]
        return best.capitalize() if found[0][0].isupper() else best

    return _PLAIN_WORD.sub(repaired, question)
