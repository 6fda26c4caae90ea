"""Combine what was recognised on a page with the text that the page has of its own."""

from dataclasses import replace

from rapidfuzz import fuzz

from pincite.documents.model import Line, Page, Recognised, Word
from pincite.documents.page.boxes import holds
from pincite.documents.page.glyphs import UNKNOWN
from pincite.documents.page.order import from_the_top

AGREEMENT = 55  # of 100; under it the page's own text is not what the page shows


def sound_lines(page: Page) -> list[Line]:
    """The page's own text is exact, so what is sound in it is not recognised again."""
    return [] if page.is_gibberish else [line for line in page.lines if UNKNOWN not in line.text]


def combined(page: Page, recognised: Recognised) -> Page:
    seen, done = recognised.lines, replace(page, hides_text=False, is_gibberish=False)
    if page.is_gibberish:  # or so it seemed: a page of code or formulas looks much the same
        agreement = fuzz.token_sort_ratio(*(" ".join(line.text for line in side) for side in (page.lines, seen)))
        if agreement >= AGREEMENT:
            return done
    is_whole = recognised.is_whole and bool(seen or not page.is_gibberish)
    own, done = sound_lines(page), replace(done, partly_read=not is_whole, recognised=bool(seen))
    if sum(len(line.text) for line in own) <= sum(len(line.text) for line in seen):
        return replace(done, lines=from_the_top(own + seen), height=recognised.height)
    lines: list[Line] = []
    for line in page.lines:  # a line that is replaced keeps its place in the drawing order
        over = [] if line in own else [other for other in seen if holds(line.shown, other.shown)]
        lines += [other for other in over if other not in lines] if over else [line]
    return replace(done, lines=lines + from_the_top([line for line in seen if line not in lines]))


def combined_words(own: list[Word], recognised: Recognised) -> list[Word]:
    """For highlights and selection, what was recognised stands in for the words under it."""
    kept = [word for word in own if not any(holds(line.shown, word.box) for line in recognised.lines)]
    return recognised.words + [word._replace(line=word.line + len(recognised.lines)) for word in kept]
