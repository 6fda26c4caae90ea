"""A rule that holds "except as in 7.3" cannot be understood without 7.3, so that is given too. One step only."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pincite.answers.evidence import numbered
from pincite.answers.verbatim import excerpt
from pincite.asking.merging import merged, under
from pincite.question import places
from pincite.question.context import Context
from pincite.question.references import PAGE, Reference, references
from pincite.store.answer import Answer, Evidence, Sentence

MOST = 2
_DEPENDS = re.compile(
    r"\b(?:except|unless|save|subject to|notwithstanding|other than|(?:set out|set forth|specified|defined|provided))\b"
    r"[^.;:]{0,30}$",
    re.IGNORECASE,
)
_POINTS_TO = re.compile(r"\b(?:in|under|(?:subject|pursuant|according) to) $", re.IGNORECASE)  # unlike "up to 2.5"
_OF_ANOTHER = re.compile(r" of (?!this\b)", re.IGNORECASE)  # "section 7 of the Companies Act"


def with_cross_references(answer: Answer, context: Context) -> Answer:
    if answer.confidence is None:  # a summary leaves things out, and says so
        return answer
    added: dict[str, Answer] = {}
    for entry, reference in _dependencies(answer):
        name = f"{reference.word or 'section'} {reference.first}".capitalize()
        if name not in added and len(added) < MOST and (found := _referred_to(reference, entry, answer, context)):
            added[name] = under(f"{name}, which that refers to:", found)
    return merged(answer.question, [answer, *added.values()]) if added else answer


def _dependencies(answer: Answer) -> Iterator[tuple[Evidence, Reference]]:
    for sentence in answer.sentences:
        for reference in references(sentence.text) if sentence.cites and not sentence.held_back else ():
            is_part = not reference.word or (reference.is_structural and reference.word != PAGE)
            depends = _DEPENDS.search(sentence.text[max(0, reference.start - 60) : reference.start])
            is_amount = not reference.word and not _POINTS_TO.search(sentence.text, 0, reference.start)
            if is_part and depends and not is_amount and not _OF_ANOTHER.match(sentence.text, reference.end):
                yield answer.evidence[sentence.cites[0] - 1], reference


def _referred_to(reference: Reference, entry: Evidence, answer: Answer, context: Context) -> Answer | None:
    """Its first passage, unless the answer shows that already."""
    document = next((one for one in context.documents if one.content == entry.content), None)
    if document is None:
        return None
    tree = context.tree(document)
    starts = places.numbered(tree, reference.word, reference.first)
    found = excerpt(document, tree, places.extent(tree, starts[0])) if starts else []
    if not found or found[0].passage.text.rpartition("\n")[2] in answer.text:
        return None
    (evidence,) = numbered(found[:1], context.store.contents)
    quote = Sentence(f"“{evidence.text}{' […]' * (len(found) > 1)}”", (1,))
    return replace(answer, sentences=(quote,), evidence=(evidence,), rejected=(), nearest=(), preface="")
