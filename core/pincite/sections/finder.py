"""Find a section by its heading, and cut it out from its first paragraph to its last."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from pincite.documents.model import HEADING_SEPARATOR, Passage
from pincite.sections.headings import is_out_of_place, pattern_rank
from pincite.sections.templates import Template, Wanted

_SYNOPSIS = re.compile(r"synopsis|protocol summary|trial summary|highlights", re.IGNORECASE)
_AFTERWORD = re.compile(r"amendment|\bchanges\b|appendix|attachment|country.specific|^[\d. ]*section \d", re.IGNORECASE)
# A heading in body type: a short line of its own, or the label of "Primary endpoint: Weight at week 12".
_LABEL = re.compile(r"([A-Z\d][^:]{2,70}?)(?::.*|(?<![.,;]))")
_NEXT_IN_SERIES = re.compile(r"(?:(?:key|other) )?(?:secondary|tertiary|exploratory|safety|other)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Paragraph:
    passage_id: int
    number: int  # within its passage
    text: str
    path: tuple[str, ...]

    @property
    def depth(self) -> int | None:
        """Its place in the path, if it is a heading."""
        return self.path.index(self.text) if self.text in self.path else None


class Outline:
    def __init__(self, passages: dict[int, Passage], template: Template) -> None:
        self._passages, self._template = passages, template
        self._paragraphs = [
            _Paragraph(passage_id, number, text, tuple(filter(None, passage.heading.split(HEADING_SEPARATOR))))
            for passage_id, passage in passages.items()
            for number, text in enumerate(passage.text.split("\n"))
        ]

    def section(self, wanted: Wanted) -> dict[int, Passage]:
        """The section's part of each passage; empty if no heading fits."""
        _, found = min(self._choices(wanted), key=lambda choice: choice[0], default=(0, []))
        parts = {}
        for passage_id, group in groupby(found, key=lambda paragraph: paragraph.passage_id):
            numbers = [paragraph.number for paragraph in group]
            parts[passage_id] = self._passages[passage_id].paragraphs(numbers[0], numbers[-1])
        return parts

    def _choices(self, wanted: Wanted) -> Iterator[tuple[float, list[_Paragraph]]]:
        """Each place that fits, with a cost: the body beats the synopsis, and both beat an amendment."""
        for index, paragraph in enumerate(self._paragraphs):
            depth, label = paragraph.depth, _label(paragraph)
            parents = paragraph.path[:depth]
            if label is None or (rank := pattern_rank(wanted, label, parents)) is None:
                continue
            rest = self._paragraphs[index + 1 :]
            found = [
                paragraph,
                *(self._under_label(paragraph, rest) if depth is None else _under(paragraph, rest, wanted)),
            ]
            if (
                sum(len(one.text) for one in found if one.depth is None) - (len(label) if depth is None else 0)
                < wanted.min_characters
            ):
                continue
            place = " ".join([*parents, label])
            yield (
                rank / len(wanted.headings or [0]) * 3
                + 3.2 * (depth is None and not _is_formal_label(paragraph))
                + 0.6 * (depth is None or not label[0].isdigit())
                + 3.5 * bool(_SYNOPSIS.search(place))
                + 2.5 * is_out_of_place(wanted, parents)
                + 6.0 * any(map(_AFTERWORD.search, [*parents, label]))
                + index / len(self._paragraphs),
                found,
            )

    def _under_label(self, start: _Paragraph, rest: Sequence[_Paragraph]) -> Iterator[_Paragraph]:
        def belongs(paragraph: _Paragraph) -> bool:
            label = _label(paragraph)
            opens_another = label is not None and (
                bool(_NEXT_IN_SERIES.match(label) and len(label.split()) <= 4)
                or any(pattern_rank(other, label, paragraph.path) is not None for other in self._template.sections)
            )
            return paragraph.path == start.path and paragraph.depth is None and not opens_another

        return takewhile(belongs, rest)


def _under(heading: _Paragraph, rest: Sequence[_Paragraph], wanted: Wanted) -> Iterator[_Paragraph]:
    path = heading.path[: (heading.depth or 0) + 1]
    if wanted.own_text_only:
        return takewhile(lambda paragraph: paragraph.path == path, rest)
    return takewhile(lambda paragraph: paragraph.path[: len(path)] == path, rest)


def _label(paragraph: _Paragraph) -> str | None:
    if paragraph.depth is not None:
        return paragraph.text
    found = _LABEL.fullmatch(paragraph.text)
    return found[1] if found else None


def _is_formal_label(paragraph: _Paragraph) -> bool:
    """A whole line with few words, unlike a table's cell or a sentence with a colon."""
    return len(paragraph.text.split()) <= 5 and len(paragraph.path) > 0 and "objective" in paragraph.path[-1].lower()
