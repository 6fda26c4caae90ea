"""Any words of a document as evidence, so that they can be shown, cited, kept and marked like a passage."""

from collections.abc import Sequence

from pincite.documents.model import HEADING_SEPARATOR, Mark, Passage
from pincite.search.candidates import Candidate
from pincite.store.document import Document


def quoted(document: Document, titles: Sequence[str], text: str, marks: Sequence[Mark]) -> Candidate:
    pages = [mark.page for mark in marks]
    passage = Passage(min(pages), max(pages), HEADING_SEPARATOR.join(titles), text, tuple(marks), ())
    return Candidate(0, document, passage, None, relevance=1.0)
