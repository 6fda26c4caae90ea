"""The library's documents in families, each in order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, cmp_to_key
from itertools import pairwise

from pincite.documents.edition.model import Edition
from pincite.store.document import Document
from pincite.store.editions import Arranged
from pincite.store.store import Store
from pincite.versions.grouping import Groups, group
from pincite.versions.kinship import stated_order

UNSTATED = Edition()


@dataclass(frozen=True)
class Version:
    document: Document
    edition: Edition
    is_amendment: bool = False  # it changes some clauses, and leaves the rest in force

    @property
    def content_id(self) -> int:
        return self.document.content_id or 0

    @property
    def label(self) -> str:
        return self.edition.label

    @property
    def name(self) -> str:
        return f"{self.document.name} ({self.label})" if self.label else self.document.name


@dataclass(frozen=True)
class Family:
    versions: tuple[Version, ...]  # the oldest first, if `is_ordered`
    is_ordered: bool

    @property
    def current(self) -> Version | None:
        """The latest whole text. Amendments may follow it."""
        whole = [version for version in self.versions if not version.is_amendment]
        return whole[-1] if whole and self.is_ordered else None

    def standing(self, version: Version) -> str:
        if not (current := self.current):
            return "order unclear"
        if version == current:
            return "current"
        is_later = self.versions.index(version) > self.versions.index(current)
        return "amendment" if is_later else "superseded"


@dataclass(frozen=True)
class Kin:
    families: tuple[Family, ...]
    alike: tuple[tuple[Version, ...], ...]  # groups that share their text, such as leases from one template
    editions: Mapping[int, Edition]

    @cached_property
    def family_of(self) -> dict[int, Family]:
        """By content."""
        return {version.content_id: family for family in self.families for version in family.versions}

    @cached_property
    def _group_of(self) -> dict[int, int]:
        return {version.content_id: number for number, own in enumerate(self.alike) for version in own}

    def with_versions(self, version: Version) -> Sequence[Version]:
        family = self.family_of.get(version.content_id)
        return family.versions if family else [version]

    def are_alike(self, one: int, other: int) -> bool:
        return self._group_of.get(one, -1) == self._group_of.get(other, -2)


class Families:
    """Worked out from what is stored, and again only when that changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: tuple[object, Kin] = None, Kin((), (), {})
        self._grouped: tuple[object, Groups] = None, Groups([], set(), [])

    def kin(self, preferred: Iterable[Document] = ()) -> Kin:
        """A content that several entries hold goes by the one among `preferred`."""
        library, by_entry = self._store.catalog.documents(), self._store.editions.arrangements()
        documents = {d.content_id: d for d in (*reversed(library), *preferred) if d.content_id is not None}
        stored = self._store.editions.all()
        editions = {content: stored.get(content, UNSTATED) for content in documents}
        arranged = {d.content_id: by_entry[d.id] for d in library if d.id in by_entry and d.content_id is not None}
        key, kin = self._last
        if key != (documents, editions, arranged):
            kin = _kin(self._groups(editions, arranged), documents, editions, arranged)
            self._last = (documents, editions, arranged), kin
        return kin

    def _groups(self, editions: Mapping[int, Edition], arranged: Mapping[int, Arranged]) -> Groups:
        """They hold while documents only change their state."""
        key, groups = self._grouped
        if key != (editions, arranged):
            groups = group(editions, arranged)
            self._grouped = (editions, arranged), groups
        return groups


def _kin(
    groups: Groups, documents: Mapping[int, Document], editions: Mapping[int, Edition], arranged: Mapping[int, Arranged]
) -> Kin:
    def versions(contents: Sequence[int]) -> tuple[Version, ...]:
        return tuple(Version(documents[one], editions[one], one in groups.amendments) for one in contents)

    families = tuple(_family(versions(contents), arranged) for contents in groups.families)
    return Kin(families, tuple(map(versions, groups.alike)), editions)


def _family(versions: Sequence[Version], arranged: Mapping[int, Arranged]) -> Family:
    only_text = sum(not version.is_amendment for version in versions) == 1

    def order(one: Version, other: Version) -> int:
        if one.content_id in arranged and other.content_id in arranged:
            return arranged[one.content_id].place - arranged[other.content_id].place
        stated = stated_order(one.edition, other.edition)
        return stated or (one.is_amendment - other.is_amendment) * only_text

    by_date = sorted(versions, key=lambda version: (version.edition.dated or date.min, version.document.name))
    ordered = sorted(by_date, key=cmp_to_key(order))
    last = max((place for place, version in enumerate(ordered) if not version.is_amendment), default=0)
    # Two copies of an old version, say as PDF and as Word, leave no doubt about which is current.
    is_latest = all(order(version, ordered[last]) < 0 for version in ordered[:last])
    return Family(tuple(ordered), is_latest and all(order(*pair) < 0 for pair in pairwise(ordered[last:])))
