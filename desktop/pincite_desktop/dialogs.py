"""Small questions to the user. None of them blocks the event loop."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget


def confirm(parent: QWidget, question: str, consequence: str, verb: str, action: Callable[[], object]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, verb, question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(consequence)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask_name(parent: QWidget, title: str, current: str, action: Callable[[str], object]) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText("Name")
    dialog.setTextValue(current)
    dialog.textValueSelected.connect(action)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask_export_file(parent: QWidget, name: str, endings: tuple[str, ...], action: Callable[[str], object]) -> None:
    kinds = {"pdf": "PDF evidence pack", "md": "Markdown", "csv": "CSV table"}
    filters = {f"{kinds[ending]} (*.{ending})": ending for ending in endings}
    dialog = QFileDialog(parent, "Export", "".join(c for c in name if c.isalnum() or c in " -_")[:60].strip())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(endings[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.fileSelected.connect(action)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
