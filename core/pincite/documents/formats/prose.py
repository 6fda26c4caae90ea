"""The structure that writers show by form and do not state: typed bullets, bold headings, captions."""

import re

from pincite.documents.formats.looks import as_seen
from pincite.documents.formats.pieces import Piece, Prose, Run, Table
from pincite.documents.structure.labels import label_of
from pincite.documents.structure.model import BlockKind
from pincite.text.sentences import LIST_MARKER

LONGEST_HEADING = 120
UNSTATED = 10  # the level of a heading that only looks like one: under any that is stated
_TABLE_CAPTION = re.compile(r"Table [A-Z]?\d[\d.-]*(?:$|[:.] | [A-Z–—-])", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?:[.…] ?){4}\s*\d{1,4}$")
_CONTENTS_TITLE = re.compile(r"(?:table of )?contents:?", re.IGNORECASE)


def paragraphs(kind: BlockKind, runs: list[Run], level: int = 0) -> list[Prose]:
    """A line break in the runs ends a paragraph, unless its sentence goes on."""
    runs = as_seen(runs)
    if kind in ("heading", "caption"):
        whole = Prose(kind, runs, level)
        return [whole] if whole.text else []
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\n")
        lines[-1].append(run._replace(text=first))
        lines += [[run._replace(text=text)] for text in others]
    joined: list[list[Run]] = []
    for line in lines:
        text = "".join(run.text for run in line).strip()
        if joined and text[:1].islower() and not LIST_MARKER.match(text):
            joined[-1] += [Run(" "), *line]
        elif text:
            joined.append(line)
    later = "paragraph" if kind == "item" else kind
    found = [Prose(later if place else kind, line, level) for place, line in enumerate(joined)]
    return [prose for prose in found if prose.text]


def could_be_heading(text: str) -> bool:
    is_sentence = text[-1] in ",;" or (text[-1] in ".!" and len(text.split()) > 4)
    is_named = sum(map(str.isalpha, text)) > 1 and not text[0].islower() and not re.search(r": .*\d", text)
    return is_named and not is_sentence and len(text) <= LONGEST_HEADING


def heading_level(text: str) -> int:
    """Of one that states none. Numbers tell the depth, and capitals stand above the rest."""
    label = label_of(text, is_title=True)
    if label and label.number:
        return UNSTATED + (0 if label.word else 1 + label.number.count("."))
    return UNSTATED + (1 if text.isupper() else 6)


def with_evident_structure(pieces: list[Piece]) -> list[Piece]:
    prose = [piece for piece in pieces if isinstance(piece, Prose)]
    _mark_contents(prose)
    _move_captions(pieces)
    sentences = [piece.is_bold for piece in prose if not could_be_heading(piece.text)]
    is_all_bold = 2 * sum(sentences) > len(sentences) or (len(prose) == len(pieces) and all(p.is_bold for p in prose))
    for piece in prose:
        if piece.kind not in ("paragraph", "item"):
            continue
        label = label_of(piece.text, is_title=False)
        is_bullet = label is not None and not label.number
        is_set_apart = piece.is_bold and not is_all_bold and not is_bullet and piece is not pieces[-1]
        if is_set_apart and could_be_heading(piece.text) and (not piece.level or piece.text[0].isdigit()):
            piece.kind, piece.level = "heading", heading_level(piece.text)
        elif piece.kind == "paragraph" and LIST_MARKER.match(piece.text):
            piece.kind, piece.level = "item", piece.level and piece.level + 1
    return pieces


def _mark_contents(prose: list[Prose]) -> None:
    """A price list has leaders too, but no such title."""
    title = None
    for piece in prose:
        if title and (piece.kind == "furniture" or _CONTENTS_ENTRY.search(piece.text)):
            title.kind = piece.kind = "furniture"
        else:
            title = piece if _CONTENTS_TITLE.fullmatch(piece.text) else None


def _move_captions(pieces: list[Piece]) -> None:
    """One that stands under a table which has none above is that table's."""
    for place, piece in enumerate(pieces):
        if not isinstance(piece, Table):
            continue
        before, after = pieces[max(0, place - 1)], pieces[min(place + 1, len(pieces) - 1)]
        if isinstance(before, Prose) and (before.kind == "caption" or _names_a_table(before)):
            before.kind = "caption"
        elif isinstance(after, Prose) and _names_a_table(after) and not _opens_last_table(pieces, place + 1):
            after.kind = "caption"
            pieces[place : place + 2] = after, piece


def _opens_last_table(pieces: list[Piece], place: int) -> bool:
    """Whether the caption at `place` stands above a table that has none below."""
    table, below = [*pieces[place + 1 : place + 3], None, None][:2]
    return isinstance(table, Table) and not (isinstance(below, Prose) and _names_a_table(below))


def _names_a_table(prose: Prose) -> bool:
    is_short = len(prose.text) < 3 * LONGEST_HEADING
    found = _TABLE_CAPTION.match(prose.text)
    return prose.kind in ("paragraph", "caption") and is_short and found is not None and not found[0][-1].islower()
