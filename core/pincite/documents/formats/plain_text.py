"""Plain text states no structure, so it is taken from the form of the lines."""

import re
from collections.abc import Iterator
from itertools import groupby

from pincite.documents.formats.grids import Cell, table_of
from pincite.documents.formats.pieces import PageBreak, Piece, Prose, plain, tidy
from pincite.documents.formats.prose import could_be_heading, heading_level
from pincite.documents.structure.labels import label_of
from pincite.text.sentences import LIST_MARKER

NARROWEST = 50  # characters; nobody wraps text at less
SHORT_HEADING = 60
_RULE = re.compile(r"\s*[-=~*_+|:][-=~*_+|: ]{2,}")
_HASHED = re.compile(r"(#{1,6}) +(\S.*)")
_GAP = re.compile(r" *\t *| {2,}| *\| *")


def text_pieces(text: str) -> list[Piece]:
    pieces: list[Piece] = []
    for page in text.split("\f"):
        lines = [line.rstrip() for line in page.split("\n")]
        stanzas = [list(stanza) for has_text, stanza in groupby(lines, key=lambda line: bool(tidy(line))) if has_text]
        for before, stanza, after in zip([[""], *stanzas], stanzas, [*stanzas[1:], [""]], strict=False):
            pieces += _table(stanza) or _stanza(stanza, tidy(before[0]), tidy(after[0]))
        pieces.append(PageBreak())
    return pieces[:-1]


def _table(lines: list[str]) -> list[Piece]:
    """Lines that all fall into the same columns, by tabs, bars or wide gaps."""
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    if len(lines) < 3 or any(LIST_MARKER.match(line.lstrip()) or re.search(r"[a-z][.?!]  \w", line) for line in lines):
        return []
    rows = [_GAP.split(line.strip(" |")) for line in lines]
    if len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return []
    return table_of([[Cell(tidy(text)) for text in row] for row in rows])


def _stanza(lines: list[str], before: str, after: str) -> Iterator[Prose]:
    """Lines with no empty one between them. `before` and `after` open the stanzas around."""
    width = max(NARROWEST, *map(len, lines))
    joined: list[list[str]] = []
    for line in lines:
        if joined and _runs_on(joined[-1][-1], line, width):
            joined[-1].append(line)
        else:
            joined.append([line])
    texts = [tidy(" ".join(paragraph)) for paragraph in joined]
    for place, text in enumerate(texts):
        following = texts[place + 1] if place + 1 < len(texts) else ""
        if hashed := _HASHED.fullmatch(text):
            yield plain("heading", hashed[2], len(hashed[1]))
        elif _RULE.fullmatch(text):
            continue
        elif _RULE.fullmatch(following) and len(joined[place]) == 1 and could_be_heading(text):
            yield plain("heading", text, 1 if following[0] == "=" else 2)
        elif place == 0 and _is_heading(text, before, following or after, is_alone=not following):
            yield plain("heading", text, heading_level(text))
        else:
            yield plain("paragraph", text)


def _runs_on(before: str, line: str, width: int) -> bool:
    """Whether `before` ended only because the next word did not fit."""
    text = line.lstrip()
    if not text or _RULE.fullmatch(line) or _RULE.fullmatch(before) or _HASHED.match(before) or _HASHED.match(line):
        return False
    is_finished = before[-1] in ".!?:;"
    is_full = len(before) + 1 + len(text.split(maxsplit=1)[0]) > 0.9 * width
    if marker := LIST_MARKER.match(text):  # "…rose to\n2.5 mg" only looks like an item
        return is_full and not is_finished and bool(re.match(r"\d+\.\d+ [a-z%]", text[: marker.end() + 1]))
    is_entry = text[0].isdigit() and before.lstrip()[:1].isdigit() and not LIST_MARKER.match(before.lstrip())
    is_field = bool(re.match(r"[A-Z][\w ]{0,25}: ", text))
    is_wrapped = is_full and width <= 132 and not (is_entry or is_field)
    return is_wrapped or (text[0].islower() and not is_finished)


def _is_heading(text: str, before: str, after: str, is_alone: bool) -> bool:
    if not after or len(text) > SHORT_HEADING or not could_be_heading(text.rstrip(".") or text):
        return False
    label = label_of(text, is_title=True)
    is_title = all(word[0].isupper() for word in text.split() if len(word) > 4)
    if label is None:
        is_name = text.isupper() or (is_alone and text[-1] != ":" and (is_title or len(text.split()) <= 4))
        return is_name and text[-1] not in ".!" and ": " not in text
    goes_on = bool(LIST_MARKER.match(after)) and not after.startswith((f"{label.number}.", "(", "-", "*", "•"))
    is_last_item = bool(LIST_MARKER.match(before)) and len(before) <= SHORT_HEADING and not is_title
    return bool(label.number) and not goes_on and not is_last_item and (is_title or (is_alone and text[-1] != "."))
