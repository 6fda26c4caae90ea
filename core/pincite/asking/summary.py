"""A summary follows the outline: what the document is, and then a line from each main section."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest

from pincite.answers.caveats import counted
from pincite.answers.evidence import numbered
from pincite.answers.verbatim import excerpt
from pincite.asking.merging import merged, under
from pincite.documents.structure.model import ROOT, Tree
from pincite.encoders.catalog import EMBEDDERS
from pincite.question.context import Context
from pincite.search.candidates import Candidate
from pincite.store.answer import Answer, Sentence
from pincite.store.document import Document
from pincite.text.sentences import sentences

MOST_SECTIONS, FEWEST_SECTIONS = 24, 3
MOST_DOCUMENTS = 10
TRIED = 10  # sentences of a section
SENTENCE = range(40, 420)  # characters
LATER = 0.03  # what each place further down costs a sentence, beside its cosine
_IS_STATEMENT = re.compile(r"[^\W_a-z](?>.*? [^\W\dA-Z_]+\b){4}.*\.|.*[。।]")
_LEANS = re.compile(r"\b(?:this|these|that|such|it|they|he|she|however|also)\b", re.IGNORECASE)  # on the one before

Line = tuple[int, str]  # a block, and a sentence of it


def summary(question: str, documents: Sequence[Document], context: Context) -> Answer:
    if len(documents) == 1:
        return outline(question, documents[0], context.tree(documents[0]).content, context)
    shown = documents[:MOST_DOCUMENTS]
    openings = [outline(question, document, context.tree(document).content, context, sections=0) for document in shown]
    answer = merged(question, [under(f"{one.document}:", one) for one in openings])
    note = f"This is the opening of {len(shown)} of {len(documents)} documents. Name one to get its outline."
    return replace(answer, notes=(note,), read_as="a summary of each document")


def outline(
    question: str, document: Document, blocks: Sequence[int], context: Context, sections: int = MOST_SECTIONS
) -> Answer:
    tree = context.tree(document)
    if not blocks:
        return Answer(question, "refusal", (Sentence(f"No text of {document.name} has been read yet."),))
    opening, parts = _divided(tree, blocks)
    said, found = list[Sentence](), list[Candidate]()

    def add(title: str, lines: Sequence[Line]) -> None:
        said.append(Sentence(title, starts_line=True, is_label=True))
        for block, text in lines:
            passages = excerpt(document, tree, [block])
            found.append(next((one for one in passages if text[:60] in one.passage.text), passages[0]))
            said.append(Sentence(f"“{text}”", (len(found),), starts_line=True))

    def best(part: Sequence[int], subject: str) -> list[Line]:
        return _best_lines(tree, part, subject, document, context)

    title = document.title if len(blocks) == len(tree.content) else ""
    pages = document.pages if title else len({tree[index].page for index in blocks})
    first = best(opening, title) if sections else best(blocks[:200], title) or _first_line(tree, blocks)
    add(f"{title or document.name} ({counted(pages, 'page')})", first)
    for part in sorted(sorted(parts, key=partial(_size, tree), reverse=True)[:sections]):
        heading = tree[part[0]].title or f"From page {tree[part[0]].page}"
        add(heading, best(part, f"{tree[part[0]].title}. {document.title}") or _first_line(tree, part))
    left_out = f"It covers the {sections} longest of {len(parts)}." * (0 < sections < len(parts))
    note = f"This summary quotes a line of each main section, and leaves the rest out. {left_out}".strip()
    evidence = numbered(found, context.store.contents)
    return Answer(question, "quotes", tuple(said), evidence, notes=(note,), document=document.name)


def _divided(tree: Tree, blocks: Sequence[int]) -> tuple[list[int], list[list[int]]]:
    """What stands before the main sections, and each of them. Text without sections is cut into stretches."""
    starts = _main_sections(tree, blocks)
    if not starts:
        step = max(1, -(-len(blocks) // (2 * FEWEST_SECTIONS)))
        stretches = [list(blocks[start : start + step]) for start in range(0, len(blocks), step)]
        return [], [stretch for stretch in stretches if _first_line(tree, stretch)]
    among = set(blocks)
    parts = [[index for index in tree.unit(start) if index in among] for start in starts]
    with_prose = [part for part in parts if any(_statements(tree, index) for index in part)]
    with_text = [part for part in parts if _first_line(tree, part)]
    return [index for index in blocks if index < starts[0]], with_prose if 2 * len(with_prose) > len(
        parts
    ) else with_text


def _size(tree: Tree, blocks: Sequence[int]) -> int:
    return sum(len(tree[index].text) for index in blocks)


def _main_sections(tree: Tree, blocks: Sequence[int]) -> list[int]:
    """The outermost titles. One that holds most of the text, as a document's own title does, gives way to its parts."""
    among = set(blocks)

    def titles_under(parent: int) -> Iterator[int]:
        for child in tree.children(parent):
            if tree[child].title and tree[child].kind != "caption" and child in among:
                yield child
            else:
                yield from titles_under(child)

    def size(index: int) -> int:
        return _size(tree, tree.unit(index))

    starts, total = list(titles_under(ROOT)), _size(tree, blocks)
    while starts and size(largest := max(starts, key=size)) > 0.6 * total and (inner := list(titles_under(largest))):
        starts = sorted({*starts, *inner} - {largest})
    with_numbers = [index for index in starts if tree[index].number]
    if len(with_numbers) >= FEWEST_SECTIONS and sum(map(size, with_numbers)) > total / 2:
        return with_numbers  # the others are front matter
    return starts if len(starts) > 1 else []


def _best_lines(tree: Tree, part: Sequence[int], subject: str, document: Document, context: Context) -> list[Line]:
    """Of the sentences that open the section and its subsections, the one closest to its title and the document's."""
    by_parent: dict[int, list[Line]] = {}
    for index in part:
        if tree[index].kind in ("paragraph", "item"):
            lines = by_parent.setdefault(tree[index].parent, [])
            lines += _statements(tree, index) if len(lines) < TRIED else []
    in_turn = (line for lines in zip_longest(*by_parent.values()) for line in lines if line)
    tried = list(islice(in_turn, TRIED))
    if len(tried) < 2 or not subject or not document.embedded:
        return tried[:1]
    language = max(document.embedded, key=lambda own: document.languages[own])
    wanted, *vectors = context.encoders.embed([subject, *(text for _, text in tried)], EMBEDDERS[language])
    return [tried[max(range(len(tried)), key=lambda place: float(wanted @ vectors[place]) - LATER * place)]]


def _statements(tree: Tree, index: int) -> list[Line]:
    """An item is left to its list: out of it, an exclusion reads as a fact."""
    block = tree[index]
    if block.kind == "item" and "." not in block.number and not block.title:
        return []
    own = sentences(block.text.removeprefix(block.title).lstrip(".:— "))[:2]
    statements = [text for text in own if len(text) in SENTENCE and _IS_STATEMENT.fullmatch(text)]
    return [(index, text) for place, text in enumerate(statements) if not (place and _LEANS.search(text[:40]))]


def _first_line(tree: Tree, part: Sequence[int]) -> list[Line]:
    texts = (index for index in part if tree[index].kind not in ("heading", "caption"))
    return [(index, sentences(tree[index].text)[0][: SENTENCE.stop]) for index in islice(texts, 1)]
