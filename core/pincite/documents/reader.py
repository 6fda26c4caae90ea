"""The stages of reading, in order."""

import re

from pincite.documents import identity
from pincite.documents.administrative import drop_listings, is_boilerplate
from pincite.documents.glyphs import is_garbled
from pincite.documents.headings import HeadingFinder
from pincite.documents.model import Profile, RawDocument, ReadDocument
from pincite.documents.paragraphs import join_paragraphs
from pincite.documents.passages import build_passages
from pincite.documents.rows import join_rows
from pincite.documents.running_text import split_running_text
from pincite.errors import UnreadableFileError
from pincite.text.terms import terms

# Halves of a word broken at a line's end are no words.
_WHOLE_WORD = re.compile(r"(?<!-\n)\b[^\W\d_]+\b(?!-\n)")


def read(raw: RawDocument) -> ReadDocument:
    pages, running = split_running_text([join_rows(lines) for lines in raw.lines], [h for _, h in raw.sizes])
    unreadable = [number for number, rows in enumerate(pages, 1) if is_garbled("".join(r.text for r in rows))]
    rows = [row for page in drop_listings(pages) for row in page if not is_garbled(row.text)]
    vocabulary = set(_WHOLE_WORD.findall("\n".join(row.text for row in rows).lower()))
    paragraphs = [
        paragraph
        for paragraph in join_paragraphs(rows, HeadingFinder(rows, raw.bookmarks), vocabulary)
        if not is_boilerplate(paragraph.text, paragraph.rows[0].page)
    ]
    passages = build_passages(paragraphs)
    if not passages:
        raise UnreadableFileError(
            "No page has text that can be read. If it is a scan, run text recognition (OCR) on it first."
        )
    title = identity.find_title(paragraphs)
    text_terms = [terms(passage.text) for passage in passages]
    return ReadDocument(
        Profile(title, tuple(raw.sizes), tuple(raw.labels)),
        passages,
        [(" ".join(terms(p.near_headings)), " ".join(found)) for p, found in zip(passages, text_terms, strict=True)],
        " ".join(sorted(word for word in vocabulary if len(word) > 3)),
        identity.find_names(title, paragraphs, running, text_terms),
        identity.find_abbreviations(paragraphs),
        unreadable,
    )
