"""Sort contents into families. Each is compared with a few neighbours, never with all."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from datetime import date
from itertools import chain
from typing import NamedTuple

from pincite.documents.edition.model import Edition
from pincite.documents.edition.sketch import bands
from pincite.store.editions import Arranged
from pincite.text.terms import terms
from pincite.versions.kinship import have_other_subjects, kinship

NEIGHBOURS = 2  # compared in each bucket, where the likeliest versions lie side by side
CHECKED = 8  # members of each side, before two groups become one
_AMENDMENT_WORDS = frozenset(terms("amendment addendum variation"))


class Groups(NamedTuple):
    families: list[list[int]]  # of two or more, with their amendments
    amendments: set[int]
    alike: list[list[int]]  # of two or more that share their text, be they versions or not


class _Sets:
    """Disjoint sets, each a list that its members share."""

    def __init__(self) -> None:
        self._of: dict[int, list[int]] = {}

    def of(self, member: int) -> list[int]:
        return self._of.setdefault(member, [member])

    def join(self, one: int, other: int) -> None:
        smaller, larger = sorted((self.of(one), self.of(other)), key=len)
        if smaller is not larger:
            larger += smaller
            self._of.update(dict.fromkeys(smaller, larger))

    def several(self) -> list[list[int]]:
        return list({id(members): members for members in self._of.values() if len(members) > 1}.values())


def group(editions: Mapping[int, Edition], arranged: Mapping[int, Arranged]) -> Groups:
    """Both are by content."""
    return _Grouping(editions, arranged).groups()


def neighbours(editions: Mapping[int, Edition]) -> list[tuple[int, int]]:
    """The pairs worth comparing: those next to each other among the contents with one band, or one title."""

    def place(content: int) -> tuple[list[str], list[str], list[str], list[str], date]:
        edition = editions[content]
        subject = edition.parties or edition.subtitle
        title, parties, period, names = map(sorted, (edition.title, subject, edition.period, edition.names))
        return title, parties, period, names, edition.dated or date.min

    buckets: dict[Hashable, list[int]] = defaultdict(list)
    for content in sorted(editions, key=place):
        buckets[editions[content].title].append(content)
        for band in bands(editions[content].sketch):
            buckets[band].append(content)
    crowds = [bucket for bucket in buckets.values() if len(bucket) > 1]
    steps = range(1, NEIGHBOURS + 1)
    pairings = (zip(crowd, crowd[step:], strict=False) for step in steps for crowd in crowds)
    return list(dict.fromkeys(chain.from_iterable(pairings)))


class _Grouping:
    def __init__(self, editions: Mapping[int, Edition], arranged: Mapping[int, Arranged]) -> None:
        self._editions, self._arranged = editions, arranged
        self._families, self._alike = _Sets(), _Sets()
        self._chosen: dict[int, list[int]] = defaultdict(list)
        for content, own in arranged.items():
            self._chosen[own.family].append(content)

    def groups(self) -> Groups:
        editions, restated = self._editions, set()
        for first, *others in self._chosen.values():
            for other in others:
                self._families.join(first, other)
        for one, other in neighbours({content: own for content, own in editions.items() if any(own.sketch)}):
            if self._alike.of(one) is self._alike.of(other) and have_other_subjects(editions[one], editions[other]):
                continue
            found = kinship(editions[one], editions[other])
            if found != "unrelated":
                self._alike.join(one, other)
            if found == "versions":
                restated |= {one, other}
                self._join(one, other)
        amendments = {content for content, edition in editions.items() if edition.amends} - restated
        for amendment, amended in list(self._amended(amendments)):
            self._join(amendment, amended)
        return Groups(self._families.several(), amendments, self._alike.several())

    def _join(self, one: int, other: int) -> None:
        """Unless the user keeps them apart, or a blank template would tie two parties' copies together."""
        ours, theirs = self._families.of(one), self._families.of(other)
        if ours is theirs:
            return
        chosen = {self._arranged[content].family for content in (*ours, *theirs) if content in self._arranged}
        if len(chosen) > 1 or any(len(self._chosen[family]) == 1 for family in chosen):
            return
        sides = [[self._editions[content] for content in side[:CHECKED]] for side in (ours, theirs)]
        if not any(have_other_subjects(a, b) for a in sides[0] for b in sides[1] if not (a.amends or b.amends)):
            self._families.join(one, other)

    def _amended(self, amendments: set[int]) -> Iterator[tuple[int, int]]:
        """Each amendment with the document that it names, where just one family fits."""
        by_term: dict[str, list[int]] = defaultdict(list)
        for content, edition in self._editions.items():
            for term in edition.title if amendments and content not in amendments else ():
                by_term[term].append(content)
        for amendment in amendments:
            own = self._editions[amendment]
            titled = {content for term in own.amends for content in by_term.get(term, ())}
            fits = {content: _fit(own, self._editions[content]) for content in titled}
            most = max(fits.values(), default=0)
            best = [content for content, fit in fits.items() if fit == most > 0]
            if len({id(self._families.of(content)) for content in best}) == 1:
                yield amendment, best[0]


def _fit(amendment: Edition, document: Edition) -> int:
    """How much of the document's title, parties and date the amendment gives. 0 if it speaks of another."""
    title, said = document.title - _AMENDMENT_WORDS, amendment.amends | amendment.names
    parties = document.parties & said
    # "Amendment to the Lease" is of the "Residential Lease Agreement" only if it names its parties.
    is_named = title <= said or (
        bool(title & amendment.title) and len(parties - title) >= max(2, len(document.parties) / 2)
    )
    names_others = amendment.parties - document.names - document.title and document.parties - said
    other_title = amendment.title - title - _AMENDMENT_WORDS - document.names
    if not is_named or names_others or (len(title) == 1 and other_title and not parties):
        return 0
    return len(title & said) + len(parties) + (bool(document.dated_as) and set(terms(document.dated_as)) <= said)
