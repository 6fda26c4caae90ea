import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

from pincite import Library, Settings
from pincite_desktop.dialogs import Prompt
from pincite_desktop.shortcuts import MenusFirst
from support.driver import LEFT
from support.pdfs import text_pdf

RENT, NOTICE = "How much is the monthly rent?", "How long is the notice period?"


def lease(folder, name, rent):
    return text_pdf(folder / name, f"The monthly rent is {rent} euros. The notice period is three months.")


@pytest.fixture
def app(open_app, tmp_path):
    with Library() as library:
        library.save_settings(Settings(use_model=False))
        library.add(lease(tmp_path, "alder.pdf", 731), lease(tmp_path, "birch.pdf", 842))
    app = open_app()
    app.until_ready("alder.pdf", "birch.pdf")
    return app


def enter(app, text):
    app.qtbot.keyClicks(QApplication.focusWidget(), text)
    app.press("Return")


def cells(app):
    return list(app.window.work.grid.session.loaded.grid.cells())


def until_filled(app, count):
    app.until(
        lambda: sum(bool(cell.answer) for cell in cells(app)) == count and not app.window.work.grid.session.filling
    )


def export(app, file):
    app.press("Ctrl+E")
    dialog = app.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(file))
    dialog.reject()
    app.until(lambda: "Exported" in app.window.statusBar().currentMessage())


def choose(app, text):
    app.until(QApplication.activePopupWidget)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    menu.close()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()


def test_a_grid_is_made_checked_corrected_and_exported_by_keyboard(app, open_app, tmp_path):
    app.press("Ctrl+G")
    enter(app, RENT)
    enter(app, NOTICE)
    until_filled(app, 4)
    app.press("Ctrl+G", "Ctrl+Home", "Down")
    app.until(lambda: "842" in app.window.evidence.passage.toPlainText())
    app.press("Space", "Right", "Return")
    enter(app, "Six months")
    app.until(lambda: [cell.status for cell in cells(app)] == ["", "Verified", "", "Corrected"])
    assert app.window.work.grid.table.hasFocus()
    app.press("Del")
    assert not app.window.findChild(Prompt)
    export(app, tmp_path / "grid.xlsx")
    assert openpyxl.load_workbook(tmp_path / "grid.xlsx")["Grid"]["E3"].value == "Six months"

    app.quit()
    app = open_app()
    until_filled(app, 4)
    assert cells(app)[3].text == "Six months"


def test_compare_starts_a_grid_and_a_dropped_file_fills_only_its_row(app, tmp_path):
    assert "Asking 2 documents: alder.pdf, birch.pdf" in app.text()
    app.type_question(f"/compare {RENT}")
    until_filled(app, 2)
    before = [cell.answer.id for cell in cells(app)]
    app.drop(lease(tmp_path, "cedar.pdf", 953))
    until_filled(app, 3)
    assert ([cell.answer.id for cell in cells(app)[:2]], "953" in cells(app)[2].text) == (before, True)


def test_a_correction_that_is_left_half_typed_goes_to_its_own_cell(app):
    app.press("Ctrl+G")
    enter(app, RENT)
    until_filled(app, 2)
    table = app.window.work.grid.table
    app.press("Ctrl+G", "Ctrl+Home", "F2")
    app.qtbot.keyClicks(QApplication.focusWidget(), "750")
    app.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.cells.index(1, 0)).center())
    app.until(lambda: cells(app)[0].text == "750" and not app.window.work.grid.panel.correction.text())
    assert cells(app)[1].review is None


def test_a_stopped_grid_waits_for_fill_and_its_questions_become_a_checklist(app):
    pane = app.window.work.grid
    app.press("Ctrl+G")
    pane.session.changed.connect(pane.session.stop)
    enter(app, RENT)
    app.until(lambda: pane.fill_button.isVisible() and pane.fill_button.text().startswith("Fill"))
    pane.session.changed.disconnect(pane.session.stop)
    app.click("Fill")
    until_filled(app, 2)

    app.click("Checklists")
    choose(app, "Save these")
    prompt = app.window.findChild(Prompt)
    prompt.findChild(QLineEdit).setText("Leases")
    prompt.accept()
    app.click("New grid")
    app.until(lambda: not cells(app))
    app.click("Checklists")
    choose(app, "Ask “Leases”")
    until_filled(app, 2)
    assert (cells(app)[0].column.question.text, len(pane.session.loaded.titles)) == (RENT, 2)


def test_answers_and_passages_are_kept_noted_ordered_and_exported(app, tmp_path):
    kept = app.window.work.kept
    app.ask(RENT)
    app.click("Keep this answer")
    app.press("Ctrl+S")
    app.until(lambda: app.window.evidence.passage.toPlainText())
    app.click("Keep", app.window.evidence)
    app.press("Ctrl+Shift+K")
    app.until(lambda: kept.items.count() == 2)
    kept.panel.note.setFocus()
    app.qtbot.keyClicks(kept.panel.note, "Ask the agent")
    app.click("Move down")
    export(app, tmp_path / "pack.md")
    text = (tmp_path / "pack.md").read_text("utf-8")
    assert text.index("## From ") < text.index(RENT) < text.index("Note: Ask the agent")


def test_a_text_field_leaves_the_menus_their_shortcuts(app):
    """Only X11 gives these keys to text fields, so the test asks what the field would be asked there."""

    def is_left_to_the_menus(key):
        event = QKeyEvent(QKeyEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
        return app.window.findChild(MenusFirst).eventFilter(app.window.conversation.question, event)

    keys = Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_D, Qt.Key.Key_C, Qt.Key.Key_U
    assert list(map(is_left_to_the_menus, keys)) == [True, True, True, False, False]
