"""Find headings from bookmarks, numbering and type, and keep the path of those above a paragraph."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from pincite.documents.model import REDACTED, Bookmark
from pincite.documents.rows import Row
from pincite.documents.structure.labels import follows, is_within, label_of
from pincite.text.sentences import LIST_MARKER

MAX_LENGTH = 160
DISPLAY = 1.8  # times the body's size; a numbered line so large is a heading, even with a full stop
_NUMBERED = re.compile(r"((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*)\.? +(?=[^\W\d_a-z]|[\"“‘])")
_DIVISION = re.compile(
    r"(?:appendix|annex|attachment|chapter|part|schedule|exhibit|article) +[A-Z\d]+\b", re.IGNORECASE
)
_HAS_WORD = re.compile(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}")
_NO_HEADING = re.compile(r"[\[•]|[A-Za-z ]+: .*\d{3}")  # a note, an item, or a form's "Number: 1234"
_CAPTION = re.compile(r"(?:table|figure|fig\.|illustration|box) +(?:[A-Z]?\d|[A-Z]\b)", re.IGNORECASE)


@dataclass
class Heading:
    text: str
    size: float
    number: tuple[str, ...]
    bookmark_level: int | None
    is_enclosed: bool = False  # it stands between two numbered headings of one series

    @property
    def is_caption(self) -> bool:
        return bool(_CAPTION.match(self.text))

    @property
    def is_formal(self) -> bool:
        return bool(self.number or self.bookmark_level or _DIVISION.match(self.text)) and not self.is_caption

    def continues(self, before: Heading) -> bool:
        """Whether its number is the first within that of `before`, or the next at any depth."""
        own, earlier = ".".join(self.number), ".".join(before.number)
        cut = ".".join(before.number[: len(self.number)])
        return follows(cut, own) or (is_within(own, earlier) and self.number[-1] == "1")

    def contains(self, other: Heading) -> bool:
        if other.is_caption:
            return True
        if self.number and other.number:
            return is_within(".".join(other.number), ".".join(self.number))
        if other.is_enclosed and self.number and not other.is_formal:
            return True
        if self.is_enclosed and other.number and not self.is_formal:
            return False
        if self.bookmark_level and other.bookmark_level:
            return self.bookmark_level < other.bookmark_level
        if _DIVISION.match(other.text) or (other.number and not self.is_formal and len(other.number) == 1):
            return False
        if abs(self.size - other.size) > 0.6:
            return self.size > other.size
        if self.is_formal != other.is_formal:
            return self.is_formal
        return self.text.isupper() and not other.text.isupper()


class HeadingFinder:
    def __init__(self, rows: list[Row], bookmarks: list[Bookmark]) -> None:
        sizes: Counter[float] = Counter()
        for row in rows:
            sizes[row.size] += len(row.text)
        self._body_size = sizes.most_common(1)[0][0] if sizes else 0.0
        self._bold_stands_out = sum(len(row.text) for row in rows if row.bold) < 0.5 * sizes.total()
        self._bookmarks: dict[int, dict[str, int]] = defaultdict(dict)
        for bookmark in bookmarks:
            self._bookmarks[bookmark.page][_letters(bookmark.title)] = bookmark.level

    def stands_out(self, row: Row) -> bool:
        bold = row.bold and self._bold_stands_out and row.size >= 0.8 * self._body_size
        is_large = row.size >= 1.14 * self._body_size
        is_named = row.role in ("section-header", "title") or self._bookmark_level(row.text, row.page) is not None
        return bold or is_large or is_named

    def is_small(self, row: Row) -> bool:
        return row.size < 0.88 * self._body_size

    def is_plain_title(self, row: Row, following: Row) -> bool:
        return (
            following.text[0].isupper()
            and not self.stands_out(row)
            and _is_plain_heading(row.text, _NUMBERED.match(row.text))
        )

    def is_title_under_label(self, row: Row, above: list[Row]) -> bool:
        """As "Leadership" is under a line with nothing but "Chapter 2"."""
        label = above[0]
        if len(above) > 1 or label.page != row.page or not _DIVISION.fullmatch(label.text.rstrip(".:")):
            return False
        is_title = self.stands_out(row) and not row.has_cells and label_of(row.text, is_title=True) is None
        return is_title and self.stands_out(label) and row.size >= label.size and not row.text.endswith(".")

    def heading(self, text: str, rows: list[Row], above_table: bool) -> Heading | None:
        """The heading that a paragraph is, if it is one."""
        first = rows[0]
        if above_table and _CAPTION.match(text) and len(text) < 2 * MAX_LENGTH:
            return Heading(text, first.size, (), None)
        if (
            len(text) > MAX_LENGTH
            or len(rows) > 4
            or not _HAS_WORD.search(text)
            or REDACTED in text[:15]
            or _NO_HEADING.match(text)
        ):
            return None
        numbered = _NUMBERED.match(text)
        level = self._bookmark_level(text, first.page)
        is_displayed = text[0].isdigit() and first.size >= DISPLAY * self._body_size
        is_sentence = text[-1] in ".,;" and len(text.split()) > 6 and not is_displayed
        if self.stands_out(first):
            table_header = first.has_cells and not _CAPTION.match(text) and not _DIVISION.match(text)
            found = not (is_sentence or table_header or text[0].islower()) or level is not None
        else:
            found = len(rows) == 1 and not first.has_cells and _is_plain_heading(text, numbered)
        if not found:
            return None
        if level is not None:  # a subheading may repeat the title, and is not that bookmark
            del self._bookmarks[first.page][_letters(text)]
        number = tuple(numbered[1].split(".")) if numbered else ()
        return Heading(text, first.size, number, level)

    def _bookmark_level(self, text: str, page: int) -> int | None:
        titles = self._bookmarks.get(page)
        if not titles or len(text) > MAX_LENGTH or text[0].islower() or text[-1] == ".":
            return None
        return titles.get(_letters(text))


class HeadingPath:
    def __init__(self) -> None:
        self._open: list[Heading] = []

    @property
    def caption(self) -> Heading | None:
        """The caption of the table or figure that is being read."""
        return self._open[-1] if self._open and self._open[-1].is_caption else None

    def leave_caption(self) -> None:
        if self.caption:
            self._open.pop()

    def enter(self, heading: Heading) -> None:
        self.leave_caption()
        while self._open and not self._open[-1].contains(heading):
            self._open.pop()
        self._open.append(heading)

    @property
    def depth(self) -> int:
        return len(self._open)


def _is_plain_heading(text: str, numbered: re.Match[str] | None) -> bool:
    """In body type, only a short numbered line in capitals, or a subsection in title case, is a heading."""
    if not numbered or text[-1] in ".,;:" or len(text) > 70:
        return False
    title = text[numbered.end() :]
    long_words = [word for word in title.split() if len(word) > 3]
    title_case = bool(long_words) and all(word[0].isupper() for word in long_words)
    return title_case and ("." in numbered[1] or title.isupper())


@lru_cache(maxsize=16)  # each row is looked up several times
def _letters(text: str) -> str:
    marker = LIST_MARKER.match(text)
    return re.sub(r"[\W\d_]", "", text[marker.end() if marker else 0 :]).lower()
