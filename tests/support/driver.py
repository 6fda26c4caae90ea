"""Works the window as a user does: with drops, clicks and keys."""

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from pincite import Library
from pincite_desktop.window import Window

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.library = Library(may_download=False)
        self.window = Window(self.library)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()

    def quit(self):
        if self.window:
            self.window.close()
            self.library.close()
            self.window.deleteLater()
            self.window = None
            self.qtbot.wait(10)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        self.qtbot.wait(20)  # for layouts to settle

    def drop(self, *paths, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        target, actions = on or self.window, Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        event = self.drag(data, target, target.rect().center(), actions, Qt.KeyboardModifier.ShiftModifier)
        assert event.dropAction() == Qt.DropAction.CopyAction

    def drag(self, data, target, point, actions=Qt.DropAction.CopyAction, modifier=Qt.KeyboardModifier.NoModifier):
        """The events go to the window's handle, so Qt itself decides which widget gets them."""
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(target.mapTo(self.window, point).toPointF(), actions, data, LEFT, modifier)
            QApplication.sendEvent(self.window.windowHandle(), event)
        return event

    @property
    def rows(self):
        return {row.document.name: row for row in self.window.documents.rows.rows()}

    def until_ready(self, *names):
        self.until(lambda: all(name in self.rows and self.rows[name].document.state == "indexed" for name in names))

    def row_index(self, name):
        model = self.window.documents.rows
        return next(index for index in map(model.index, range(model.rowCount())) if index.data() == name)

    def click_row(self, name, button_area=None):
        view = self.window.documents.view
        area = view.visualRect(self.row_index(name))
        self.qtbot.mouseClick(
            view.viewport(), LEFT, pos=button_area(area).center() if button_area else area.topLeft() + QPoint(16, 16)
        )

    def type_question(self, question):
        self.qtbot.keyClicks(self.window.conversation.question, question)
        self.qtbot.keyClick(self.window.conversation.question, Qt.Key.Key_Return)

    def ask(self, question):
        self.type_question(question)
        return self.finished()

    def finished(self):
        self.until(lambda: not self.window.conversation.session.running and self.card.answer.id)
        return self.card

    @property
    def card(self):
        return self.window.conversation.transcript.cards[-1]

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def press(self, *chords):
        for chord in chords:
            self.qtbot.keySequence(QApplication.focusWidget() or self.window, QKeySequence(chord))
            self.qtbot.wait(20)

    def button(self, name, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and (b.accessibleName() or b.text()).startswith(name))

    def click(self, name, within=None):
        self.qtbot.mouseClick(self.button(name, within), LEFT)

    def click_link(self, label, link):
        """Move over the label until the pointer is on the link, and click there."""
        self.window.conversation.transcript.let_go()
        self.window.conversation.transcript.ensureWidgetVisible(label)
        self.qtbot.wait(20)
        hovered = []
        label.linkHovered.connect(hovered.append)
        for point in (QPoint(x, y) for y in range(6, label.height(), 8) for x in range(2, label.width(), 6)):
            self.qtbot.mouseMove(label, point)
            if hovered[-1:] == [link]:
                self.qtbot.mouseClick(label, LEFT, pos=point)
                return
        raise AssertionError(f"no link {link}")

    def text(self, within=None):
        return "\n".join(label.text() for label in (within or self.window).findChildren(QLabel) if label.isVisible())
