"""Join rows into paragraphs, list items and headings, remembering where each line's text went."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pincite.documents.rows import Row
from pincite.documents.structure.headings import Heading, HeadingFinder
from pincite.documents.structure.labels import follows, label_of
from pincite.documents.structure.model import Placed
from pincite.text.sentences import LIST_MARKER
from pincite.text.terms import SHOWN_WORD, UNSPACED

MUCH_LARGER = 1.15
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_WORD_START = re.compile(r"[a-z][^\W\d_]*")
_FINISHED = re.compile(r"""[.!?:;。！？]["'”’)\]]*$""")


@dataclass
class Paragraph:
    rows: list[Row] = field(default_factory=list)
    text: str = ""
    heading: Heading | None = None
    placed: list[Placed] = field(default_factory=list)
    is_footnote: bool = False

    def add(self, row: Row, vocabulary: set[str]) -> None:
        self.rows.append(row)
        for place, line in enumerate(row.lines):
            label = row.labels.get(place)
            self.text = _ready_for(line.text, self.text, vocabulary) if label is None else self.text + label
            self.placed.append(Placed(len(self.text), len(self.text) + len(line.text), line.page, line.shown))
            self.text += line.text

    @property
    def is_prose(self) -> bool:
        """Sentences in long lines, unlike the cells of a table."""
        first = self.rows[0]
        return len(first.text) > 60 and not first.has_cells and "." in self.text[-25:]

    @property
    def is_table_row(self) -> bool:
        return bool(self.rows[0].labels)

    @property
    def marker(self) -> str | None:
        found = LIST_MARKER.match(self.text)
        return found[0].strip() if found and not self.heading else None


def join_paragraphs(rows: list[Row], headings: HeadingFinder, vocabulary: set[str]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for row in rows:
        if not paragraphs or _starts_paragraph(row, paragraphs[-1], headings):
            paragraphs.append(Paragraph())
        paragraphs[-1].add(row, vocabulary)
    for paragraph, following in pairwise([*paragraphs, None]):
        if paragraph and not paragraph.is_table_row:
            above_table = bool(following and following.is_table_row)
            paragraph.heading = headings.heading(paragraph.text, paragraph.rows, above_table)
    _follow_numbering(paragraphs)
    return paragraphs


def _follow_numbering(paragraphs: list[Paragraph]) -> None:
    """Numbers overrule type. An item in bold is still an item, and a section lasts until the next in its series."""
    last_item, between = "", list[Heading]()
    last_section: Heading | None = None
    for paragraph in paragraphs:
        heading = paragraph.heading
        label = label_of(paragraph.text, is_title=heading is not None)
        number = label.number if label and not label.word else ""
        if heading and not heading.number and last_section and "." in number:  # as in "3.6 zlib" and "3.7 /etc"
            own = tuple(number.split("."))
            heading.number = own if replace(heading, number=own).continues(last_section) else ()
        if heading is None:
            last_item = number if paragraph.text.startswith(f"{number}. ") else last_item
        elif not heading.number:
            between.append(heading)
        elif follows(last_item, number) and not (last_section and follows(last_section.number[0], number)):
            paragraph.heading, last_item = None, number
        else:
            for inner in between:
                inner.is_enclosed = last_section is not None and heading.continues(last_section)
            last_item, last_section, between = "", heading, []


def _starts_paragraph(row: Row, paragraph: Paragraph, headings: HeadingFinder) -> bool:
    before = paragraph.rows[-1]
    if row.labels or before.labels:
        return True
    if LIST_MARKER.fullmatch(paragraph.text) or headings.is_title_under_label(row, paragraph.rows):
        return False
    if before.bold and not row.bold and before.size > MUCH_LARGER * row.size and len(before.text) > 3:
        return True  # the text under a heading may open with a name in lower case
    finished = bool(_FINISHED.search(before.text))
    gap = (row.top - before.bottom) / max(1.0, row.size)
    widest = max(row.right, *(other.right for other in paragraph.rows[-3:]))
    # The next word would have fitted, so the line was ended on purpose.
    ended_early = before.right + (len(SHOWN_WORD.findall(row.text[:40])[0]) + 3) * 0.55 * row.size < widest
    runs_on = not finished and (row.text[0].islower() or not ended_early)

    if marker := LIST_MARKER.match(row.text):
        # "…as Section\n5.2 explains" and "…rose to\n2.5 mg" only look like items.
        if not finished and marker[0].strip()[-1].isdigit() and row.text[marker.end() :][:1].islower():
            return False
        wrapped = runs_on and row.text[0].isdigit() and len(row.lines) == 1 and gap < 0.5
        if not wrapped or paragraph.marker or headings.stands_out(before) or row.bold:
            return not (wrapped and row.text[marker.end() :][:1].islower())
    if _opens_with_label(row, before, finished, headings):
        return True
    if row.page != before.page or gap < -1.5:  # a new page or column
        return finished or not (row.text[0].islower() or UNSPACED.match(row.text)) or row.has_cells
    if headings.stands_out(row) != headings.stands_out(before) or abs(row.size - before.size) > 1.5:
        return finished or not row.text[0].islower() or gap > 1
    if headings.stands_out(row) and not row.text[0].islower() and _is_apart(row, paragraph, gap):
        return True
    if row.has_cells or gap > 1.1 or (len(paragraph.rows) == 1 and headings.is_plain_title(before, row)):
        return True
    if runs_on:
        return gap > 0.9 or (before.has_cells and not row.text[0].islower())
    return row.block != before.block or ended_early


def _opens_with_label(row: Row, before: Row, finished: bool, headings: HeadingFinder) -> bool:
    """As "Note 3:" does after a full stop, and "7 Interactions" under another heading."""
    label = label_of(row.text, is_title=True)
    if label is None or label.number.isalpha():
        return False
    if label.word:
        return finished and row.text[label.end : label.end + 1] == ":"
    return headings.stands_out(row) and headings.stands_out(before) and row.text[label.end :][:3].isupper()


def _is_apart(row: Row, paragraph: Paragraph, gap: float) -> bool:
    """Whether it is a subheading straight under a numbered heading, and not that heading's second line."""
    first = paragraph.rows[0]
    label = label_of(first.text, is_title=True)
    changes_case = paragraph.text.isupper() and not row.text.isupper()
    return label is not None and (changes_case or (gap > 0.45 and row.left < first.left + first.size))


def _ready_for(line: str, text: str, vocabulary: set[str]) -> str:
    """`text` with what must stand between it and the next line."""
    if not text or (not text[-1].isascii() and UNSPACED.match(text[-1]) and UNSPACED.match(line)):
        return text
    if not text.endswith("-") or text.endswith(" -") or len(text) == 1:
        return text + " "
    head, tail = _BROKEN_WORD.search(text[-40:]), _WORD_START.match(line)
    if not head or not tail:
        return text
    # The document's own words tell "treat-ment" from "low-dose".
    whole = (head[1] + tail[0]).lower()
    is_compound = whole not in vocabulary and (head[1].lower() in vocabulary or tail[0] in vocabulary)
    return text if is_compound else text[:-1]
