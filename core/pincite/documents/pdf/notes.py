"""What people have written on a PDF: comments, and notes typed onto the page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pymupdf

from pincite.documents.model import Line, Note, Page, note_text
from pincite.documents.page.boxes import holds, rounded
from pincite.documents.page.glyphs import clean

UNSEEN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW
NEAR = (-3, -3, 3, 3)


def with_notes(read: Page, page: Any) -> Page:
    """A typed note is drawn like the page's own text, and is taken out of it."""
    lines, notes = read.lines, []
    for annotation in _seen(page):
        box = rounded(tuple(annotation.bounds * page.rotation_matrix))
        author = clean(annotation.info["title"])
        if annotation.type[0] == pymupdf.PDF_ANNOT_FREE_TEXT:
            drawn = _squeezed(annotation.get_text())
            typed: list[Line] = [line for line in lines if holds(box, line.shown) and _squeezed(line.text) in drawn]
            lines = [line for line in lines if line not in typed]
            kind, text = "Typed note", " ".join(line.text for line in typed)
        else:
            kind, text = "Comment", _comment(annotation, page)
        if text:
            notes.append(Note(note_text(kind, author, text), box))
    return replace(read, lines=lines, notes=tuple(notes))


def _seen(page: Any) -> Iterator[Any]:
    """What is said of a redaction may give away what it hides."""
    return (one for one in page.annots() if not one.flags & UNSEEN and one.type[0] != pymupdf.PDF_ANNOT_REDACT)


def _comment(annotation: Any, page: Any) -> str:
    """Some viewers copy the marked words into the comment, where they would outlast a cover or a stroke."""
    text = clean(annotation.info["content"])
    return "" if not text or _squeezed(text) in _squeezed(page.get_textbox(annotation.bounds + NEAR)) else text


def _squeezed(text: str) -> str:
    return clean(text).replace(" ", "")
