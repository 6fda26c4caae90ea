"""The answer without a model: the parts of the evidence most likely to hold it, word for word."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from textwrap import shorten

from pincite.documents.model import CELL_SEPARATOR, is_comment
from pincite.search.candidates import Candidate
from pincite.search.parts import Part, parts_of
from pincite.store.answer import Sentence
from pincite.text.sentences import LIST_MARKER

CHARACTERS = 560  # that a user takes in at a glance
LEAST_SHARE = 0.012  # of the best part's and the others' together
TITLE = 80  # characters
GAP = "[…]"
_REFERS_BACK = re.compile(
    r"(?:It|They|This|These|That|Such|However|But|Otherwise|Except|After that|None of th(?:is|ese))\b"
)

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
        wider = chosen | {index: chosen.get(index, set()) | with_context(evidence[index], parts[index], place)}
        longer = tuple(_quoted(evidence[i], parts[i], places, i + 1) for i, places in wider.items())
        if not quotes or sum(len(one.shown) for one in longer) <= CHARACTERS:
            chosen, quotes = wider, longer
    return quotes


def with_context(entry: Candidate, parts: Sequence[Part], place: int) -> set[int]:
    """An exception is not cut from its rule, nor "it" from what it means, nor an item from its lead-ins."""
    first = last = place
    is_item = _is_item(parts, place)
    if first and (_REFERS_BACK.match(parts[first].text) or (parts[first - 1].text.endswith(":") and not is_item)):
        first -= 1
    if last + 1 < len(parts) and (_REFERS_BACK.match(parts[last + 1].text) or parts[last].text.endswith(":")):
        last += 1
    places = set(range(first, last + 1))
    if is_item:
        lines = _lead_in_lines(entry, parts, place)
        places |= {before for before in range(place) if parts[before].line in lines}
        places |= _exception_after_list(parts, place)
    if is_comment(parts[place].text):  # it stands after the text that it is on
        places |= {*[before for before in range(place) if not is_comment(parts[before].text)][-1:]}
    return places


def _lead_in_lines(entry: Candidate, parts: Sequence[Part], place: int) -> set[int]:
    """Whole lines, since a lead-in's first sentence may say when its list applies."""
    lead_ins = {block for block, _ in entry.standings[parts[place].line].lead_ins}
    if lead_ins:
        return {line for line, block in enumerate(entry.passage.blocks) if block in lead_ins}
    # The tree knows of none where, say, a paragraph stands between the lead-in and the items.
    announcing = [at for at in range(place) if parts[at].text.endswith(":") and not _is_item(parts, at)]
    return {parts[at].line for at in announcing[-1:]}


def _exception_after_list(parts: Sequence[Part], place: int) -> set[int]:
    after = next((later for later in range(place, len(parts)) if not _is_item(parts, later)), None)
    return {after} if after is not None and _REFERS_BACK.match(parts[after].text) else set()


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
    """A row or an item says little without what it stands under: its list's lead-ins, or else its heading."""
    first, text, above = min(places), joined(parts, places), ""
    title, lead_ins = entry.standings[parts[first].line]
    earlier = [lead_in for block, lead_in in lead_ins if block not in entry.passage.blocks]
    if earlier:
        text = f" {GAP}\n".join([*earlier, text])
    elif (_is_item(parts, first) or CELL_SEPARATOR in text) and title not in text:
        above = f"{shorten(title, TITLE, placeholder='…').rstrip('.:')}: "
    return Sentence(f"{above}“{text}”", (number,), starts_line=True)
