from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from pincite import Reaction
from pincite_resources import SAMPLE

DOSE = "What is the starting dose of velorastat?"


def name_of(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def tab_to(app, name):
    """Returns the controls on the way."""
    passed = []
    for _ in range(80):
        passed.append(name_of(QApplication.focusWidget()))
        if passed[-1].startswith(name):
            return passed
        app.key(Qt.Key.Key_Tab)
    raise AssertionError(f"Tab never reaches {name}")


def unnamed_controls(window):
    """The parts of a combo box or spin box go by its name."""
    controls = [w for w in window.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    return [
        f"{w} in {w.parent()}" for w in controls if not name_of(w) and not (w.focusProxy() and name_of(w.focusProxy()))
    ]


def test_the_whole_journey_by_keyboard_with_every_control_named(open_app, ollama, qtbot):
    ollama.reply = ["The starting dose of velorastat is 40 mg once daily [1]."]
    app = open_app()
    window, unnamed = app.window, []
    tab_to(app, "Try the sample")
    app.press("Space")
    app.until_ready(SAMPLE.name)

    app.press("Ctrl+L")
    qtbot.keyClicks(QApplication.focusWidget(), DOSE)
    app.press("Return")
    answer = app.finished().answer
    for control in ("Why this score", "Open source", "Dislike", "Copy with citations", "Like"):
        tab_to(app, control)
        app.press("Space")
        unnamed += unnamed_controls(window)
        if control in ("Why this score", "Dislike"):  # what they open comes next, though it was built last
            passed = tab_to(app, "Advanced" if control.startswith("Why") else "Correction")
            assert "Question" not in passed
    app.until(lambda: app.library.feedback.reactions(answer.conversation) == {answer.id: Reaction("like")})
    assert QGuiApplication.clipboard().text() == answer.with_citations()

    app.press("F3", "Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "exclusion")
    app.until(lambda: window.evidence.view.layers.get("matches"))
    unnamed += unnamed_controls(window)
    app.press("Ctrl+2")
    app.until(lambda: window.statistics.figures["Satisfaction"].text() == "100%")
    unnamed += unnamed_controls(window)

    app.press("Ctrl+K")
    app.until(lambda: len(window.conversation.transcript.cards) > 5 and not window.conversation.session.running)
    for chord in ("Ctrl+,", "Ctrl+Shift+H"):
        app.press(chord)
        app.until(lambda: isinstance(QApplication.activeWindow(), QDialog))
        unnamed += unnamed_controls(window)
        app.press("Esc")
        with qtbot.waitActive(window):
            window.activateWindow()  # as a window manager would

    app.press("Ctrl+D", "Home", "Del")
    app.until(QApplication.activeModalWidget)
    unnamed += unnamed_controls(window)
    for control in ("Also erase the answers", "Remove"):
        tab_to(app, control)
        app.press("Space")
    app.until(lambda: not app.rows)
    assert app.library.history.conversations() == []
    assert unnamed == []
