"""The changes between two of the library's contents."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pincite.answers.caveats import describe_pages
from pincite.documents.structure.model import Tree
from pincite.errors import UsageError
from pincite.limits import GRID_CELLS
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.versions.amendments import Provision, provisions
from pincite.versions.changes import Change, Compared, Edit, Redline, Side
from pincite.versions.counterparts import counterpart
from pincite.versions.differences import Differences, differences, heading_of
from pincite.versions.families import Version
from pincite.versions.statements import Stated

KEPT = 8  # comparisons

Read = tuple[int, int | None]  # a content, and how often it has been read


class Comparing:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._differences, self._provisions = lru_cache(KEPT)(self._differ), lru_cache(KEPT)(self._provide)
        self._verdicts = lru_cache(GRID_CELLS)(self._verdict)  # an open grid asks again after each change

    def tree(self, content_id: int) -> Tree:
        return self._store.passages.tree(content_id)

    def differences(self, old: int, new: int) -> Differences:
        return self._differences(self._read(old), self._read(new))

    def provisions(self, amendment: int, amended: int) -> list[Provision]:
        return self._provisions(self._read(amendment), self._read(amended))

    def says_otherwise(self, newer: Version, used: Sequence[Stated], version: Version) -> bool:
        """Whether `newer` changes or drops any of these statements of `version`."""
        return self._verdicts(
            self._read(newer.content_id), newer.is_amendment, (*used,), self._read(version.content_id)
        )

    def redline(self, old: Compared, new: Compared, is_amendment: bool = False) -> Redline:
        """With `is_amendment`, what `new` leaves unsaid stands, and is not removed."""
        before, after = self._with_text(old), self._with_text(new)
        if is_amendment:
            return Redline(old, new, tuple(self._amending(after, before)))
        return Redline(old, new, *self.differences(before, after))

    def _amending(self, amendment: int, amended: int) -> Iterator[Change]:
        own, tree, used = self.tree(amendment), self.tree(amended), set[int]()
        changes = {}
        for provision in self.provisions(amendment, amended):
            targets = sorted(provision.targets)
            clause = Side(tuple(tree[index] for index in targets))
            wording = Side(tuple(own[index] for index in provision.blocks))
            whole = Edit((0, len(clause.text)), (0, len(wording.text)))
            changes[provision.blocks[0]] = Change("changed", heading_of(tree, targets[0]), clause, wording, (whole,))
            used.update(provision.blocks)
        for index in own.content:
            if index in changes:
                yield changes[index]
            elif index not in used and own[index].kind != "heading":
                yield Change("added", heading_of(own, index), None, Side((own[index],)))

    def _with_text(self, compared: Compared) -> int:
        content_id = self._store.contents.find(compared.content)
        if content_id is None or not self.tree(content_id).content:
            raise UsageError(f"{compared.name} has no text to compare yet.", "Try again when it has been read.")
        return content_id

    def _read(self, content_id: int) -> Read:
        return content_id, self._store.contents.revision(content_id)

    def _verdict(self, newer: Read, is_amendment: bool, used: tuple[Stated, ...], old: Read) -> bool:
        if is_amendment:
            places = {stated.place_in(self.tree(old[0])) for stated in used}
            return any(places & provision.targets for provision in self._provisions(newer, old))
        changes = self._differences(old, newer).changes
        return any(counterpart(stated, changes, is_of_old=True) for stated in used)

    def _differ(self, old: Read, new: Read) -> Differences:
        return differences(self.tree(old[0]), self.tree(new[0]))

    def _provide(self, amendment: Read, amended: Read) -> list[Provision]:
        return provisions(self.tree(amendment[0]), self.tree(amended[0]))


def compared(document: Document) -> Compared:
    return Compared(document.name, document.content or "")


def unread_notes(*documents: Document) -> tuple[str, ...]:
    """What stands on such pages would pass for added or removed."""
    gaps = {d.name: tuple(sorted({*d.unreadable_pages, *d.pages_to_recognise})) for d in documents}
    return tuple(f"Not compared, for lack of text: {name}, {describe_pages(own)}." for name, own in gaps.items() if own)
