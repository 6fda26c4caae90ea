"""An address that the documents lack, and what they have instead."""

import re
from collections.abc import Sequence

from pincite.question import places
from pincite.question.context import FEW_DOCUMENTS, MOST_DOCUMENTS, Context
from pincite.question.plan import NoSuchPlace
from pincite.question.references import PAGE, Reference, steps
from pincite.store.document import Document


def no_such_place(
    reference: Reference, list_name: str, documents: Sequence[Document], context: Context
) -> NoSuchPlace | None:
    """ "Grade 5" is refused only by a document that numbers its grades and lacks it."""
    shown = (context.discussed if len(documents) > 1 else []) or documents
    if not reference.word or any(document.is_outdated for document in shown[:FEW_DOCUMENTS]):
        return None
    lasts = {document.name: _last(document, reference, list_name, context) for document in shown[:MOST_DOCUMENTS]}
    is_mentioned = reference.word != PAGE and _is_mentioned(reference, shown[:FEW_DOCUMENTS], context)
    if not reference.is_structural and (is_mentioned or len(shown) > FEW_DOCUMENTS or not any(lasts.values())):
        return None
    number = f"{reference.first}-{reference.last}" if is_mentioned and reference.last else reference.last
    asked = f"{list_name} {reference.word} {number or reference.first}".strip()
    if len(shown) == 1:
        (last,) = lasts.values()
        return NoSuchPlace(f"{shown[0].name} has no {asked}." + f" The last is {last}." * bool(last), is_mentioned)
    known = [f"The last in {name} is {last}." for name, last in lasts.items() if last]
    return NoSuchPlace(" ".join([f"None of these documents has {asked}.", *known]), is_mentioned)


def _is_mentioned(reference: Reference, documents: Sequence[Document], context: Context) -> bool:
    number = re.escape(reference.first)
    if reference.last and reference.is_structural:  # "section 7-209" is no range
        number += f"[-–]{re.escape(reference.last)}"
    mention = re.compile(rf"(?<!\w){re.escape(reference.word)}s? {number}(?!\w)", re.IGNORECASE)
    trees = map(context.tree, documents)
    return any(mention.search(tree[index].text) for tree in trees for index in tree.content)


def _last(document: Document, reference: Reference, list_name: str, context: Context) -> str:
    """The last of the series that the missing number would belong to."""
    if reference.word == PAGE:
        return f"page {document.pages}"
    tree = context.tree(document)
    parts = [tree[index] for index in places.series(tree, reference.word, list_name)]
    stem = steps(reference.first)[0].rpartition(".")[0]
    siblings = [part for part in parts if part.number.rpartition(".")[0] == stem]
    siblings = siblings or [part for part in parts if "." not in part.number]
    if len(siblings) < 2 and not reference.is_structural:
        return ""
    counted = [part for part in siblings if part.number.rpartition(".")[2].isdecimal()]
    last = (
        max(counted, key=lambda part: int(part.number.rpartition(".")[2]))
        if counted
        else next(reversed(siblings), None)
    )
    word = places.word_of(last).capitalize() if last else ""
    return f"{word or f'{list_name} {reference.word}'.strip()} {last.number}" if last else ""
