"""From a tree to its edition. Only its opening, its ending and its running headers are read for what it states."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from pincite.documents.edition import names, stated
from pincite.documents.edition.model import Edition
from pincite.documents.edition.sketch import sketch_of
from pincite.documents.structure.model import Block, Tree
from pincite.text.sentences import sentences
from pincite.text.terms import WORD, is_code, terms

OPENING, ENDING, HEADERS, PREAMBLE = 2000, 600, 400, 600  # characters
SUBTITLE = 2  # blocks
SHORT = 3000  # terms; a longer "Amendment 2" is the whole text, amended
_AMENDMENT = re.compile(
    r"\b(?:amendment|addendum|variation|corrigendum|errat(?:um|a)|rider|supplement to|^changes? to|"
    r"notice of (?:\w+ )?(?:changes?|increase))\b",
    re.IGNORECASE,
)
_AMENDS = re.compile(r"\b(?:amends|varies|modifies|(?:is|are) (?:hereby )?(?:amended|varied|modified) as)\b", re.I)
_VERSION_WORD = re.compile(r"\b(?:ver(?:sion)?|rev(?:ision)?|edition|issue|amendment|addendum|variation)\b", re.I)
_RECORD = re.compile(
    r"\b(?:report|results|earnings|minutes|agenda|meeting|invoice|receipt|bill|statement|payslip|newsletter|bulletin|"
    r"log|accounts|budget|forecast|review|audit|inspection|survey|certificate|order|quote|quotation|return)s?\b"
    r"(?! (?:policy|procedure|rules|guide))",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"\b(?:agreement|lease|tenancy|contract|licen[cs]e|deed|offer|letter|schedule|plan|form|will|loan|mortgage|"
    r"insurance|membership card|prescription)\b",
    re.IGNORECASE,
)
_RULES = re.compile(
    r"\b(?:shall|must|may|policy|lease|agreement|contract|rules|regulations|terms|handbook|manual|guide(?:lines?)?|"
    r"protocol|procedure|specification|instructions|tariff|price list|fees|version|edition|effect(?:ive)?|revised)\b",
    re.IGNORECASE,
)


def read_edition(title: str, tree: Tree, passage_terms: Sequence[Sequence[str]]) -> Edition:
    content = [tree[index] for index in tree.content]
    opening = _first(content, OPENING)
    title = title or (opening[0].text[: stated.LINE] if opening else "")
    headers = _first((block for block in tree.blocks if block.kind == "furniture" and block.page <= 2), HEADERS)
    front, preamble = [title, *_sentences([*opening, *headers])], _sentences(_first(content, PREAMBLE))
    prose = _sentences(block for block in opening if block.kind != "heading")
    ending = _sentences(block for block in _first(reversed(content), ENDING) if block.kind != "heading")
    signatures = [text for text in ending if len(text) <= stated.LINE]
    parties = names.parties_in([*prose, *signatures])
    dated = stated.own_date(title, front)
    is_short = sum(map(len, passage_terms)) <= SHORT
    is_amendment = is_short and (_AMENDMENT.search(title) or _AMENDS.search(" ".join(preamble)))
    return Edition(
        sketch=sketch_of(term for found in passage_terms for term in found),
        title=names.title_terms(title),
        subtitle=names.subtitle_terms(_under_title(opening)),
        parties=parties,
        names=parties | names.names_in([*prose, *signatures]),
        period=_period(title, preamble[:3]),
        numbers=stated.own_numbers([title, *_sentences(filter(_may_state_version, [*opening, *headers]))]),
        dated=dated.first if dated else None,
        dated_until=dated.last if dated else None,
        dated_as=dated.text if dated else "",
        replaces=any(map(stated.REPLACES.search, [title, *preamble])),
        is_draft=any("draft" in terms(text) for text in front if len(text) <= stated.LINE),
        is_record=bool(_RECORD.search(title)),
        is_personal=bool(_PERSONAL.search(title)),
        sets_rules=any(map(_RULES.search, front)),
        amends=frozenset(terms(" ".join([title, *preamble])) if is_amendment else ()),
    )


def _may_state_version(block: Block) -> bool:
    """In a table, "V4" may be a van or a valve, so the row has to use the word."""
    return not block.cells or bool(_VERSION_WORD.search(block.text))


def _period(title: str, first_lines: Sequence[str]) -> frozenset[str]:
    """The month in "Travel Policy, March 2024" tells its version, and a lease is renewed for another twelve months."""
    lines = [title, *first_lines]
    quarters = frozenset(stated.quarters_in(" ".join(lines)))
    if _RULES.search(title) and not _RECORD.search(title):
        return quarters
    return quarters | names.MONTHS.intersection(terms(title)) | stated.ends_of_periods(lines)


def _under_title(opening: Sequence[Block]) -> Iterator[str]:
    """The short lines before the first sentence or section."""
    for block, following in pairwise(opening[1 : 2 + SUBTITLE]):
        names_a_model = any(map(is_code, WORD.findall(block.text)))
        opens_section = block.kind == "heading" and not names_a_model and (block.number or following.text.endswith("."))
        if len(block.text) > stated.LINE or block.text.endswith(".") or block.cells or opens_section:
            return
        yield block.text


def _first(blocks: Iterable[Block], characters: int) -> list[Block]:
    taken = []
    for block in blocks:
        taken.append(block)
        characters -= len(block.text)
        if characters <= 0:
            break
    return taken


def _sentences(blocks: Iterable[Block]) -> list[str]:
    """Lines that the reading left apart are put together again, since a date may run over both."""
    text = ""
    for block in blocks:
        runs_on = block.kind == "paragraph" and stated.YEAR.match(block.text) and text[-1:].isalpha()
        text += (" " if runs_on else "\n") + block.text[:OPENING]
    return sentences(text)
