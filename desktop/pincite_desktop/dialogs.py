"""Small questions to the user. None of them blocks the event loop."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from pincite_desktop.theme import LARGE, MEDIUM, SMALL
from pincite_desktop.widgets import button, column, label, named, row, wrappable


class Prompt(QDialog):
    """A question, what follows from it, perhaps a field, and two buttons."""

    def __init__(
        self, parent: QWidget, question: str, consequence: str, verb: str, *fields: QWidget, role: str = "primary"
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(verb)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(440)
        self.cancel, self.go = button("Cancel", self.reject), button(verb, self.accept, role)
        texts = [label(wrappable(question), "heading", 1.15), *([label(consequence, "muted")] if consequence else [])]
        buttons = row(None, self.cancel, self.go)
        buttons.setContentsMargins(0, MEDIUM, 0, 0)
        self.setLayout(column(*texts, *fields, buttons, margin=LARGE + SMALL, spacing=12))
        self.go.setDefault(True)
        self.resize(self.width(), self.heightForWidth(self.width()))


def confirm(
    parent: QWidget, question: str, consequence: str, verb: str, action: Callable[[], object], *options: QWidget
) -> None:
    """For what cannot be undone, so Enter cancels."""
    prompt = Prompt(parent, question, consequence, verb, *options, role="danger")
    prompt.cancel.setDefault(True)
    prompt.cancel.setFocus()
    prompt.accepted.connect(lambda: action())
    prompt.open()


def ask_name(parent: QWidget, title: str, current: str, action: Callable[[str], object]) -> None:
    name = named(QLineEdit(current, placeholderText="Name"), "Name")
    name.selectAll()
    prompt = Prompt(parent, title, "", "Save", name)
    prompt.accepted.connect(lambda: action(name.text()))
    prompt.open()


def ask_file(parent: QWidget, title: str, kinds: str, action: Callable[[str], object]) -> None:
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, action)


def ask_folder(parent: QWidget, title: str, action: Callable[[str], object]) -> None:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _open(dialog, action)


def ask_export_file(parent: QWidget, name: str, endings: tuple[str, ...], action: Callable[[str], object]) -> None:
    kinds = {
        "pdf": "PDF evidence pack",
        "md": "Markdown",
        "csv": "CSV table",
        "xlsx": "Excel workbook",
        "zip": "Pincite backup",
    }
    filters = {f"{kinds[ending]} (*.{ending})": ending for ending in endings}
    dialog = QFileDialog(parent, "Save as", "".join(c for c in name if c.isalnum() or c in " -_")[:60].strip())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(endings[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    _open(dialog, action)


def _open(dialog: QFileDialog, action: Callable[[str], object]) -> None:
    dialog.fileSelected.connect(action)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
