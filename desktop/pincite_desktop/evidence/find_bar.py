"""Find text in the open document."""

from itertools import islice

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from pincite import Box, Library
from pincite_desktop import theme
from pincite_desktop.evidence.escape import Escape
from pincite_desktop.evidence.page_view import PageView
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.widgets import IconButton, label, named, row

TYPING_PAUSE_MS = 250
MOST_FOUND = 1000


class FindBar(QWidget):
    def __init__(self, library: Library, jobs: Jobs, view: PageView) -> None:
        super().__init__()
        self._library, self._jobs, self._view = library, jobs, view
        self._content = ""
        self._found: list[tuple[int, list[Box]]] = []
        self._current = 0
        self._job = Job()
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.field = named(QLineEdit(placeholderText="Find in document"), "Find in document")
        self.field.textEdited.connect(lambda: self._pause.start())
        self.field.returnPressed.connect(
            lambda: self.step(1) if self._found and not self._pause.isActive() else self._search()
        )
        self.count = label(role="muted", wrap=False)
        steps = (
            IconButton("up", "Previous match", lambda: self.step(-1)),
            IconButton("down", "Next match", lambda: self.step(1)),
        )
        self.setLayout(
            row(
                self.field,
                self.count,
                *steps,
                IconButton("close", "Close find", self.dismiss),
                spacing=theme.SMALL,
            )
        )
        self.hide()
        Escape(self, self.dismiss)

    def use(self, content: str) -> None:
        self._content = content
        self._forget()

    def open(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def dismiss(self) -> None:
        """The match stays selected, to be copied or asked about."""
        if self._found:
            self._view.selector.select_boxes(*self._found[self._current])
        self._forget()
        self._view.setFocus()
        self.hide()

    def step(self, by: int) -> None:
        if self._found:
            self._current = (self._current + by) % len(self._found)
            page, boxes = self._found[self._current]
            self._view.mark("current match", [(page, box) for box in boxes], theme.CURRENT_FOUND)
            self._view.reveal(page, boxes[0])
            self.count.setText(f"{self._current + 1} of {len(self._found)}{'+' * (len(self._found) == MOST_FOUND)}")

    def _forget(self) -> None:
        self._pause.stop()
        self._job.drop()
        self._found = []
        self.count.clear()
        for layer in ("matches", "current match"):
            self._view.mark(layer, [], theme.FOUND)

    def _search(self) -> None:
        self._forget()
        content, text, job = self._content, self.field.text().strip(), Job()
        if text:
            self.count.setText("Searching…")
            find = self._library.pages.find
            self._job = self._jobs.run(
                lambda: list(islice(find(content, text, job.stop), MOST_FOUND)),
                self._show,
                lane="long",
                job=job,
            )

    def _show(self, found: list[tuple[int, list[Box]]]) -> None:
        self._found = found
        self.count.setText("Not found")
        self._view.mark("matches", [(page, box) for page, boxes in found for box in boxes], theme.FOUND)
        here = self._view.current_page()
        self._current = next((place for place, (page, _) in enumerate(found) if page >= here), 0)
        self.step(0)
