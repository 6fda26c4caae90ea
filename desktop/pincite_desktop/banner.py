"""A strip at the top of the window for a state that the user can do something about."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar

from pincite import Progress
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import IconButton, button, label, row

Action = tuple[str, Callable[[], object]]


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._action: Action | None = None
        self.text = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(180)
        self.button = button("", lambda: self._action and self._action[1]())
        layout = row(self.text, self._bar, self.button, IconButton("close", "Dismiss", self.hide))
        layout.setContentsMargins(LARGE, SMALL, SMALL, SMALL)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def inform(self, text: str, action: Action | None = None) -> None:
        self._show(text, action, "banner", False)

    def warn(self, text: str, action: Action | None = None) -> None:
        self._show(text, action, "warning", False)

    def progress(self, progress: Progress, action: Action | None = None) -> None:
        amount = f": {progress.done / 1e6:,.0f} of {progress.total / 1e6:,.0f} MB" if progress.total > 1e6 else "…"
        self._bar.setRange(0, 1000 if progress.total else 0)
        self._bar.setValue(1000 * progress.done // max(1, progress.total))
        self._show(progress.label + amount, action, "banner", True)

    def _show(self, text: str, action: Action | None, role: str, in_progress: bool) -> None:
        self._action = action
        self.text.setText(text)
        self.button.setText(action[0] if action else "")
        self.button.setAccessibleName(self.button.text())
        self.button.setVisible(action is not None)
        self._bar.setVisible(in_progress)
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
        self.show()
