"""What a document calls itself and its subjects: names and abbreviations."""

import re
from collections import Counter
from itertools import islice

from pincite.documents.structure.model import Block
from pincite.text.terms import terms

_BRACKETED = re.compile(r"[(\[]([A-Za-z][A-Za-z0-9-]{1,9})[)\]]")
_GLOSSARY_ROW = re.compile(r"([A-Za-z][A-Za-z0-9-]{1,9})[ :=–|]+([A-Za-z][^.;:=]{4,70})")


def find_names(title: str, blocks: list[Block], passage_terms: list[list[str]]) -> str:
    """Terms of the title, the headers and the opening, and those that run through the whole document."""
    running = Counter(block.text for block in blocks if block.kind == "furniture")
    headers = [text for text, count in running.most_common(8) if count > 1]
    opening = " ".join(islice((block.text for block in blocks if block.kind != "furniture"), 30))[:600]
    spread = Counter(term for found in passage_terms for term in set(found))
    everywhere = [term for term, count in spread.items() if count >= max(5, 0.2 * len(passage_terms))]
    return " ".join(sorted({*terms(" ".join([title, opening, *headers])), *everywhere}))


def find_abbreviations(blocks: list[Block]) -> dict[str, str]:
    """Short forms that the document defines, as "long form (LF)" or in a glossary."""
    found: dict[str, str] = {}
    for block in (block for block in blocks if block.kind != "furniture"):
        text = block.text
        pairs = [(short[1], text[max(0, short.start() - 90) : short.start()]) for short in _BRACKETED.finditer(text)]
        if row := _GLOSSARY_ROW.fullmatch(" ".join(cell.text for cell in block.cells) or text):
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
