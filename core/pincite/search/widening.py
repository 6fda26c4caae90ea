"""Widen a hit to its whole list, where the question is about the list and not about one item of it.

The reranker tells which: read after their lead-in, all items answer a question about the list about equally well.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from pincite.documents.model import HEADING_SEPARATOR
from pincite.documents.passages import build_passages
from pincite.documents.structure.lists import items_of, whole_list
from pincite.documents.structure.model import Tree
from pincite.encoders.encoders import Encoders
from pincite.question.forms import asks_for_several, is_open
from pincite.search.candidates import Candidate, Standing
from pincite.search.findings import Findings
from pincite.search.joining import join_neighbours
from pincite.search.query import Query
from pincite.store.passages import Passages
from pincite.text.sentences import sentences
from pincite.text.terms import terms

HITS = 3  # that may hold the list, for a question in the plural
MOST_CHARACTERS = 30_000
LONGEST_LEAD_IN = 600  # characters
SAMPLE = 4  # items
READ = 220  # characters of a lead-in, and of an item
# In the reranker's logits.
SINGLED_OUT = 3.5  # by which the best item may lead the typical one
BEHIND = {True: 7.5, False: 3.0}  # by which that may trail the best hit, for a question in the plural and for any other
UNRELATED = -9.0
ALIKE = 0.5  # of two lists that fit alike, the one that holds the other is given
_INLINE_ITEM = re.compile(r"[;•]|\((?:[a-z]|[ivx]+|\d)\) ")


@dataclass(frozen=True)
class _List:
    blocks: list[int]
    typical: float
    best: float


def widen(findings: Findings, passages: Passages, encoders: Encoders) -> Findings:
    """What the cut kept becomes the evidence, in whole units."""
    kept = [candidate for candidate in findings.candidates if candidate.kept]
    joined = join_neighbours(_with_whole_list(findings.query, kept, passages, encoders))
    evidence = [_placed(entry, passages.tree(entry.content)) for entry in joined]
    is_list = any(entry.in_list for entry in evidence)
    signals = findings.signals | {"whole_list": float(is_list)}
    if is_list:  # it is quoted whole, so it does not matter which of its parts is the best
        signals["best_share"] = 0.0
    return replace(findings, evidence=evidence, signals=signals)


def _placed(entry: Candidate, tree: Tree) -> Candidate:
    """A passage has only the last sentence of its lead-in, and an earlier one may say when the list applies."""
    if not entry.passage.blocks:  # an earlier release read it, and stored no tree
        under_heading = Standing(entry.passage.heading.rpartition(HEADING_SEPARATOR)[2])
        return replace(entry, standings=(under_heading,) * len(entry.passage.text.split("\n")))
    standings = tuple(_standing(block, tree) for block in entry.passage.blocks)
    lead_in = " ".join(text for _, text in standings[0].lead_ins)
    passage = replace(entry.passage, lead_in=lead_in) if lead_in and not entry.in_list else entry.passage
    return replace(entry, passage=passage, standings=standings)


def _standing(block: int, tree: Tree) -> Standing:
    above = tree.ancestors(block) if tree[block].kind == "item" else ()
    announcing = [one for one in above if tree[one].kind != "heading" and tree[one].text.endswith((":", "—", "–"))]
    lead_ins = tuple((one, _ending(tree[one].text)) for one in reversed(announcing))
    return Standing(next(reversed(tree.titles(block)), ""), lead_ins)


def _ending(lead_in: str) -> str:
    return lead_in if len(lead_in) <= LONGEST_LEAD_IN else sentences(lead_in)[-1]


def _with_whole_list(
    query: Query, kept: Sequence[Candidate], passages: Passages, encoders: Encoders
) -> list[Candidate]:
    """A list's passages come first, with the relevance of its hit."""
    hits = kept[: HITS if asks_for_several(query.text) else 1]
    for hit in (hit for hit in hits if hit.passage.language == query.language == "english"):
        tree = passages.tree(hit.content)
        if blocks := _asked_list(query, hit, kept[0], tree, encoders):
            listed = [replace(hit, passage=passage, in_list=True) for passage in build_passages(tree, blocks)]
            others = [one for one in kept if one.content != hit.content or {*blocks}.isdisjoint(one.passage.blocks)]
            return listed + others
    return list(kept)


def _asked_list(query: Query, hit: Candidate, first: Candidate, tree: Tree, encoders: Encoders) -> list[int]:
    several = asks_for_several(query.text)
    around = list(_lists_around(query, hit, tree, several))
    if not around:
        return []
    of_hit = max(encoders.rerank([(query.topic_text, one.passage.with_heading) for one in (hit, first)]))
    read = [_read(query, hit, tree, blocks, encoders) for blocks in around]
    least = max(UNRELATED, of_hit - BEHIND[several])
    fitting = [one for one in read if one.typical >= least and one.best - one.typical <= SINGLED_OUT]
    best = max(fitting, key=lambda one: one.typical, default=None)
    holding = [one for one in fitting if best and one.typical >= best.typical - ALIKE and best.blocks[0] in one.blocks]
    return max((one.blocks for one in holding), key=len, default=[])


def _lists_around(query: Query, hit: Candidate, tree: Tree, several: bool) -> Iterator[list[int]]:
    may_be_list = is_open(query.text)
    for owner in dict.fromkeys(owner for block in hit.passage.blocks for owner in (block, *tree.ancestors(block))):
        if tree[owner].kind in ("heading", "caption"):
            is_meant = _is_named(query, tree, owner) or (may_be_list and _is_list(tree, owner))
            blocks = tree.unit(owner) if is_meant else []
        else:  # one long sentence or cell may hold a list too
            is_inline = several and len(_INLINE_ITEM.findall(tree[owner].text)) > 2
            blocks = (whole_list(tree, owner) or [owner] * is_inline) if may_be_list else []
        if 0 < sum(len(tree[index].text) for index in blocks) <= MOST_CHARACTERS:
            yield blocks


def _is_list(tree: Tree, heading: int) -> bool:
    return len(items_of(tree, heading)) > max(1, len(tree.children(heading)) / 2)


def _is_named(query: Query, tree: Tree, heading: int) -> bool:
    """Whether the question is little more than the title of a section that holds a list."""
    own = {term for term in terms(tree[heading].text.lower()) if not term[0].isdigit()}
    asked = {term.stem for term in query.topic}
    has_items = sum(tree[index].kind == "item" for index in tree.unit(heading)) > 1
    return bool(own) and own <= asked and len(own) >= len(asked) / 2 and has_items


def _read(query: Query, hit: Candidate, tree: Tree, blocks: list[int], encoders: Encoders) -> _List:
    owner, *members = (index for index in blocks if index == blocks[0] or tree[index].kind != "heading")
    own = tree[owner].text[-READ:] if members else tree[owner].text[:READ]
    lead_in = "\n".join([*tree.titles(tree[owner].parent)[-1:], own])
    spread = members[:: max(1, len(members) // SAMPLE)][:SAMPLE]
    in_hit = [index for index in hit.passage.blocks if index in members and index not in spread][: 2 * SAMPLE]
    texts = [f"{lead_in}\n{tree[index].text[:READ]}" for index in (*spread, *in_hit)] or [lead_in]
    logits = encoders.rerank([(query.topic_text, text) for text in texts])
    return _List(blocks, median(logits[: len(spread) or 1]), max(logits))
