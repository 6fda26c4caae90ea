"""Where the evidence disagrees with the answer, and no versions explain it, both are shown."""

import re
from functools import cache

from pincite.answers.check.statements import Statement
from pincite.documents.edition.model import Edition
from pincite.documents.model import HEADING_SEPARATOR
from pincite.question.context import ANY_DOCUMENT, Context
from pincite.store.document import Document
from pincite.text.terms import terms
from pincite.versions.disagreements import Claim, disagree, looks_opposed
from pincite.versions.families import UNSTATED, Kin
from pincite.versions.kinship import exchanged, have_other_subjects
from pincite.versions.statements import Stated, leading, stated_in
from pincite.versions.telling import Telling, quoted

MOST_LEADING, MOST_JUDGED = 4, 4
SELF_CONTAINED = 4  # words; "The fee is 10" needs its heading to say which fee
_SUMMARY = re.compile(r"\b(?:synopsis|summary|overview|abstract|highlights|key (?:facts|terms)|at a glance|faq)", re.I)
_KINDS_OF_TEXT = ANY_DOCUMENT | frozenset(
    terms("faq frequently asked questions notice memo summary leaflet information sheet letter welcome notes terms")
)


def tell_conflicts(telling: Telling, kin: Kin, context: Context) -> None:
    answer = telling.answer
    if answer.kind not in ("model", "quotes") or answer.conflicts:
        return
    documents = {document.content: document for document in context.documents}
    statement = cache(Statement)
    evidence = [stated for entry in answer.evidence if entry.content in documents for stated in stated_in(entry)]
    used = [stated for stated in leading(answer)[:MOST_LEADING] if stated in evidence]
    opposed = [
        (ours, theirs)
        for place, ours in enumerate(used)
        for theirs in evidence
        if theirs not in used[: place + 1]
        and len(set(terms(ours.text)).intersection(terms(theirs.text))) > 1
        and looks_opposed(statement(ours.text), statement(theirs.text))
    ]
    judged = 0
    for ours, theirs in opposed:
        one, other = (_Placed(stated, documents[stated.evidence.content], context) for stated in (ours, theirs))
        if judged == MOST_JUDGED or not _of_one_subject(one, other, kin, context):
            continue
        judged += 1
        if disagree(
            Claim(statement(ours.text), one.around), Claim(statement(theirs.text), other.around), context.encoders
        ):
            telling.drop(theirs.text, other.document)
            telling.say(f"But {theirs.evidence.source} says", quoted(theirs.text, theirs.evidence, says_otherwise=True))
            telling.leave_unsettled()
            telling.note(f"The sources disagree: see {ours.evidence.source} and {theirs.evidence.source}.")


class _Placed:
    """A sentence under its headings."""

    def __init__(self, stated: Stated, document: Document, context: Context) -> None:
        tree = context.tree(document)
        self.document, self.place = document, stated.place_in(tree)
        titles = [] if self.place is None else tree.titles(self.place)
        self.titles = [title for title in titles if title != document.title and title not in stated.text]
        self.own = {term for term in terms(" ".join(self.titles[-1:])) if not term[0].isdigit()} - _KINDS_OF_TEXT
        self.around = set(terms(" ".join([document.title, *titles, stated.text])))
        self.words = {term for term in terms(stated.text) if term.isalpha()}
        self.is_summary = not self.titles or bool(_SUMMARY.search(HEADING_SEPARATOR.join(self.titles)))
        self.kind = "" if self.place is None else tree[self.place].kind
        self.is_listed = self.kind == "item" and tree[tree[self.place or 0].parent].text.endswith(":")


def _of_one_subject(one: _Placed, other: _Placed, kin: Kin, context: Context) -> bool:
    # The same sentence under "Adults" and under "Children" is about two things.
    headed_apart = one.own - other.around and other.own - one.around
    if one.is_listed or other.is_listed:
        return False
    if one.document != other.document:
        stands_alone = len(one.words & other.words) >= SELF_CONTAINED
        return (stands_alone or not headed_apart) and _share_subject(one.document, other.document, kin, context)
    if one.is_summary != other.is_summary:
        return not (headed_apart and not any(_SUMMARY.search("".join(p.titles[-1:])) for p in (one, other)))
    # Under one heading, what stands between two figures tells them apart.
    return False


def _share_subject(one: Document, other: Document, kin: Kin, context: Context) -> bool:
    """Not two leases, nor the manuals of a kettle and a toaster."""
    ids = one.content_id or 0, other.content_id or 0
    ours, theirs = (kin.editions.get(content, UNSTATED) for content in ids)
    family = kin.family_of.get(ids[0])
    if family and family is kin.family_of.get(ids[1]):
        return False
    if have_other_subjects(ours, theirs) or (ours.is_record and theirs.is_record):
        return False
    titles = [edition.title - _KINDS_OF_TEXT for edition in (ours, theirs)]
    is_told_apart = ours.title == theirs.title or exchanged(*titles) or exchanged(ours.names, theirs.names)
    if kin.are_alike(*ids) and is_told_apart:
        return False
    keywords = context.store.keywords["english"]

    def is_unknown_to(content_id: int, edition: Edition) -> bool:
        subject = (edition.title | edition.parties) - _KINDS_OF_TEXT
        return any(not keywords.spread(term, [content_id]) for term in subject)

    return not (is_unknown_to(ids[1], ours) and is_unknown_to(ids[0], theirs))
