"""The answer without a model: the parts of the evidence most likely to hold it, word for word."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from textwrap import shorten

from pincite.documents.model import CELL_SEPARATOR, HEADING_SEPARATOR
from pincite.search.candidates import Candidate
from pincite.search.parts import Part, parts_of
from pincite.store.answer import Sentence
from pincite.text.sentences import LIST_MARKER

CHARACTERS = 560  # that a user takes in at a glance
LEAST_SHARE = 0.012  # of the best part's and the others' together
TITLE = 80  # characters
GAP = "[…]"
_REFERS_BACK = re.compile(r"(?:It|They|This|These|That|Such|However|But|Otherwise|Except|After that)\b")

Chosen = dict[int, set[int]]  # places among a passage's parts, by its place in the evidence


def quote(evidence: Sequence[Candidate]) -> tuple[Sentence, ...]:
    if whole_list := [candidate for candidate in evidence if candidate.in_list]:
        return tuple(Sentence(c.passage.text, (n,), starts_line=True) for n, c in enumerate(whole_list, 1))
    parts = [parts_of(entry.passage) for entry in evidence]
    quotes: tuple[Sentence, ...] = ()
    chosen: Chosen = {}
    for index, place in _likeliest(evidence, parts):
        if any(parts[index][place].text in said.text for said in quotes):
            continue
        wider = chosen | {index: chosen.get(index, set()) | with_context(parts[index], place)}
        longer = tuple(_quoted(evidence[i], parts[i], places, i + 1) for i, places in wider.items())
        if not quotes or sum(len(one.shown) for one in longer) <= CHARACTERS:
            chosen, quotes = wider, longer
    return quotes


def with_context(parts: Sequence[Part], place: int) -> set[int]:
    """An exception is not cut from its rule, nor "it" from what it means, nor an item from its lead-in."""
    first = last = place
    if first and (_REFERS_BACK.match(parts[first].text) or parts[first - 1].text.endswith(":")):
        first -= 1
    if last + 1 < len(parts) and (_REFERS_BACK.match(parts[last + 1].text) or parts[last].text.endswith(":")):
        last += 1
    places = set(range(first, last + 1))
    lead_ins = [parts[before].line for before in range(place) if parts[before].text.endswith(":")]
    if lead_ins and _is_item(parts, place):  # all of it, since its first sentence may say when the list applies
        places |= {before for before in range(place) if parts[before].line == lead_ins[-1]}
    return places


def joined(parts: Sequence[Part], places: Iterable[int]) -> str:
    """In the document's order, with a mark wherever something is left out."""
    in_order = sorted(places)
    text = parts[in_order[0]].text
    for before, place in pairwise(in_order):
        gap = f" {GAP}" if place > before + 1 else ""
        space = " " if parts[place].line == parts[before].line else "\n"
        text += f"{gap}{space}{parts[place].text}"
    return text


def _likeliest(evidence: Sequence[Candidate], parts: Sequence[Sequence[Part]]) -> list[tuple[int, int]]:
    """Evidence that was not read closely is quoted from its start."""
    language = evidence[0].passage.language  # the shares of two languages cannot be compared
    shares = {
        (index, place): entry.shares.get(part.text, 0.0)
        for index, entry in enumerate(evidence)
        for place, part in enumerate(parts[index])
        if entry.passage.language == language
    }
    least = LEAST_SHARE * sum(shares.values())
    return sorted((at for at in shares if shares[at] >= least), key=lambda at: -shares[at])


def _is_item(parts: Sequence[Part], place: int) -> bool:
    opening = next(part for part in parts if part.line == parts[place].line)
    return bool(LIST_MARKER.match(opening.text))


def _quoted(entry: Candidate, parts: Sequence[Part], places: set[int], number: int) -> Sentence:
    """A row or an item says little without what it stands under: its list's lead-in, or else its heading."""
    first, passage, text = min(places), entry.passage, joined(parts, places)
    is_item, above = _is_item(parts, first), ""
    if is_item and passage.lead_in and not any(part.text.endswith(":") for part in parts[: first + 1]):
        text = f"{passage.lead_in} {GAP}\n{text}"
    elif (is_item or CELL_SEPARATOR in text) and (
        title := passage.heading.rpartition(HEADING_SEPARATOR)[2]
    ) not in text:
        above = f"{shorten(title, TITLE, placeholder='…').rstrip('.:')}: "
    return Sentence(f"{above}“{text}”", (number,), starts_line=True)
