"""Words as they are compared between a question and a table. Unlike search terms, they keep "not" and "over"."""

import re
import unicodedata
from functools import lru_cache

from pincite.text.figures import SIGNS
from pincite.text.terms import terms_of_word

Phrase = tuple[str, ...]

TOKEN = re.compile(rf"\d+(?:[.,]\d+)+|[^\W_]+|[<>]=?|[=≤≥%{SIGNS}]")
BRACKETS = re.compile(r"\([^)]*\)?|\[[^]]*\]")
_AFTER_HEAD = re.compile(r"(?<=\w) (?:of|per|in|for|from|at|to|by|on|with|before|after|excluding) .*", re.IGNORECASE)


@lru_cache(maxsize=100_000)
def key(word: str) -> str:
    lower = word.casefold()
    if not lower.isalpha():
        return lower
    if not lower.isascii():
        lower = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", lower)))
    return "".join(terms_of_word(lower)) or lower


def keys(text: str) -> Phrase:
    return tuple(map(key, TOKEN.findall(text)))


def name_keys(name: str) -> Phrase:
    """Without a unit or a footnote in brackets."""
    return keys(BRACKETS.sub(" ", name)) or keys(name)


def head(name: str) -> str:
    """The word that says what it is: "cost" of "Cost of revenue", and "revenue" of "Net revenue 2024"."""
    own = name_keys(_AFTER_HEAD.sub("", name))
    return next((word for word in reversed(own) if not word.isdigit()), own[-1] if own else "")


# What joins the words of a question and changes nothing in it. "May" and "should" are not here: they ask for a rule.
GLUE = frozenset(
    keys(
        "the a an of in on at for with is are was were be been has have had having there do does did that whose where "
        "to from by its their all we our i my me you please s as and what tell give across among currently "
        "still"
    )
)
WEAK_GLUE = frozenset(keys("value column marked"))  # unless a column is called so
THE_TABLE = frozenset(keys("table list register sheet spreadsheet log file document"))
ANY_ROW = frozenset(keys("row entry record line item"))
