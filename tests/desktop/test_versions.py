"""Families in the library, and two versions side by side."""

import pytest
from PySide6.QtCore import Qt

from pincite import Sentence
from pincite_desktop.conversation.answer_text import AnswerText
from pincite_desktop.versions.family_dialog import FamilyDialog
from pincite_desktop.versions.redline_window import RedlineWindow
from support.contracts import contract, contract_pdf, edited
from support.versions import leave


@pytest.fixture
def app(open_app):
    return open_app()


def opened(app, command, kind):
    next(a for menu in app.window.menuBar().actions() for a in menu.menu().actions() if a.text() == command).trigger()
    app.until(lambda: app.window.findChild(kind))
    return app.window.findChild(kind)


def test_the_library_groups_a_family_and_the_user_settles_its_order(app, tmp_path):
    app.drop(leave(tmp_path / "a.pdf", "For all staff.", 25), leave(tmp_path / "b.pdf", "For all staff.", 28))
    app.until_ready("a.pdf", "b.pdf")
    assert "order unclear" in app.rows["a.pdf"].status
    dialog = opened(app, "&Versions…", FamilyDialog)
    app.click("Older", dialog)
    app.click("Save", dialog)
    app.until(lambda: "Current" in app.rows["a.pdf"].status)
    assert (list(app.rows), "Superseded" in app.rows["b.pdf"].status) == (["a.pdf", "b.pdf"], True)
    dialog = opened(app, "&Versions…", FamilyDialog)
    app.click("Not a version", dialog)
    app.click("Save", dialog)
    app.until(lambda: not app.rows["b.pdf"].standing)


def test_two_versions_scroll_together_with_their_changes_marked(app, tmp_path):
    original = contract(1, 6)
    revised, planted = edited(original, 2)
    app.drop(
        contract_pdf(tmp_path / "old.pdf", original, "a4", "Version 1"),
        contract_pdf(tmp_path / "new.pdf", revised, "a5", "Version 2"),
    )
    app.until_ready("old.pdf", "new.pdf")
    window = opened(app, "Compare Ve&rsions…", RedlineWindow)
    app.until(lambda: window.listed)
    assert len(window.listed) == len(planted)
    old, new = window.pages.old, window.pages.new
    app.until(lambda: any("removed" in layer for layer in old.layers) and any("added" in layer for layer in new.layers))
    app.qtbot.keyClick(window.list, Qt.Key.Key_End)
    last = window.listed[-1]
    assert (last.new or last.old).text[:20] in window.wording.toPlainText()
    assert new.current_page() > old.current_page() > 1
    ours, theirs = app.library.versions.changes("old.pdf", "new.pdf").anchors[20]
    old.go_to_level(old.sheets.level(ours.page, ours.box[1]))
    assert abs(new.level - new.sheets.level(theirs.page, theirs.box[1])) < 12
    window.close()


def test_an_edited_file_is_shown_beside_what_it_replaced(app, tmp_path):
    app.library.add(leave(tmp_path / "policy.pdf", "For all staff.", 25))
    app.drop(leave(tmp_path / "policy.pdf", "For all staff.", 28))
    app.until(app.library.count_removed)
    app.until_ready("policy.pdf")
    app.window.documents.view.setCurrentIndex(app.row_index("policy.pdf"))
    window = opened(app, "Compare Ve&rsions…", RedlineWindow)
    app.until(lambda: window.pages.old.layers.get("weighty removed 1"))
    assert "25 28" in window.wording.toPlainText()
    window.close()


@pytest.mark.parametrize("says_otherwise", [True, False])
def test_a_quote_that_says_otherwise_is_never_folded_away(qtbot, says_otherwise):
    qtbot.addWidget(text := AnswerText())
    text.show_sentences([Sentence("Long words. " * 60), Sentence("“No pets.”", (2,), says_otherwise=says_otherwise)])
    assert ("No pets" in text.text()) == says_otherwise
