"""What a document calls itself and its subjects: title, names and abbreviations."""

import re
from collections import Counter
from textwrap import shorten

from pincite.documents.paragraphs import Paragraph
from pincite.documents.rows import Row
from pincite.text.terms import terms

_BRACKETED = re.compile(r"[(\[]([A-Za-z][A-Za-z0-9-]{1,9})[)\]]")
_GLOSSARY_ROW = re.compile(r"([A-Za-z][A-Za-z0-9-]{1,9})[ :=–|]+([A-Za-z][^.;:=]{4,70})")


def find_title(paragraphs: list[Paragraph]) -> str:
    """The largest type on the first page. A PDF's own title field is too often a file name."""
    first_page = [p for p in paragraphs[:40] if p.rows[0].page == paragraphs[0].rows[0].page and len(p.text) > 3]
    return shorten(max(first_page, key=lambda p: p.rows[0].size).text, 200, placeholder="…") if first_page else ""


def find_names(title: str, paragraphs: list[Paragraph], running: list[Row], passage_terms: list[list[str]]) -> str:
    """Terms of the title, the headers and the opening, and those that run through the whole document."""
    headers = [text for text, count in Counter(row.text for row in running).most_common(8) if count > 1]
    opening = " ".join(paragraph.text for paragraph in paragraphs[:30])[:600]
    spread = Counter(term for found in passage_terms for term in set(found))
    everywhere = [term for term, count in spread.items() if count >= max(5, 0.2 * len(passage_terms))]
    return " ".join(sorted({*terms(" ".join([title, opening, *headers])), *everywhere}))


def find_abbreviations(paragraphs: list[Paragraph]) -> dict[str, str]:
    """Short forms that the document defines, as "long form (LF)" or in a glossary."""
    found: dict[str, str] = {}
    for paragraph in paragraphs:
        text = paragraph.text
        pairs = [(short[1], text[max(0, short.start() - 90) : short.start()]) for short in _BRACKETED.finditer(text)]
        if row := _GLOSSARY_ROW.fullmatch(paragraph.rows[0].text if paragraph.is_table_row else text):
            pairs.append((row[1], row[2]))
        for short, before in pairs:
            if sum(map(str.isupper, short)) >= 2 and (long := _long_form(short, before.strip())):
                found.setdefault(short, long)
    return found


def _long_form(short: str, before: str) -> str | None:
    """The fewest last words that begin with the short form's first letter and hold the rest in order."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    spelling = re.compile(".*?".join(letters), re.IGNORECASE)
    last_words = re.split(r"[.,;:()\[\]]", before)[-1].split()[-(len(letters) + 3) :]
    for count in range(1, len(last_words) + 1):
        phrase = " ".join(last_words[-count:])
        if spelling.match(phrase) and len(phrase) > len(short) + 2 and terms(last_words[-count]):
            return phrase
    return None
