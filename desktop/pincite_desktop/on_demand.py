"""A hidden part that is built when it is first needed. Most never are, and building all would stall the window."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pincite_desktop.widgets import column


class OnDemand[Content: QWidget](QWidget):
    def __init__(self, build: Callable[[], Content], after: QWidget) -> None:
        """Tab goes from `after` to its controls."""
        super().__init__()
        self._build, self._after, self._layout = build, after, column()
        self.setLayout(self._layout)
        self.hide()

    @cached_property
    def content(self) -> Content:
        content = self._build()
        self._layout.addWidget(content)
        controls = [one for one in content.findChildren(QWidget) if one.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in pairwise([self._after, *(one for one in controls if one.window() is self.window())]):
            self.setTabOrder(first, second)
        return content

    def reveal(self, is_wanted: bool) -> None:
        if is_wanted:
            self.content.show()
        self.setVisible(is_wanted)
