"""The markers that a model writes, in their many forms: of sources, and of a list's items."""

import re
from string import ascii_lowercase

SOURCES = r"(?:passages?|sources?|documents?|context|texts?|excerpts?|information (?:given|provided))"
_MARKER = re.compile(
    r"\s*(?:\[(?:(?:source|passage)s? ?)?(\d{1,3}(?: ?[,;–-] ?(?:source )?\d{1,3})*)\]"
    r"|\((?:source|passage)s? (\d{1,3}(?:(?:, ?| and )\d{1,3})*)\))",
    re.IGNORECASE,
)
# Where the sentence needs its markers as a noun: "as stated in [2]", "[1] says that".
_MARKERS = rf"(?:{_MARKER.pattern})(?:(?:,| and)?(?:{_MARKER.pattern}))*"
_AS_NOUN = re.compile(rf"\b(?P<before>in|according to|per){_MARKERS}|^{_MARKERS}(?= (?-i:[a-z]+s) that)", re.IGNORECASE)
_NUMBERS = r" #?\d+(?:(?:,|,? and| &) \d+)*\b"
_NAMED = rf"(?:(?:the|these|this) )?(?:(?:given|provided|first|second|third) )?{SOURCES}(?:{_NUMBERS})?"
_POINTING = rf"(?:based on|according to|(?:as )?(?:(?:stated|mentioned|described|given|noted) )?(?:in|per)) {_NAMED}"
_REFERENCE = re.compile(
    rf" ?\[[^\]\d]{{1,10}}\d[\d,;–\- ]*\]| ?\((?:{_POINTING}|{_NAMED})\)"
    rf"|^{_POINTING}(?: provided| given)? ?[,:]|^(?:passage|source) \d+:|^{_NAMED} (?:also )?\w+ that\b"
    rf"|,? (?=as |according to ){_POINTING} ?(?:,|(?=\.?$))",
    re.IGNORECASE,
)
_NUMBERED = re.compile(rf"\b(passage|source)s?{_NUMBERS}", re.IGNORECASE)
_NUMBERINGS = (
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"),
    tuple(ascii_lowercase),
    tuple(map(str, range(1, 100))),
)


def take_markers(sentence: str, count: int) -> tuple[str, tuple[int, ...]]:
    """The sentence without its references to sources, and those of their numbers that are from 1 to `count`."""
    numbers: set[int] = set()
    for marker in _MARKER.finditer(sentence):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", marker[1] or marker[2]):
            numbers.update(range(int(first), int(last or first) + 1))
    worded = _AS_NOUN.sub(lambda found: f"{found['before']} the source" if found["before"] else "The source", sentence)
    unmarked = _MARKER.sub("", worded).strip().lstrip(",: ")
    text = _NUMBERED.sub(r"\1", _REFERENCE.sub("", unmarked)).strip()
    text = re.sub(r" +\.$", ".", text)
    text = text if unmarked.startswith(text[:1]) else text[:1].upper() + text[1:]
    return text, tuple(sorted(number for number in numbers if 1 <= number <= count))


def one_item_a_line(text: str) -> str:
    """Breaks "are: i. Rent ii. Water" before each number, or it would end a sentence. The length stays."""
    return "\n".join(map(_broken, text.split("\n")))


def _broken(line: str) -> str:
    for first, *others in _NUMBERINGS:
        opening = re.search(rf"(?:^|(?<=:) ){first}\. ", line)
        # "1. See week 2. Then…" is one item, unless the list began within the line.
        gap = r"(?<=[.;,\]]) " if opening and opening[0] == "1. " else " "
        found, upcoming = opening, iter(others)
        while found:
            if line[found.start()] == " ":
                line = f"{line[: found.start()]}\n{line[found.start() + 1 :]}"
            found = re.compile(rf"{gap}{next(upcoming, '(?!)')}\. ").search(line, found.end())
    return line
