"""“What changed?” is answered by comparing two versions, so it passes no gate."""

from collections.abc import Sequence, Set

from pincite.asking.addresses import refusal
from pincite.question.context import ANY_DOCUMENT, Context
from pincite.store.answer import Answer, Sentence
from pincite.store.document import Document
from pincite.text.terms import terms
from pincite.versions.asked import ASKS_FOR_CHANGES, Asked, own_terms, pairs_asked, topic_terms
from pincite.versions.changes import Change, Redline
from pincite.versions.families import Kin
from pincite.versions.telling import Telling
from pincite.versions.versions import Versions

MOST_TOLD, MOST_NAMED = 40, 5


def changes_answer(question: str, kin: Kin, context: Context, versions: Versions) -> Answer | None:
    """None unless it asks what changed, and there are versions to compare."""
    if not ASKS_FOR_CHANGES.search(question):
        return None
    pairs = pairs_asked(question, kin, context.documents)
    if len(pairs) > 1 and not pairs[0].topic:
        names = "; ".join(f"{pair.old.document.name} and {pair.new.document.name}" for pair in pairs[:MOST_NAMED])
        return refusal(question, f"Several documents have versions. Say which you mean: {names}.")
    answers = (_of_pair(question, pair, kin, context, versions) for pair in pairs[:MOST_NAMED])
    return next(filter(None, answers), None) or _since_edit(question, context, versions)


def _of_pair(question: str, asked: Asked, kin: Kin, context: Context, versions: Versions) -> Answer | None:
    old, new = asked.old, asked.new
    redline = versions.between(old.document, new.document)
    changes = [change for change in redline.changes if _is_about(change, asked.topic)]
    if asked.topic and not changes:
        return None
    telling = _told(question, redline, changes, old.document, new.document, context)
    others = [one.name for one in kin.with_versions(new) if one.content_id not in (old.content_id, new.content_id)]
    if others:
        telling.note(f"This leaves out {'; '.join(others[-MOST_NAMED:])}. Name one to see its changes.")
    if not asked.is_ordered:
        telling.note("Nothing shows which of the two is the newer.")
    return telling.answer


def _since_edit(question: str, context: Context, versions: Versions) -> Answer | None:
    asked = topic_terms(question)
    called = [document for document in context.documents if asked <= own_terms(document)]
    called = called or [document for document in context.documents if asked - ANY_DOCUMENT <= own_terms(document)]
    edited = [document for document in called if versions.replaced(document)]
    if len(edited) != 1:
        return None
    redline = versions.since_edit(edited[0].id)
    return _told(question, redline, redline.changes, None, edited[0], context).answer


def _is_about(change: Change, topic: Set[str]) -> bool:
    texts = [side.text for side in (change.old, change.new) if side]
    return 2 * len(topic & set(terms(" ".join([change.heading, *texts])))) > len(topic) or not topic


def _told(
    question: str, redline: Redline, changes: Sequence[Change], old: Document | None, new: Document, context: Context
) -> Telling:
    """`old` is None for a version in the removed list, which cannot be evidence."""
    opening = Sentence(f"{redline.title}: {redline.summary}")
    answer = Answer(question, "changes", (opening,), notes=redline.notes, document=new.name)
    telling = Telling(answer, context.store.contents)
    weightiest = set(map(id, sorted(changes, key=lambda change: not change.is_weighty)[:MOST_TOLD]))
    for change in (change for change in changes if id(change) in weightiest):
        lines: list[Sentence] = []
        for word, side, document in (("Now", change.new, new), ("Before", change.old, old)):
            if side and not (change.kind == "moved" and lines):
                cites = (telling.source(document, side.blocks, change.heading),) if document else ()
                lines.append(Sentence(f"{word}: “{side.text}”", cites, starts_line=True))
        telling.say(change.title, *lines)
    if len(changes) < len(redline.changes) or len(changes) > MOST_TOLD:
        told = min(len(changes), MOST_TOLD)
        telling.note(f"These are {told} of {len(redline.changes)} changes. Tools ▸ Compare Versions shows them all.")
    return telling
