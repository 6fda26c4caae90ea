"""An answer that shows a part of a list gives the rest of it, or says how much it shows and links to the rest."""

import re
from dataclasses import replace

from pincite.answers.doubting import at_best_fair
from pincite.answers.evidence import numbered
from pincite.answers.verbatim import excerpt
from pincite.asking.merging import merged, under
from pincite.documents.structure.lists import whole_list
from pincite.documents.structure.model import Tree
from pincite.question.context import Context
from pincite.question.forms import asks_for_several, is_open
from pincite.store.answer import Answer, Evidence, Sentence
from pincite.store.document import Document

LEADING = 2  # sentences of the answer
MOST_CHARACTERS = 5000  # of a list that is added
INCOMPLETE = "It has only a part of a list."


def with_rest_of_list(answer: Answer, context: Context) -> Answer:
    """For the first list that its leading sentences touch."""
    cited = [sentence for sentence in answer.sentences if sentence.cites and not sentence.held_back]
    for sentence in cited[:LEADING] if not answer.nearest else ():
        entry = answer.evidence[sentence.cites[0] - 1]
        document = next(one for one in context.documents if one.content == entry.content)
        tree = context.tree(document)
        if blocks := _list_in(sentence.text if answer.kind == "quotes" else entry.text, entry, tree):
            return _completed(answer, document, tree, blocks, context)
    return answer


def _list_in(text: str, entry: Evidence, tree: Tree) -> list[int]:
    """The list of which `text` holds the lead-in or an item."""
    lines = {(mark.page, tuple(mark.box)) for mark in entry.marks}
    on_its_pages = (index for index in tree.content if entry.page <= tree[index].last_page <= entry.last_page + 1)
    for index in on_its_pages:
        block = tree[index]
        if lines.isdisjoint((line.page, line.box) for line in block.placed):  # the same words may lead into another
            continue
        if block.kind in ("paragraph", "item") and block.text[-60:] in text and (blocks := whole_list(tree, index)):
            return blocks
        is_item = block.kind == "item" and "." not in block.number and not block.title
        if is_item and block.text[:60] in text and (blocks := whole_list(tree, block.parent)):
            return blocks
    return []


def _completed(answer: Answer, document: Document, tree: Tree, blocks: list[int], context: Context) -> Answer:
    read = answer.text if answer.kind == "quotes" else "\n".join(entry.text for entry in answer.cited)
    levels = [tree[index].level for index in blocks[1:] if tree[index].kind == "item"]
    members = [index for index in blocks[1:] if tree[index].kind != "heading"]
    items = [index for index in members if not levels or (tree[index].kind, tree[index].level) == ("item", levels[0])]
    missing = [index for index in items if tree[index].text[:60] not in read]
    if not missing:
        return answer
    shown, several = len(items) - len(missing), asks_for_several(answer.question)
    has_lead_in = tree[blocks[0]].text[-60:] in read
    is_wanted = several or (has_lead_in and (is_open(answer.question) or not shown))
    if is_wanted and sum(len(tree[index].text) for index in blocks) <= MOST_CHARACTERS:
        evidence = numbered(excerpt(document, tree, blocks), context.store.contents)
        quotes = tuple(Sentence(entry.text, (entry.n,), starts_line=True) for entry in evidence)
        whole = replace(answer, sentences=quotes, evidence=evidence, rejected=(), preface="")
        return _with_whole(answer, whole)
    rest = numbered(excerpt(document, tree, missing)[:1], context.store.contents)
    note = f"This answer has {shown} of the {len(items)} items of a list. The others are at {rest[0].source}."
    answer = replace(answer, nearest=rest, notes=(*answer.notes, note))
    return at_best_fair(answer, INCOMPLETE) if several else answer


def _with_whole(answer: Answer, whole: Answer) -> Answer:
    """The list takes the place of what was quoted from it, so that nothing is read twice."""
    listed = "\n".join(entry.text for entry in whole.evidence)
    quoted = [one for one in answer.sentences if answer.kind == "quotes" and _is_mostly_from(one.text, listed)]
    if not quoted:
        return merged(answer.question, [answer, under("The whole list:", whole)])
    place = answer.sentences.index(quoted[0])
    later = [replace(one, starts_line=True) for one in answer.sentences[place:] if one not in quoted]
    before = replace(answer, sentences=answer.sentences[:place])
    return merged(answer.question, [before, whole, replace(answer, sentences=tuple(later), rejected=(), nearest=())])


def _is_mostly_from(quote: str, listed: str) -> bool:
    """Its title may stand before it."""
    lines = [line.strip("“”[…] ") for line in re.split(r"\n|: “", quote)]
    return lines[-1] in listed and all(line in listed for line in lines[1:]) and bool(lines[-1])
