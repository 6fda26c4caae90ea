"""Selecting words in a page view, by mouse and by keyboard."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent

from pincite import Box, Word, line_boxes
from pincite_desktop import theme
from pincite_desktop.evidence import selection
from pincite_desktop.evidence.selection import Place

if TYPE_CHECKING:
    from pincite_desktop.evidence.page_view import PageView

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_BY_WORD: dict[int, int] = {Key.Key_Right: 1, Key.Key_Left: -1}
_BY_LINE: dict[int, int] = {Key.Key_Down: 1, Key.Key_Up: -1}


class Selector(QObject):
    changed = Signal()

    def __init__(self, view: PageView) -> None:
        super().__init__(view)
        self._view, self._pages = view, view.images.words
        self.words: dict[int, list[Word]] = {}  # by page
        self._anchor: Place | None = None
        self._end: Place | None = None
        view.installEventFilter(self)
        view.viewport().installEventFilter(self)

    @property
    def text(self) -> str:
        return selection.as_text(self.words)

    def clear(self) -> None:
        self._select(None, None)

    def select_boxes(self, page: int, boxes: list[Box]) -> None:
        if words := self._pages.get(page):
            (left, top, _, bottom), (_, last_top, right, last_bottom) = boxes[0], boxes[-1]
            first = selection.nearest_word(words, left + 1, (top + bottom) / 2)
            last = selection.nearest_word(words, right - 1, (last_top + last_bottom) / 2)
            self._select((page, first), (page, last))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            return watched is self._view.viewport() and self._follow_mouse(event)
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._follow_key(event)

    def _follow_mouse(self, event: QMouseEvent) -> bool:
        place = self._word_at(self._view.mapToScene(event.position().toPoint()))
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self._select(place, place)
        elif event.type() == QEvent.Type.MouseButtonPress and not event.modifiers() & Modifier.ShiftModifier:
            self._select(place, None)
        elif place and self._has_words_up_to(place):
            self._select(self._anchor or place, place)
        return True

    def _has_words_up_to(self, place: Place) -> bool:
        """A page that was scrolled past unseen would be missing from the selection."""
        first, last = sorted([(self._anchor or place)[0], place[0]])
        return all(page in self._pages for page in range(first, last))

    def _follow_key(self, event: QKeyEvent) -> bool:
        key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
        if event.matches(QKeySequence.StandardKey.Copy) and self.words:
            QGuiApplication.clipboard().setText(self.text)
        elif key in (Key.Key_Home, Key.Key_End):
            self._view.reveal(1 if key == Key.Key_Home else len(self._view.sheets))
        elif modifiers == Modifier.ShiftModifier and key in _BY_WORD | _BY_LINE:
            self._step(key, extends=True)
        elif modifiers == Modifier.ControlModifier and key in _BY_WORD | _BY_LINE:
            self._step(key, extends=False)
        else:
            return False
        return True

    def _step(self, key: int, extends: bool) -> None:
        """To the next word or line. Where no selection is in view, it starts with the first word that is."""
        by, seen = (_BY_WORD | _BY_LINE)[key], self._view.visible_area()
        if self._end and seen.intersects(self._area(self._end)):
            foremost = max if by > 0 else min
            edge = self._end if extends or not self._anchor else foremost(self._anchor, self._end)
            start = selection.next_word(self._pages, edge, by)
        elif first := self._word_at(seen.topLeft() + QPointF(0, seen.height() / 4)):
            start, extends = selection.line_end(self._pages, first, -1), False
        else:
            return
        end = selection.line_end(self._pages, start, by) if key in _BY_LINE else start
        self._select(self._anchor if extends else start, end)
        self._view.ensureVisible(self._area(end), 10, 40)

    def _select(self, anchor: Place | None, end: Place | None) -> None:
        self._anchor, self._end = anchor, end
        self.words = selection.words_between(self._pages, anchor, end) if anchor and end else {}
        boxes = [(page, box) for page, words in self.words.items() for box in line_boxes(words)]
        self._view.mark("selected", boxes, theme.SELECTED)
        self.changed.emit()

    def _word_at(self, point: QPointF) -> Place | None:
        if not self._view.sheets:
            return None
        page, point = self._view.sheets.on_page(point)
        words = self._pages.get(page)
        return (page, selection.nearest_word(words, point.x(), point.y())) if words else None

    def _area(self, place: Place) -> QRectF:
        page, index = place
        return self._view.sheets.in_scene(page, self._pages[page][index].box)
