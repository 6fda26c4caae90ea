"""Contents, boilerplate and old wording. They match many questions and answer none."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pincite.documents.structure.labels import label_of
from pincite.documents.structure.model import Block

FRONT_PAGES = 4
LONGEST_WORDING = 40  # blocks
FEWEST_ENTRIES, MOST_BETWEEN = 6, 4
LONGEST_ENTRY = 160  # characters

_OLD_WORDING = re.compile(
    r"(?:replace|(?:previous|former)ly reads?|(?:old|original|previous|initial) (?:text|wording)|changed? from):",
    re.IGNORECASE,
)
_NEW_WORDING = re.compile(
    r"(?:with|to|now reads?|(?:new|revised|amended) (?:or new )?(?:text|wording)|changed? to):", re.IGNORECASE
)
_NOTICE = re.compile(
    r"^(?=.*\b(?:this (?:document|protocol|material)|contained herein))"
    r"(?=.*\b(?:confidential|proprietary|property of))"
    r"(?=.*\b(?:not (?:to )?be|without|only)\b)(?=.*\b(?:disclos|reproduc|publish|cop(?:y|ied)|divulg))",
    re.IGNORECASE,
)
_SIGNING = re.compile(
    r"^(?:[\W_]*(?:signature|signed|date|print(?:ed)? name|name|title|of|investigator['’]?s?|principal)\b)+"
    r"(?=[\W_]*+$).*_{5}|^[\W_]+$|^I (?:have read|agree to conduct)\b.{0,80}\b(?:protocol|study)\b",
    re.IGNORECASE,
)


def set_aside(blocks: list[Block]) -> None:
    """Makes furniture of them."""
    for block in _superseded([block for block in blocks if block.kind != "furniture"]):
        block.kind = "furniture"
    for block in _contents([block for block in blocks if block.kind != "furniture"]):
        block.kind = "furniture"
    content = [block for block in blocks if block.kind != "furniture"]
    notices = [block for block in content if _is_for_signing(block)]
    notices += [block for block in takewhile(_is_in_front, content) if _NOTICE.search(block.text)]
    if len(set(map(id, notices))) < len(content):  # where a notice is all that a document holds, it is the document
        for block in notices:
            block.kind = "furniture"


def _contents(blocks: list[Block]) -> Iterator[Block]:
    """A run of numbered titles that each return as a heading lists the contents, even without page numbers."""
    latest = {_key(block.title): place for place, block in enumerate(blocks) if block.title}
    entries = [
        place
        for place, block in enumerate(blocks)
        if block.text[0].isdigit() and len(block.text) < LONGEST_ENTRY and latest.get(_key(block.text), 0) > place
    ]
    runs: list[list[int]] = []
    for place in entries:
        between = blocks[runs[-1][-1] + 1 : place] if runs else []
        if not runs or len(between) > MOST_BETWEEN or not all(map(_is_bare_title, between)):
            runs.append([])
        runs[-1].append(place)
    for run in runs:
        if len(run) >= FEWEST_ENTRIES and len(run) > (run[-1] - run[0]) / 2:
            yield from blocks[run[0] : run[-1] + 1]


def _is_bare_title(block: Block) -> bool:
    is_title = block.kind == "heading" or block.text.isupper() or block.text[0].isdigit()
    return is_title and block.kind != "row" and len(block.text) < LONGEST_ENTRY


def _key(title: str) -> str:
    """An entry may end in a page number, or be cut short by its line."""
    return "".join(filter(str.isalnum, title.rstrip("0123456789 ")[:60].lower()))[:20]


def _superseded(blocks: list[Block]) -> list[Block]:
    """An amendment quotes the old wording before the new. Only the new may answer."""
    found, old_from = list[Block](), None
    for index, block in enumerate(blocks):
        if _NEW_WORDING.match(block.text):
            if old_from is not None and index - old_from <= LONGEST_WORDING:
                found += blocks[old_from:index]
            old_from = None
        elif _OLD_WORDING.fullmatch(block.text):
            old_from = index
    return found


def _is_in_front(block: Block) -> bool:
    """Further in, a clause about confidentiality is the document's own subject."""
    label = label_of(block.text, is_title=block.kind == "heading")
    return block.page <= FRONT_PAGES and not (label and label.is_of_clause)


def _is_for_signing(block: Block) -> bool:
    if block.cells and not any(map(str.isalnum, block.text)):  # a row of units, such as "€ | %"
        return False
    return bool(_SIGNING.search(block.text))
