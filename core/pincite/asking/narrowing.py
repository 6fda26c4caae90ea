"""Narrow a search as its plan says: within a place, as a follow-up, or near an earlier part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pincite.answers.request import Request
from pincite.asking.correcting import Correcting
from pincite.feedback.corrections import same_place
from pincite.question.plan import Place, Search
from pincite.search.candidates import Candidate
from pincite.search.findings import Find, Findings
from pincite.search.scope import Scope
from pincite.search.scoring import LEADING
from pincite.search.signals import coverage
from pincite.store.answer import Evidence
from pincite.store.passages import Passages
from pincite.text.terms import terms


class Narrowing:
    def __init__(self, find: Find, passages: Passages, correcting: Correcting) -> None:
        self._find, self._passages, self._correcting = find, passages, correcting

    def find(self, search: Search, request: Request) -> Findings:
        if search.within:
            within = set(self._passages_in(search.within))
            request = replace(request, scope=Scope([place.document for place in search.within], within=within))
        findings = self._as_follow_up(search, request) or self._search(search.text, request)
        return self._near(search, findings, request) or findings

    def _search(self, text: str, request: Request) -> Findings:
        """Without the passages that the user marked as wrong. The others then pass the gate by themselves."""
        findings = self._find(text, request.scope, request.settings)
        wrong = self._correcting.marked_wrong(request.scope, request.question, findings.query.text)
        others = {one.id for one in findings.candidates if not _is_among(one, wrong)}
        if len(others) == len(findings.candidates):
            return findings
        again = self._find(text, Scope(request.scope.documents.values(), within=others), request.settings)
        return replace(again, probability=min(again.probability, findings.probability))

    def _as_follow_up(self, search: Search, request: Request) -> Findings | None:
        """It counts as one only if the evidence has what it newly asks about."""
        if not search.as_follow_up:
            return None
        findings, asked = self._search(search.as_follow_up, request), set(terms(search.text))
        new = [term for term in findings.query.terms if term.stem in asked]
        if new and not any(coverage(new, entry.terms) >= 0.5 for entry in findings.evidence[:LEADING]):
            return None
        return replace(findings, query=replace(findings.query, reworded=True))

    def _near(self, search: Search, findings: Findings, request: Request) -> Findings | None:
        """A part that names no document is about the one that the first part was about, if that has an answer."""
        strays = search.near and (not findings.evidence or findings.evidence[0].document != search.near)
        if not search.near or not strays or findings.query.named or len(request.scope.documents) == 1:
            return None
        nearer = self._search(findings.query.text, replace(request, scope=Scope([search.near])))
        return nearer if nearer.evidence or search.stays_near else None

    def _passages_in(self, places: Sequence[Place]) -> Iterator[int]:
        for place in (place for place in places if place.blocks):
            around = self._passages.of_blocks(place.document.content_id or 0, place.blocks[0], place.blocks[-1])
            blocks = set(place.blocks)
            yield from (i for i, passage in around.items() if not blocks.isdisjoint(passage.blocks))


def _is_among(candidate: Candidate, passages: Sequence[Evidence]) -> bool:
    own = [passage for passage in passages if passage.content == candidate.document.content]
    return any(same_place(candidate.passage.marks, passage.marks) for passage in own)
