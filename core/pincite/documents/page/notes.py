"""Put each comment and typed note after the block that it stands on or beside."""

import math
from collections import defaultdict
from collections.abc import Mapping

from pincite.documents.model import Box, Note, Page
from pincite.documents.page.boxes import centre, shared_width
from pincite.documents.structure.model import Block, Placed

SIDEWAYS = 0.05  # a note in the margin is far from its line, yet level with it


def with_notes_placed(blocks: list[Block], pages: Mapping[int, Page]) -> list[Block]:
    noted = {number: page.notes for number, page in pages.items() if page.notes}
    if not noted:
        return blocks
    lines: dict[int, list[tuple[int, Box]]] = defaultdict(list)
    for index, block in enumerate(blocks):
        for line in block.placed if block.kind != "furniture" else ():
            lines[line.page].append((index, line.box))
    after: dict[int, list[Block]] = defaultdict(list)
    for page, notes in noted.items():
        before_page = max((index for index, block in enumerate(blocks) if block.page < page), default=-1)
        for note in notes:
            index = min(lines[page], key=lambda line: _distance(note, line[1]))[0] if lines[page] else before_page
            after[index].append(Block("note", note.text, (Placed(0, len(note.text), page, note.box),)))
    return after[-1] + [one for index, block in enumerate(blocks) for one in (block, *after[index])]


def _distance(note: Note, line: Box) -> float:
    return math.hypot(centre(note.box)[1] - centre(line)[1], SIDEWAYS * min(0, shared_width(note.box, line)))
