"""Sentence boundaries and list markers."""

import re

Span = tuple[int, int]

BULLETS = "•●○◦▪■➢►▶·‣"
LIST_MARKER = re.compile(
    rf"(?:[{BULLETS}□✓✗☑☒–—*-]|"
    r"\d{1,3}(?:\.\d{1,3})+\.?(?! +\(?\d+[.,%)])|\d{1,3}[.)]|[a-z][.)]|[ivx]{2,4}[.)]"
    r"|\((?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)\.?|[A-Z]\)|(?:\[\d{1,3}[a-z]?\]|[A-Z] ?\d\d\.|>)(?= +[A-Z]))(?:\s+|$)"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:approx|al|cf|ca|dr|eq|figs?|inc|jr|ltd|mr|mrs|ms|prof|pp|ref|sec|sr|st|vol|vs)"
    r"|\b(?:jan|feb|apr|aug|sept?|oct|nov|dec)"
    r"|(?-i:(?<=[a-z] )No)|\b[a-z]\.[a-z]|(?-i:(?<![Vv]itamin )(?<![°\w/-])[A-Z]))\.$",
    re.IGNORECASE,
)
# Citation markers after the full stop belong to the sentence before them.
_END = re.compile(
    r"""([.!?]+)["'”’)*]*(?: ?\[[\d,–\- ]+\])*(?:[ \t]+(?=[^\sa-z\[])|[ \t]*\n\s*)"""
    r"|\n\s*|[。！？]\s*"
    r"|(?<=[a-z]{2})\.(?=[A-Z][a-z ])"  # the space was lost
)


def sentence_spans(text: str) -> list[Span]:
    """Consecutive spans that cover all of `text`. A line break always ends a sentence."""
    spans, start = [], 0
    for end in _END.finditer(text):
        if end.end() < len(text) and _ends_sentence(text[start : end.end(1) if end[1] else end.end()], end[0]):
            spans.append((start, end.end()))
            start = end.end()
    return [*spans, (start, len(text))] if text else []


def sentences(text: str) -> list[str]:
    found = (text[start:end].strip() for start, end in sentence_spans(text))
    return [sentence for sentence in found if sentence]


def _ends_sentence(sentence: str, ending: str) -> bool:
    if not sentence.strip() or LIST_MARKER.fullmatch(sentence.strip()):
        return False
    return "\n" in ending or "[" in ending or not _ABBREVIATION.search(sentence[-20:])
