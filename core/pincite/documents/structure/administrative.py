"""Contents, boilerplate and old wording. They match many questions and answer none."""

import re
from collections.abc import Iterator

from pincite.documents.structure.model import Block

FRONT_PAGES = 4  # further in, a clause about confidentiality is the document's own subject
LONGEST_WORDING = 40  # blocks
FEWEST_ENTRIES, LONGEST_ENTRY = 6, 160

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
    r"[\W_]*_{5,}[\W_]*$|^[\W_]+$|^I (?:have read|agree to conduct)\b.{0,80}\b(?:protocol|study)\b",
    re.IGNORECASE,
)


def set_aside(blocks: list[Block]) -> None:
    """Makes furniture of them."""
    for block in _superseded([block for block in blocks if block.kind != "furniture"]):
        block.kind = "furniture"
    for block in _contents([block for block in blocks if block.kind != "furniture"]):
        block.kind = "furniture"
    content = [block for block in blocks if block.kind != "furniture"]
    notices = [block for block in content if _is_boilerplate(block)]
    if len(notices) < len(content):  # where a notice is all that a document holds, it is the document
        for block in notices:
            block.kind = "furniture"


def _contents(blocks: list[Block]) -> Iterator[Block]:
    """A run of numbered titles that each return as a heading lists the contents, even without page numbers."""
    latest = {_opening(block): place for place, block in enumerate(blocks) if block.title}
    run: list[tuple[Block, bool]] = []
    for place, block in enumerate(blocks):
        is_entry = block.text[0].isdigit() and latest.get(_opening(block), 0) > place
        if is_entry or (run and run[-1][1] and block.text[0].isdigit() and len(block.text) < LONGEST_ENTRY):
            run.append((block, is_entry))
            continue
        if sum(is_listed for _, is_listed in run) >= FEWEST_ENTRIES and all(
            len(b.text) < LONGEST_ENTRY for b, _ in run
        ):
            yield from (entry for entry, is_listed in run if is_listed or entry is not run[-1][0])
        run = []


def _opening(block: Block) -> str:
    return "".join(filter(str.isalnum, block.text[:40].lower()))[:16]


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


def _is_boilerplate(block: Block) -> bool:
    return bool(_SIGNING.search(block.text) or (block.page <= FRONT_PAGES and _NOTICE.search(block.text)))
