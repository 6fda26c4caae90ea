"""Whether a question asks what changed, and between which two documents."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pincite.question.context import ANY_DOCUMENT
from pincite.store.document import Document
from pincite.text.terms import terms
from pincite.versions.choosing import named_versions, without
from pincite.versions.families import Family, Kin, Version

ASKS_FOR_CHANGES = re.compile(
    r"\bwhat(?:['’]s| is| was| has| have| had| got)?(?: been)? (?:changed|new|different|amended|updated|revised)\b|"
    r"\b(?:what|which|list|show|summari[sz]e|any)\b(?: \w+){0,3} (?:changes|differences?|amendments)\b|"
    r"\b(?:how|what|which)\b.{0,60}\b(?:did|has|have|do|does)\b.{0,60}\b(?:differ|changed?)\b|"
    r"^(?:compare|diff|redline|changes|differences)\b|\b(?:anything|clauses|sections|terms) (?:\w+ )?changed?\b",
    re.IGNORECASE,
)
_OF_THE_PAST = re.compile(r"\b(?:changed|did .* change)\b", re.IGNORECASE)
_OF_VERSIONS = frozenset(
    terms("version edition revision amendment old older new newer earlier previous latest current original last edit")
)
_NO_TOPIC = _OF_VERSIONS | frozenset(
    terms(
        "changed changes different differences differ amended updated revised between compare compared diff redline "
        "list show summarise main key made since got vs versus anything clauses sections terms one two tell "
        "document file pdf"
    )
)


class Asked(NamedTuple):
    old: Version
    new: Version
    unexplained: frozenset[str]  # the question's terms that name neither
    is_ordered: bool

    @property
    def topic(self) -> frozenset[str]:
        return self.unexplained - ANY_DOCUMENT


def pairs_asked(question: str, kin: Kin, selected: Sequence[Document]) -> list[Asked]:
    """Those that explain the most of the question."""
    families = _two_documents(question, kin, selected) or kin.families
    pairs = list(filter(None, (_pair(question, family, selected) for family in families)))
    fewest = min((len(pair.unexplained) for pair in pairs), default=0)
    return [pair for pair in pairs if len(pair.unexplained) == fewest]


def topic_terms(question: str) -> frozenset[str]:
    return frozenset(terms(question.lower())) - _NO_TOPIC


def own_terms(document: Document) -> set[str]:
    return set(terms(f"{document.name} {document.title}".lower()))


def _two_documents(question: str, kin: Kin, selected: Sequence[Document]) -> list[Family]:
    """Any two can be compared, if the question names their files, or speaks of "the two" that are selected."""
    places = {document: question.lower().find(document.path.name.lower()) for document in selected}
    named = sorted((document for document in selected if places[document] >= 0), key=places.__getitem__)
    pair = named if named or not re.search(r"\b(?:two|these)\b", question) else selected
    families = [kin.family_of.get(document.content_id or 0) for document in pair]
    if len(pair) != 2 or (families[0] and families[0] is families[1]):
        return []
    versions = tuple(Version(document, kin.editions[document.content_id or 0]) for document in pair)
    return [Family(versions, is_ordered=bool(named))]


def _pair(question: str, family: Family, selected: Sequence[Document]) -> Asked | None:
    contents = {document.content_id for document in selected}
    among = [version for version in family.versions if version.content_id in contents]
    if len(among) < 2:
        return None
    found = list(named_versions(question.replace("since ", "as of "), family, among))
    named = [version for version in among if any(version == one for one, _ in found)]
    old, new = _ends(named, among, is_since="since " in question)
    names = own_terms(old.document) | own_terms(new.document) | new.edition.parties
    rest = without(question, [span for _, span in found])
    asked = Asked(old, new, topic_terms(rest) - names, family.is_ordered)
    speaks_of_versions = found or _OF_VERSIONS.intersection(terms(question)) or _OF_THE_PAST.search(question)
    if old == new or (asked.topic and not speaks_of_versions):  # such as "the difference between rent and deposit"
        return None
    kinds = (topic_terms(question) & ANY_DOCUMENT) - names  # "the guideline" is not this lease, if there is one
    return None if kinds and any(kinds <= own_terms(document) for document in selected) else asked


def _ends(named: Sequence[Version], among: Sequence[Version], is_since: bool) -> tuple[Version, Version]:
    """One version is compared with the text before it, unless it is the first or the changes since it are wanted."""
    if len(named) == 1 and (is_since or named[0] == among[0]):
        named = [named[0], among[-1]]
    new = (named or among)[-1]
    if len(named) > 1 and not named[0].is_amendment:
        return named[0], new
    texts = [version for version in among[: among.index(new)] if not version.is_amendment]
    return (texts or among[:1])[-1], new
