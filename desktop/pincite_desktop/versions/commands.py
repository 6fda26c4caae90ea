"""The library's commands about versions."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from pincite import Document, Family, Library, Removed
from pincite_desktop.jobs import Jobs
from pincite_desktop.versions.family_dialog import FamilyDialog
from pincite_desktop.versions.redline_window import RedlineWindow


class _Known(NamedTuple):
    documents: list[Document]
    own: Document | None
    family: Family | None
    kept: list[Removed]


class VersionCommands:
    def __init__(self, library: Library, jobs: Jobs, on_changed: Callable[[], None], parent: QWidget) -> None:
        self._library, self._jobs, self._on_changed, self._parent = library, jobs, on_changed, parent

    def arrange(self, document: Document | None) -> None:
        self._jobs.run(lambda: self._known(document), self._open_family)

    def compare(self, document: Document | None) -> None:
        """With the version before it, or else after it, or else with what its last edit replaced."""
        self._jobs.run(lambda: self._known(document), self._open_redline)

    def _known(self, chosen: Document | None) -> _Known:
        """With no document chosen, the first family will do."""
        documents = [document for document in self._library.documents() if document.content]
        families = self._library.versions.families()
        if chosen is None and families:
            chosen = families[0].versions[-1].document
        content = chosen.content if chosen else None
        own = next((document for document in documents if document.content == content), None)
        family = next((one for one in families if any(v.document.content == content for v in one.versions)), None)
        return _Known(documents, own, family, [one for one in self._library.removed() if one.cause == "replaced"])

    def _open_family(self, known: _Known) -> None:
        if known.own is None:
            self._jobs.failed.emit("Select a document in the library first.")
            return
        dialog = FamilyDialog(known.own, known.family, known.documents, self._parent)
        dialog.saved.connect(self._save)
        dialog.open()

    def _save(self, oldest_first: list[int], taken_out: list[int]) -> None:
        def save() -> None:
            for document in taken_out:
                self._library.versions.split(document)
            self._library.versions.arrange(oldest_first)

        self._jobs.run(save, lambda _: self._on_changed())

    def _open_redline(self, known: _Known) -> None:
        window = RedlineWindow(self._library, self._jobs, known.documents, known.kept, self._parent)
        window.show()
        if known.family and known.own:
            versions = known.family.versions
            place = max(1, [version.document.content for version in versions].index(known.own.content))
            texts = [version for version in versions[:place] if not version.is_amendment] or [versions[0]]
            listed = {document.id: document for document in known.documents}
            window.compare(listed.get(texts[-1].document.id), listed.get(versions[place].document.id))
        else:
            replaced = (one for one in known.kept if known.own and one.path == known.own.path)
            window.compare(next(replaced, None), known.own)
