"""Widen a hit inside a list to the whole list."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.documents.model import HEADING_SEPARATOR, Passage
from pincite.search.candidates import Candidate
from pincite.search.phrasing import asks_for_list
from pincite.search.query import Query
from pincite.search.signals import coverage, heading_match
from pincite.store.passages import Passages, id_range
from pincite.text.sentences import LIST_MARKER
from pincite.text.terms import terms

REACH = 40  # passages either way
MIN_ITEMS = 3


def widen(query: Query, kept: Sequence[Candidate], passages: Passages) -> list[Candidate]:
    """Continuations inherit their hit's relevance, and stand with it in the document's order."""
    hits = {candidate.id: candidate for candidate in kept}
    evidence: dict[int, Candidate] = {}
    for hit in kept:
        if hit.id in evidence:
            continue
        whole = _list_around(query, hit, passages) if hit is kept[0] else {}
        for passage_id, passage in (whole or {hit.id: hit.passage}).items():
            known = hits.get(passage_id) or Candidate(
                passage_id, hit.document, passage, None, kept=True, reason="continues a list"
            )
            evidence.setdefault(passage_id, replace(known, relevance=hit.relevance, in_list=bool(whole)))
    return list(evidence.values())


def _list_around(query: Query, hit: Candidate, passages: Passages) -> dict[int, Passage]:
    """A question about one item gets that item: the other thirty would only slow and distract the model."""
    parts = hit.passage.heading.split(HEADING_SEPARATOR)
    title = next((part for part in parts if _asks_for_section(query, part)), None)
    if not title and not asks_for_list(query.text):
        return {}
    tree = passages.tree(hit.content)
    low, high = id_range(hit.content)
    near = passages.between(max(low, hit.id - REACH), min(high, hit.id + REACH))

    def continues(passage_id: int) -> bool:
        if passage_id not in near or passage_id - 1 not in near:
            return False
        if title:
            return all(title in near[i].heading.split(HEADING_SEPARATOR) for i in (passage_id - 1, passage_id))
        return any(tree[block].level and tree[block].kind == "item" for block in near[passage_id].blocks[:1])

    first = last = hit.id
    while continues(first):
        first -= 1
    while continues(last + 1):
        last += 1
    whole = {passage_id: near.get(passage_id, hit.passage) for passage_id in range(first, last + 1)}
    items = sum(bool(LIST_MARKER.match(line)) or len(line) < 120 for p in whole.values() for line in p.text.split("\n"))
    return whole if items >= MIN_ITEMS and (title or first < last) else {}


def _asks_for_section(query: Query, heading: str) -> bool:
    return heading_match(query, heading) == 1 and coverage(query.topic, set(terms(heading))) >= 0.4
