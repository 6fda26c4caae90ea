"""The commands of the question box."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit

from pincite import Table


@dataclass(frozen=True)
class Command:
    name: str
    argument: str
    purpose: str
    menu_text: str


COMMANDS = {
    command.name: command
    for command in (
        Command("/find", "TOPIC", "Find the documents on a topic", "&Find Documents…"),
        Command(
            "/compare",
            "QUESTION",
            "Start a grid that asks each ticked document; a key section's title works too",
            "&Compare…",
        ),
        Command("/debug", "QUESTION", "Show every candidate passage and its scores", "&Debug a Question…"),
        Command("/collections", "", "List the collections and watched folders", "Show Co&llections"),
        Command("/stats", "", "Count documents, passages and embeddings", "Show Library &Size"),
        Command("/help", "", "List these commands", "&Help with Commands"),
    )
}


def help_table() -> Table:
    rows: list[tuple[str, ...]] = [(f"{c.name} {c.argument}", c.purpose) for c in COMMANDS.values()]
    return Table("Anything else is a question. Try “Summarise this”, too.", ("Command", "Purpose"), rows)


def add_completion(field: QLineEdit) -> None:
    choices = QStandardItemModel(field)
    for command in COMMANDS.values():
        item = QStandardItem(f"{command.name} {command.argument}   {command.purpose}")
        item.setData(command.name + " " * bool(command.argument), Qt.ItemDataRole.UserRole)
        choices.appendRow(item)
    completer = QCompleter(choices, field)
    completer.setCompletionRole(Qt.ItemDataRole.UserRole)
    field.setCompleter(completer)
