"""Say which documents are versions of one another, and in which order."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QListWidget, QWidget

from pincite import Document, Family
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import button, column, label, named, row

ABOUT = "Questions are answered from the top version, with what earlier ones said after it."
UNCLEAR = "These do not say which is the newest, so answers show them all. Put the current one on top, and save."


class FamilyDialog(QDialog):
    saved = Signal(list, list)  # ids: of the family from the oldest, and of those taken out

    def __init__(self, own: Document, family: Family | None, library: Sequence[Document], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Versions of {own.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._library = library
        self._names = {version.document.id: version.name for version in family.versions} if family else {}
        self._members = [version.document for version in reversed(family.versions)] if family else [own]
        self._at_first = list(self._members)
        self.list = named(QListWidget(), "Versions, the current one first")
        self.others = named(
            QComboBox(placeholderText="Add an earlier version…", minimumContentsLength=12), "Add a version"
        )
        self.others.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.others.addItems([document.name for document in library])
        self.others.activated.connect(self._add)
        changes = row(
            button("Newer", lambda: self._move(-1)),
            button("Older", lambda: self._move(1)),
            button("Not a version", self._take_out),
            None,
        )
        save = button("Save", self._save, "primary")
        about = label(UNCLEAR if family and not family.is_ordered else ABOUT, "muted")
        ends = row(None, button("Cancel", self.reject), save)
        self.setLayout(column(about, self.list, changes, self.others, ends, margin=LARGE))
        save.setDefault(True)
        self.resize(520, 380)
        self._show(0)

    def _show(self, current: int) -> None:
        self.list.clear()
        self.list.addItems([self._names.get(document.id, document.name) for document in self._members])
        self.list.setCurrentRow(min(current, len(self._members) - 1))

    def _add(self, place: int) -> None:
        if self._library[place] not in self._members:
            self._members.append(self._library[place])
        self._show(self._members.index(self._library[place]))
        self.others.setCurrentIndex(-1)

    def _move(self, by: int) -> None:
        place = self.list.currentRow()
        if place >= 0 and 0 <= place + by < len(self._members):
            self._members.insert(place + by, self._members.pop(place))
            self._show(place + by)

    def _take_out(self) -> None:
        if len(self._members) > 1 and (place := self.list.currentRow()) >= 0:
            del self._members[place]
            self._show(place)

    def _save(self) -> None:
        taken_out = [document.id for document in self._at_first if document not in self._members]
        if taken_out or len(self._members) > 1:
            self.saved.emit([document.id for document in reversed(self._members)], taken_out)
        self.accept()
