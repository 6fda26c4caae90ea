"""“What changed?” is answered by comparing two versions, so it passes no gate."""

import re
from collections.abc import Sequence

from pincite.answers.model import Answer, Sentence
from pincite.question.context import ANY_DOCUMENT, Context
from pincite.store.document import Document
from pincite.text.terms import terms
from pincite.versions.changes import Change, Redline
from pincite.versions.choosing import named_versions, without
from pincite.versions.families import Family, Kin, Version
from pincite.versions.telling import Telling
from pincite.versions.versions import Versions

MOST_TOLD = 40
_ASKS = re.compile(
    r"\bwhat(?:['’]s| is| was| has| have| had| got)?(?: been)? (?:changed|new|different|amended|updated|revised)\b|"
    r"\b(?:what|which|list|show|summari[sz]e|any)\b(?: \w+){0,3} (?:changes|differences?|amendments)\b|"
    r"\b(?:how|what|which)\b.{0,60}\b(?:did|has|have|do|does)\b.{0,60}\b(?:differ|changed?)\b|^(?:compare|diff|redline)\b|"
    r"^(?:changes|differences)\b|\b(?:anything|clauses|sections|terms) (?:have |has |were )?changed?\b",
    re.IGNORECASE,
)
_OF_VERSIONS = frozenset(
    terms(
        "version edition revision amendment old older new newer earlier previous latest current original two last edit"
    )
)
_NO_TOPIC = _OF_VERSIONS | frozenset(
    terms(
        "changed changes different differences differ amended updated revised between compare compared diff redline "
        "list show summarise main key made since got vs versus anything clauses sections terms one tell"
    )
)


def changes_answer(question: str, kin: Kin, context: Context, versions: Versions) -> Answer | None:
    """None unless it asks what changed, and of which documents is clear."""
    if not _ASKS.search(question):
        return None
    selected = {document.content_id for document in context.documents}
    offers = [offer for family in _families(question, kin, context) if (offer := _pair(question, family, selected))]
    fewest = min((len(topic) for _, _, topic, _ in offers), default=0)
    offers = [offer for offer in offers if len(offer[2]) == fewest]
    answers = [_of_pair(question, *offer, context, versions) for offer in offers[:1]]
    if len(offers) > 1 and not fewest:
        names = "; ".join(f"{old.document.name} and {new.document.name}" for old, new, _, _ in offers[:5])
        return Answer(
            question, "refusal", (Sentence(f"Several documents have versions. Say which you mean: {names}."),)
        )
    return answers[0] if len(offers) == 1 else _since_edit(question, context, versions)


def _families(question: str, kin: Kin, context: Context) -> Sequence[Family]:
    """Any two documents can be compared, if the question names their files or only they are selected."""
    lower = question.lower()
    named = sorted(
        (d for d in context.documents if d.path.name.lower() in lower), key=lambda d: lower.index(d.path.name.lower())
    )
    pair = named if len(named) == 2 else context.documents
    families = {id(kin.family_of.get(document.content_id or 0, document)) for document in pair}
    if len(pair) != 2 or len(families) == 1 or (pair is not named and not re.search(r"\b(?:two|these)\b", lower)):
        return kin.families
    return [
        Family(tuple(Version(document, kin.editions[document.content_id or 0]) for document in pair), pair is named)
    ]


def _pair(question: str, family: Family, selected: set[int | None]) -> tuple[Version, Version, set[str], bool] | None:
    """The two versions, the terms that narrow the question, and whether their order is known."""
    among = [version for version in family.versions if version.content_id in selected]
    if len(among) < 2:
        return None
    found = list(named_versions(question.replace("since ", "as of "), family, among))
    named = [version for version in among if any(version == one for one, _ in found)]
    if len(named) == 1 and (named[0] == among[0] or re.search(r"\bsince\b", question)):
        named.append(among[-1])
    new = named[-1] if named else among[-1]
    before = [version for version in among[: among.index(new)] if not version.is_amendment] or among[:1]
    old = named[0] if len(named) > 1 and not named[0].is_amendment else before[-1]
    names = (
        new.edition.title
        | old.edition.title
        | new.edition.parties
        | set(terms(f"{old.document.name} {new.document.name}"))
    )
    topic = set(terms(without(question, [span for _, span in found]).lower())) - _NO_TOPIC - names
    says_which = (
        found or _OF_VERSIONS.intersection(terms(question)) or re.search(r"\b(?:changed|did .* change)\b", question)
    )
    if old == new or (topic - ANY_DOCUMENT and not says_which):  # such as "the difference between rent and deposit"
        return None
    return old, new, topic - ANY_DOCUMENT, family.is_ordered


def _of_pair(
    question: str, old: Version, new: Version, topic: set[str], is_ordered: bool, context: Context, versions: Versions
) -> Answer | None:
    redline = versions.between(old.document, new.document)
    changes = [change for change in redline.changes if _is_about(change, topic)]
    if topic and not changes:
        return None
    telling = _told(question, redline, changes, old.document, new.document, context)
    family = versions.known.kin().with_versions(new)
    others = [version.name for version in family if version.content_id not in (old.content_id, new.content_id)]
    if others:
        telling.note(f"This leaves out {'; '.join(others[-5:])}. Name one to see its changes.")
    if not is_ordered:
        telling.note("Nothing shows which of the two is the newer.")
    return telling.answer


def _since_edit(question: str, context: Context, versions: Versions) -> Answer | None:
    rest = " ".join(word for word in question.split() if not set(terms(word.lower())) <= _NO_TOPIC)
    called = context.called(rest) if terms(rest) else context.documents
    edited = [document for document in called if versions.replaced(document)]
    if len(edited) != 1:
        return None
    redline = versions.since_edit(edited[0].id)
    return _told(question, redline, redline.changes, None, edited[0], context).answer


def _is_about(change: Change, topic: set[str]) -> bool:
    texts = [side.text for side in (change.old, change.new) if side]
    return 2 * len(topic.intersection(terms(" ".join([change.heading, *texts])))) > len(topic) or not topic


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
