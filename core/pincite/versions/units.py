"""A tree as it is compared: the wording of each block, without what typesetting and numbering add."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from pincite.documents.model import CELL_SEPARATOR
from pincite.documents.structure.labels import label_of
from pincite.documents.structure.model import Block, Placed, Tree, row_text
from pincite.text.sentences import Span
from pincite.text.terms import UNSPACED

PART = r"(?:article|section|clause|rule|regulation|paragraph|chapter|part|schedule|appendix|annex|table|figure|§)"
_PART = re.compile(PART, re.IGNORECASE)
_LETTERS = rf"(?:(?!{UNSPACED.pattern})[^\W\d_])+"
# A hyphen may have come from a line's end, and "can't" is one word.
TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|{_LETTERS}(?:(?:[-‐\xad] ?|['’]){_LETTERS})*|\S")
_SAME_SIGNS = str.maketrans("‘’“”„–—−‐", '\'\'"""----', "\xad")
_ROW_NUMBER = re.compile(r"(?:#|No\.?|Nr\.?): \d+\.? \| ")


@dataclass(frozen=True)
class Unit:
    index: int  # of its block in the tree
    block: Block
    wording: list[Span]  # its text after its label; of a row, the cells without their headers
    code: str  # a character for each token, so that rapidfuzz compares words


class Coder:
    """Gives the same token the same character, in every tree that it reads."""

    def __init__(self) -> None:
        characters = map(chr, count(1))
        self._by_form: dict[str, str] = defaultdict(characters.__next__)
        self._by_token: dict[str, str] = {}

    def code(self, text: str) -> str:
        tokens = TOKEN.findall(text)
        for token in set(tokens).difference(self._by_token):
            self._by_token[token] = self._by_form[_form(token)]
        return "".join(map(self._by_token.__getitem__, tokens))

    def units(self, tree: Tree) -> list[Unit]:
        found, headers = [], set[str]()
        for index, block in _mended(tree).items():
            if block.kind != "row":
                headers.clear()
            elif block.text in headers:  # repeated on a further page
                continue
            elif not headers:
                headers.add(block.text)
            wording = _cells(block) or [(_wording_start(block), len(block.text))]
            found.append(Unit(index, block, wording, "".join(self.code(block.text[a:b]) for a, b in wording)))
        return found


def _mended(tree: Tree) -> dict[int, Block]:
    """With what a page break cut put together, and the footnotes last, since the pages decide where they stand."""
    blocks: dict[int, Block] = {}
    for index in sorted(tree.content, key=lambda index: tree[index].kind == "note"):
        block, last = tree[index], next(reversed(blocks), None)
        if last is not None and _runs_on(blocks[last], block):
            before, shift = blocks[last], len(blocks[last].text) + 1
            placed = tuple(_shifted(line, shift) for line in block.placed)
            blocks[last] = replace(before, text=f"{before.text} {block.text}", placed=before.placed + placed)
        else:
            blocks[index] = block
    return blocks


def _shifted(line: Placed, by: int) -> Placed:
    return Placed(line.start + by, line.end + by, line.page, line.box, line.first, line.last)


def _runs_on(before: Block, block: Block) -> bool:
    is_open = before.kind == "item" or (before.kind == "paragraph" and before.text[-1].isalnum())
    return is_open and block.kind == "paragraph" and block.page > before.last_page


def _form(token: str) -> str:
    plain = token.translate(_SAME_SIGNS)
    if len(plain) == 1:
        return plain
    return unicodedata.normalize("NFKC", plain).replace("-", "").replace(" ", "")


def _cells(block: Block) -> list[Span]:
    spans, end = [], -len(CELL_SEPARATOR)
    for cell in block.cells:
        end += len(CELL_SEPARATOR) + len(row_text([cell]))
        spans.append((end - len(cell.text), end))
    if block.text != row_text(block.cells):
        return []
    return spans[1:] if _ROW_NUMBER.match(block.text) else spans


def _wording_start(block: Block) -> int:
    """ "Article 4" is a label, but the figures of "Version 4" and "2.5 mg" are wording."""
    label = label_of(block.text, is_title=block.kind == "heading")
    if not label or (len(label.word) > 1 and not _PART.fullmatch(label.word)):
        return 0
    marker, wording = block.text[: label.end].strip(), block.text[label.end :].strip()
    is_quantity = marker[-1].isdigit() and wording[:1].islower()
    return 0 if is_quantity or not wording else label.end
