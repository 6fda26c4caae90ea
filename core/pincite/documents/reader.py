"""The stages of reading, in order."""

import re
from collections.abc import Mapping
from dataclasses import replace

from pincite.documents import identity
from pincite.documents.administrative import drop_listings, is_boilerplate, without_superseded
from pincite.documents.headings import HeadingFinder
from pincite.documents.model import Page, Profile, RawDocument, ReadDocument, Recognised
from pincite.documents.page.glyphs import is_garbled, lacks_signs
from pincite.documents.page.recognised import combined
from pincite.documents.paragraphs import join_paragraphs
from pincite.documents.passages import build_passages
from pincite.documents.rows import Row, join_rows
from pincite.documents.running_text import split_running_text
from pincite.documents.tables.labelling import with_tables
from pincite.text.language import languages_of
from pincite.text.terms import terms_in

# Halves of a word broken at a line's end are no words.
_WHOLE_WORD = re.compile(r"(?<!-\n)\b[^\W\d_]+\b(?!-\n)")


def read(raw: RawDocument, recognised: Mapping[int, Recognised]) -> ReadDocument:
    drawn = {n: combined(page, recognised[n]) if n in recognised else page for n, page in enumerate(raw.pages, 1)}
    pages, running = split_running_text(list(map(_rows, drawn.values())), [page.height for page in drawn.values()])
    texts = {number: "\n".join(row.text for row in rows) for number, rows in enumerate(pages, 1)}
    to_recognise = [
        number
        for number, page in drawn.items()
        if number not in recognised and (page.hides_text or page.is_gibberish or lacks_signs(texts[number]))
    ]
    unreadable = [n for n, page in drawn.items() if page.partly_read or is_garbled(texts[n])]
    rows = [row for page in with_tables(drop_listings(pages)) for row in page if not is_garbled(row.text)]
    vocabulary = set(_WHOLE_WORD.findall("\n".join(row.text for row in rows).lower()))
    paragraphs = without_superseded(join_paragraphs(rows, HeadingFinder(rows, raw.bookmarks), vocabulary))
    # Where a notice is all that a document holds, it is the document.
    paragraphs = [p for p in paragraphs if not is_boilerplate(p.text, p.rows[0].page)] or paragraphs
    passages = build_passages(paragraphs)
    languages = languages_of([passage.text for passage in passages])
    passages = [replace(passage, language=language) for passage, language in zip(passages, languages, strict=True)]
    title = identity.find_title(paragraphs)
    text_terms = [terms_in(passage.language, passage.text) for passage in passages]
    heading_terms = [terms_in(passage.language, passage.near_headings) for passage in passages]
    return ReadDocument(
        Profile(title, tuple(raw.sizes), tuple(raw.labels), tuple(n for n, page in drawn.items() if page.recognised)),
        passages,
        [(" ".join(heading), " ".join(text)) for heading, text in zip(heading_terms, text_terms, strict=True)],
        " ".join(sorted(word for word in vocabulary if 3 < len(word) < 40)),
        identity.find_names(title, paragraphs, running, text_terms),
        identity.find_abbreviations(paragraphs),
        sorted({*unreadable} - {*to_recognise}),
        to_recognise,
    )


def _rows(page: Page) -> list[Row]:
    """Gibberish is held back until the page's image has shown whether it is what the page says."""
    return [] if page.is_gibberish else join_rows(page.lines)
