"""Collections, the inbox and watched folders, as commands."""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from pincite import Library, counted, outside_environment
from pincite_desktop import dialogs
from pincite_desktop.library.rows import Heading, Row
from pincite_desktop.widgets import add_command, named

ERASES = "The library's copy and all that was read from it are erased. Your own files are not touched."
WITH_KEPT = "What the Removed list keeps of it is erased too."

Change = Callable[[Callable[[], object]], None]  # runs a change to the library, then shows the result


class Organising:
    def __init__(
        self, library: Library, change: Change, on_answers_erased: Callable[[], None], parent: QWidget
    ) -> None:
        self._library, self._change, self._parent = library, change, parent
        self._on_answers_erased = on_answers_erased

    def new_collection(self, documents: list[int] | None = None) -> None:
        dialogs.ask_name(self._parent, "New collection", "", partial(self.move, documents or []))

    def move(self, documents: list[int], collection: str) -> None:
        self._change(lambda: self._library.move(documents, collection))

    def remove(self, row: Row | Heading) -> None:
        if isinstance(row, Heading):
            question = f"Remove the collection {row.name} and its {counted(len(row.ids), 'document')}?"
        else:
            question = f"Remove {row.name} from the library?"
        answers = answers_box()

        def remove() -> None:
            erase = (
                partial(self._library.remove, row.document.id)
                if isinstance(row, Row)
                else partial(self._library.remove_collection, row.name)
            )
            self._change(partial(erase, with_answers=answers.isChecked()))
            if answers.isChecked():
                self._on_answers_erased()

        dialogs.confirm(self._parent, question, f"{ERASES} {WITH_KEPT}", "Remove", remove, answers)

    def watch_folder(self) -> None:
        dialogs.ask_folder(
            self._parent, "Watch a folder", lambda f: self._change(lambda: self._library.folders.watch(f))
        )

    def open_inbox(self) -> None:
        _open_folder(self._library.folders.inbox)

    def open_templates(self) -> None:
        self._library.templates.folder.mkdir(exist_ok=True)
        _open_folder(self._library.templates.folder)

    def fill_menu(self, menu: QMenu, row: Row | Heading, collections: list[str]) -> None:
        if isinstance(row, Heading):
            rename = lambda name: self._change(lambda: self._library.collections.rename(row.name, name))  # noqa: E731
            add_command(menu, "Rename…", lambda: dialogs.ask_name(self._parent, "Rename collection", row.name, rename))
            for folder in row.folders:
                unwatch = partial(self._library.folders.unwatch, folder.path)
                add_command(menu, f"Stop watching {folder.path.name}", partial(self._change, unwatch))
        else:
            targets = menu.addMenu("Move to")
            for name in (name for name in collections if name != row.collection):
                add_command(targets, name, partial(self.move, row.ids, name))
            add_command(targets, "New collection…", partial(self.new_collection, row.ids))
        add_command(menu, "Remove…", partial(self.remove, row))


def answers_box() -> QCheckBox:
    text = "Also erase the answers that quote it"
    return named(QCheckBox(text), text)


def _open_folder(folder: Path) -> None:
    if sys.platform == "linux" and shutil.which("xdg-open"):  # Qt would pass a bundle's libraries on to it
        opener = QProcess()
        opener.setProgram("xdg-open")
        opener.setArguments([str(folder)])
        opener.setEnvironment([f"{name}={value}" for name, value in outside_environment().items()])
        opener.startDetached()
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
