"""Whom and what a document is for. Two leases from one template differ in little else."""

import re
from collections.abc import Iterable

from pincite.documents.edition.stated import NUMBERED, QUARTER, YEAR, days_in
from pincite.text import dates
from pincite.text.sentences import LIST_MARKER, Span
from pincite.text.terms import WORD, is_code, terms

MONTHS = frozenset(terms(" ".join(dates.MONTHS)))
_WEEKDAYS = frozenset(terms("monday tuesday wednesday thursday friday saturday sunday"))
_OFTEN_SHORTENED = frozenset(terms("street st road rd avenue ave limited ltd incorporated inc company co"))
_OF_VERSIONS = frozenset(
    terms(
        "version edition revision revised amended restated updated update renewed renewal new old draft final "
        "effective dated issued consolidated copy"
    )
)
_OF_STATUS = frozenset(
    terms(
        "last next review date due valid force effect applies adopted approved published made signed "
        "confidential internal public use only"
    )
)
_TWO_YEARS = re.compile(r"(?<![\w-])20\d\d[/–-](?:20)?\d\d(?![\w-])")
_NAMES_A_PARTY = re.compile(
    r"\b[Bb]etween [A-Z]|\((?:the |hereinafter )*[“\"']?[A-Z][a-z]+[”\"']?\)|\b(?:Mrs?|Ms|Ltd|Inc|LLC|GmbH|plc)\b|"
    r"(?i:\b(?:tenant|lessee|landlord|employee|employer|customer|client|patient|insured|policyholder|borrower|buyer|"
    r"supplier|contractor|member|student|name|property|premises|address|vehicle|model|product|site|for|to)"
    r"s?(?::| is\b))"
)
_ADDRESS = re.compile(
    r"\b(\d+[a-z]?) ([A-Z]\w+) (?:[A-Z]\w+ )?(?:Road|Street|Lane|Avenue|Way|Drive|Close|Square|Place)\b"
)
_IDENTIFIER = re.compile(
    r"\b(flat|apartment|apt|unit|suite|plot|model|number|no|ref|reference|account)\b[.:# ]*([A-Z]*-?\d[\w/-]*)", re.I
)
_NAMES_A_WRITER = re.compile(
    r"\b(?:(?:approv|prepar|review|edit|check)ed by|written by|"
    r"(?:author|approver|monitor|(?:policy|document) owner)s?:).*",
    re.IGNORECASE,
)


def without_version(text: str) -> str:
    for found in reversed(days_in(text)):
        text = f"{text[: found.start]};{text[found.end :]}"
    text = _TWO_YEARS.sub(";", text)
    return YEAR.sub(";", QUARTER.sub(";", NUMBERED.sub(";", text)))


def title_terms(title: str) -> frozenset[str]:
    return frozenset(terms(without_version(title))) - _OF_VERSIONS - MONTHS


def subtitle_terms(lines: Iterable[str]) -> frozenset[str]:
    return title_terms(" ".join(_NAMES_A_WRITER.sub("", line) for line in lines)) - _OF_STATUS


def identifiers(text: str) -> list[tuple[str, Span]]:
    """Such as "flat 3" and "14 harbour", whose figures alone would tell nothing."""
    found = (*_IDENTIFIER.finditer(text), *_ADDRESS.finditer(text))
    return [(f"{one[1]} {one[2]}".lower(), one.span()) for one in found]


def parties_in(sentences: Iterable[str]) -> frozenset[str]:
    found: set[str] = set()
    for text in map(without_version, sentences):
        found.update(key for key, _ in identifiers(text))
        if _NAMES_A_PARTY.search(text) or _ADDRESS.search(text):
            found.update(names_in([text]))
    return frozenset(found)


def names_in(sentences: Iterable[str]) -> frozenset[str]:
    """Words with a capital that their place does not explain, and codes. Who wrote it may change between versions."""
    found = []
    for sentence in sentences:
        marker = LIST_MARKER.match(sentence)
        words = WORD.findall(_NAMES_A_WRITER.sub("", without_version(sentence[marker.end() if marker else 0 :])))
        opens_with_name = len(words) > 1 and words[1][0].isupper()
        found += [word for word in words[0 if opens_with_name else 1 :] if word[0].isupper() or is_code(word)]
    return frozenset(terms(" ".join(found))) - _OF_VERSIONS - MONTHS - _WEEKDAYS - _OFTEN_SHORTENED
