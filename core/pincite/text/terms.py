"""Words and search terms. Keyword search, relevance and the claim check all read text this way."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from py_rust_stemmers import SnowballStemmer

from pincite.text.language import Language

STOP_WORDS = frozenset(
    """a about after all also am an and any anyone are as at be because been before being both but by can
    could did do does doing during each for from had has have having he her here hers him his how i if in
    into is it its just many may me might much must my no nor not of off on once onto or our out over own
    please s shall she should so some someone such t than that the their them then there these they this
    those through to too up upon us very was we were what when where whether which while who whom whose why
    will with would you your d ll m re ve don doesn didn isn aren""".split()  # noqa: SIM905
)
# In capitals these are names, and searched for.
ACRONYMS = frozenset({"ALL", "AM", "AS", "CAN", "DO", "HAS", "HER", "HIS", "IT", "ME", "US", "WHO"})

# Dots stay between digits ("1.4.49", "0.5"), and hyphens are split later ("E-047").
WORD = re.compile(r"[^\W_]+(?:(?:(?<=\d)\.(?=\d)|-)[^\W_]+)*")
_BARE_WORD = re.compile(r"[^\W_]+(?:\.\d+)*%?")
_WHOLE_WORD = re.compile(r"(?<!-\n)\b[^\W\d_]+\b(?!-\n)")
_SMALLEST = frozenset(
    """a an the of to and or in on at by for with as is are be been was were will that this these those it its from
    which has have""".split()  # noqa: SIM905
)
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")
_QUANTITY = re.compile(r"([\d.]+)([a-z]{1,4})")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]")  # Hebrew and Arabic vowel marks too
_POWER = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹](?:(?<=\d.)|(?<=[a-z]{3}.))")  # 10⁹ and dose², but not m²

# Chinese and Japanese are written without spaces.
_IDEOGRAPHS = "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_WIDE_SIGNS = "\u3001-\u303f\uff01-\uff65"
_IDEOGRAPH_RUN = re.compile(f"[{_IDEOGRAPHS}]+")
UNSPACED = re.compile(f"[{_IDEOGRAPHS}{_WIDE_SIGNS}]")
SHOWN_WORD = re.compile(rf"{UNSPACED.pattern}|[^\s{_IDEOGRAPHS}{_WIDE_SIGNS}]+")  # the unit of a highlight
PIECE = 4  # letters
_SPELLINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3}[iy])s(?=e[drs]?$|ing$|ation)", "z"),
        (r"(?<=\w{3})our(?=s?$|ed$|al|able|ing$)", "or"),
        (r"(?<=[hpnm])ae(?=[a-z]{2})|^oe|(?<=rrh)oe", "e"),
        (r"(?<=\wt)re(?=s?$)", "er"),
        (r"^enrol(?!l)", "enroll"),
    )
]
_stemmer = SnowballStemmer("english")


def words(text: str) -> list[str]:
    """Words without accents or ligatures, in their own case."""
    if not text.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", _POWER.sub(r" \g<0>", text.replace("™", ""))))
        text = _IDEOGRAPH_RUN.sub(r" \g<0> ", unicodedata.normalize("NFC", bare)).replace("‐", "-").replace("ß", "ss")
    return WORD.findall(_THOUSANDS.sub("", text))


def whole_words(text: str) -> set[str]:
    """In lower case. Halves of a word broken at a line's end are no words."""
    distinct = " ".join(set(text.lower().split(" ")))  # a long text repeats most of its words
    return set(_WHOLE_WORD.findall(distinct))


def terms(text: str) -> list[str]:
    return list(chain.from_iterable(map(_terms_between_spaces, text.split())))


@lru_cache(maxsize=100_000)
def _terms_between_spaces(text: str) -> tuple[str, ...]:
    return tuple(term for word in words(text) for term in terms_of_word(word))


def condensed(text: str) -> str:
    """Without punctuation, the smallest words and repeats: half of the tokens, which say little to an embedder."""
    first_forms: dict[str, str] = {}
    for word in _BARE_WORD.findall(text):
        first_forms.setdefault(word.lower(), word)
    return " ".join([word for lowered, word in first_forms.items() if lowered not in _SMALLEST]) or text


def terms_in(language: Language, text: str) -> list[str]:
    return terms(text) if language == "english" else [piece for word in words(text) for piece in pieces_of_word(word)]


@lru_cache(maxsize=100_000)
def pieces_of_word(word: str) -> tuple[str, ...]:
    """Overlapping runs of letters match across endings and compounds, with no stemmer for the language."""
    if _IDEOGRAPH_RUN.match(word):
        return (*word, *terms_of_word(word)) if len(word) > 1 else (word,)
    if any(map(str.isdigit, word)):
        return terms_of_word(word)
    parts = [f"_{part}_" for part in word.lower().split("-")]
    return tuple(part[i : i + PIECE] for part in parts for i in range(max(1, len(part) - PIECE + 1)))


@lru_cache(maxsize=100_000)
def terms_of_word(word: str) -> tuple[str, ...]:
    if word in ACRONYMS:
        return (f"_{word.lower()}",)
    if _IDEOGRAPH_RUN.match(word):
        return tuple(word[i : i + 2] for i in range(max(1, len(word) - 1)))
    parts = word.lower().split("-")
    found = [piece for part in parts if part not in STOP_WORDS for piece in _split_quantity(part)]
    if len(parts) > 1 and is_code(word):
        found.append("".join(parts))
    return tuple(_stemmer.stem_word(_american(term)) if term.isalpha() else term for term in found)


def has_capitals_of_name(word: str, opens_sentence: bool) -> bool:
    """The first word of a sentence has one capital in any case."""
    return word[1:2].isupper() or (word[0].isupper() and not opens_sentence)


def is_code(word: str) -> bool:
    """An identifier such as E-047, NCT0123 or 14.3b, unlike a quantity such as 30mg or 85-year-old."""
    if not any(map(str.isdigit, word)):
        return False
    return word[0].isalpha() or bool(re.fullmatch(r"\d+(\.\d+){2,}|\d+\.\d+[a-f]", word))


def _american(word: str) -> str:
    """One spelling for both sides of the Atlantic. It need not be a word, only the same."""
    for british, american in _SPELLINGS:
        word = british.sub(american, word)
    return word


def _split_quantity(part: str) -> tuple[str, ...]:
    quantity = _QUANTITY.fullmatch(part)
    return quantity.groups() if quantity and not is_code(part) else (part,)
