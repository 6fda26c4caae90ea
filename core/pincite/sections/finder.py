"""Find a section by its heading, and cut it out from its first block to its last."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from pincite.documents.structure.model import Block, Tree
from pincite.sections.patterns import is_out_of_place, pattern_rank, stems
from pincite.sections.templates import Template, Wanted

_SYNOPSIS = re.compile(r"synopsis|protocol summary|trial summary|highlights", re.IGNORECASE)
_AFTERWORD = re.compile(r"amendment|\bchanges\b|appendix|attachment|country.specific|^[\d. ]*section \d", re.IGNORECASE)
# A heading in body type: a short line of its own, or the label of "Primary endpoint: Weight at week 12".
_LABEL = re.compile(r"([A-Z\d][^:]{2,70}?)(?::.*|(?<![.,;]))")
_CELL_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+s)?(?= [•A-Z])")
_NEXT_IN_SERIES = re.compile(r"(?:(?:key|other) )?(?:secondary|tertiary|exploratory|safety|other)\b", re.IGNORECASE)

Rank = Callable[[str, list[str]], float | None]  # of a label under its parents, 0 for the best


class Choice(NamedTuple):
    cost: float  # 0 for the template's first heading, numbered and early in the body
    blocks: list[int]


@dataclass(frozen=True)
class _Start:
    """A block that may open a section."""

    index: int
    label: str
    parents: list[str]


class Outline:
    def __init__(self, tree: Tree, template: Template) -> None:
        self.tree, self.template = tree, template

    @property
    def headings(self) -> list[str]:
        return [start.label for start in self._starts if self.tree[start.index].kind == "heading"]

    def by_pattern(self, wanted: Wanted) -> Choice:
        def rank(label: str, parents: list[str]) -> float | None:
            place = pattern_rank(wanted, label, parents)
            return None if place is None else place / len(wanted.headings or [0])

        return self.best(wanted, rank)

    def best(self, wanted: Wanted, rank: Rank) -> Choice:
        return min(self._choices(wanted, rank), default=Choice(math.inf, []))

    @cached_property
    def _starts(self) -> list[_Start]:
        labels = ((index, _label(self.tree[index])) for index in self.tree.content)
        return [_Start(index, label, self.tree.titles(self.tree[index].parent)) for index, label in labels if label]

    def _choices(self, wanted: Wanted, rank: Rank) -> Iterator[Choice]:
        """Each place that fits, with a cost: the body beats the synopsis, and both beat an amendment."""
        for start in self._starts:
            fit = rank(start.label, start.parents)
            if fit is None:
                continue
            block = self.tree[start.index]
            found = self._under_heading(start.index, wanted) if block.title else self._under_label(start)
            texts = (self.tree[index] for index in found if self.tree[index].kind != "heading")
            if sum(len(one.text) for one in texts) - len(start.label) * (not block.title) < wanted.min_characters:
                continue
            path = [*start.parents, start.label]
            costs = (
                3.0 * fit,
                3.2 * (not block.title and not _is_in_its_section(start, wanted)),
                0.6 * (not any(title[0].isdigit() for title in path[-2:])),
                3.5 * any(map(_SYNOPSIS.search, path)),
                2.5 * is_out_of_place(wanted, start.parents),
                6.0 * any(map(_AFTERWORD.search, path)),
                start.index / len(self.tree.blocks),
            )
            yield Choice(sum(costs), found)

    def _under_heading(self, index: int, wanted: Wanted) -> list[int]:
        first, *rest = self.tree.unit(index)
        own_text = takewhile(lambda place: self.tree[place].kind != "heading", rest)
        return [first, *(own_text if wanted.own_text_only else rest)]

    def _under_label(self, start: _Start) -> list[int]:
        def belongs(index: int) -> bool:
            label = _label(self.tree[index])
            opens_another = label is not None and (
                bool(_NEXT_IN_SERIES.match(label) and len(label.split()) <= 4)
                or any(pattern_rank(other, label, start.parents) is not None for other in self.template.sections)
            )
            return not self.tree[index].title and not opens_another

        following = (index for index in self.tree.content if index > start.index)
        return [start.index, *takewhile(belongs, following)]


def _label(block: Block) -> str | None:
    if block.title:
        before_colon = block.title.partition(": ")[0]
        return before_colon if len(stems(before_colon)) > 1 and not before_colon[-1].isdigit() else block.title
    text = block.cells[0].text if block.cells else block.text
    found = _LABEL.fullmatch(text)
    opening = _CELL_LABEL.match(text) if block.cells else None
    return opening[0] if opening and (not found or len(found[1].split()) > 4) else found[1] if found else None


def _is_in_its_section(start: _Start, wanted: Wanted) -> bool:
    """As "Primary" is under "Objectives and Endpoints"."""
    return bool(start.parents) and not set(stems(wanted.title)).isdisjoint(stems(start.parents[-1]))
