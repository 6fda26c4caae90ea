"""`Library.versions`: see and arrange families, and compare two documents."""

from collections.abc import Iterable
from dataclasses import replace

from pincite.errors import UsageError
from pincite.store.document import Document
from pincite.store.removed import Removed
from pincite.store.selection import Name, select
from pincite.store.store import Store
from pincite.versions.changes import Compared, Redline
from pincite.versions.comparing import Comparing, compared, unread_notes
from pincite.versions.families import Families, Family
from pincite.versions.superseding import Superseding


class Versions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.known, self.comparing = Families(store), Comparing(store)

    def families(self) -> list[Family]:
        return list(self.known.kin().families)

    def superseding(self) -> Superseding:
        return Superseding(self.known, self.comparing)

    def label(self, content: str) -> str:
        """What a content states as its version, such as "version 2 of 1 March 2024". Empty if it states none."""
        edition = self._store.editions.of(content)
        return edition.label if edition else ""

    def arrange(self, oldest_first: Iterable[Name], collection: str | None = None) -> None:
        """Make these a family, in this order, whatever they state."""
        contents = list(dict.fromkeys(d.content_id for d in self._readable(oldest_first, collection)))
        library = self._store.catalog.documents()
        self._store.editions.arrange([[d.id for d in library if d.content_id == content] for content in contents])

    def split(self, document: Name, collection: str | None = None) -> None:
        """It is no version of any other document, now or later, until it is arranged with one."""
        self.arrange([document], collection)

    def changes(self, old: Name, new: Name, collection: str | None = None) -> Redline:
        return self.between(*self._readable([old, new], collection))

    def between(self, old: Document, new: Document) -> Redline:
        family = self.known.kin().family_of.get(new.content_id or 0)
        amends = {version.content_id: version.is_amendment for version in family.versions} if family else {}
        is_amendment = amends.get(new.content_id or 0) is True and amends.get(old.content_id or 0) is False
        return replace(self.comparing.redline(compared(old), compared(new), is_amendment), notes=unread_notes(old, new))

    def replaced(self, document: Document) -> list[Removed]:
        """What edits of its file replaced, as long as it is kept. The latest comes first."""
        kept = self._store.removed.versions(document.path, document.collection)
        return [version for version in kept if version.cause == "replaced"]

    def since_edit(self, document: Name, removed_id: int | None = None, collection: str | None = None) -> Redline:
        """From what the last edit of its file replaced, or from any one in the removed list."""
        (new,) = self._readable([document], collection)
        kept = self.replaced(new) if removed_id is None else [self._store.removed.get(removed_id)]
        if not kept:
            raise UsageError(f"No earlier version of {new.name} is kept.", "Name two documents to compare.")
        old = Compared(f"{kept[0].name} until {kept[0].removed_at.astimezone():%Y-%m-%d %H:%M}", kept[0].content)
        return replace(self.comparing.redline(old, compared(new)), notes=unread_notes(new))

    def _readable(self, names: Iterable[Name], collection: str | None) -> list[Document]:
        documents = select(self._store.catalog.documents(), names, collection)
        for document in documents:
            if document.content is None:
                raise UsageError(f"{document.name} has no text yet.", document.reason or "It is still to be read.")
        return documents
