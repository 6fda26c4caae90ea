import csv

import pymupdf
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog

from pincite_desktop.evidence.page_box import page_meant
from pincite_resources import SAMPLE
from support.driver import LEFT

DOSE = "What is the starting dose of velorastat?"


def write(app, text):
    app.qtbot.keyClicks(QApplication.focusWidget(), text)


def read(app, name):
    view = app.window.documents.view
    on_name = view.visualRect(app.row_index(name)).topLeft() + QPoint(60, 14)
    app.qtbot.mouseClick(view.viewport(), LEFT, pos=on_name)
    app.qtbot.mouseDClick(view.viewport(), LEFT, pos=on_name)
    app.until(lambda: app.window.evidence.title.text() == name and app.window.evidence.view.images.words)


def select(app, phrase):
    app.press("Ctrl+F")
    write(app, phrase)
    view = app.window.evidence.view
    app.until(lambda: view.layers.get("current match") and not view.images._job)
    app.press("Esc")


@pytest.fixture
def app(open_app, sample_home):
    started = open_app()
    started.until_ready(SAMPLE.name)
    return started


@pytest.fixture
def report(app, tmp_path):
    """Two pages of front matter, then pages printed from 1, of which the third is landscape."""
    with pymupdf.open() as document:
        for number, topic in enumerate(["Cover", "Preface", "Apples", "Pears", "Plums", "Figs", "Dates"]):
            page = document.new_page(**({"width": 842, "height": 595} if number == 4 else {}))
            page.insert_text((72, 100), topic, fontsize=18, fontname="hebo")
            page.insert_text((72, 140), f"{topic} are dealt with here, in small type and at some length.", fontsize=8)
        document.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": 2, "style": "D"}])
        document.save(tmp_path / "report.pdf")
    app.drop(tmp_path / "report.pdf")
    app.until_ready("report.pdf")
    return "report.pdf"


@pytest.mark.parametrize(
    ("typed", "page"), [("II", 2), ("1", 3), ("#1", 1), ("4", 4), ("5", 5), ("9", None), ("0", None), ("²", None)]
)
def test_a_printed_number_goes_before_the_files(typed, page):
    assert page_meant(typed, ["i", "ii", "1", "", "1"], current=2) == page


def test_a_document_is_read_by_outline_and_page_and_opens_where_it_was_left(app, report, open_app):
    viewer = app.window.evidence
    read(app, report)
    assert app.rows[report].ticked

    app.press("Ctrl+J")
    write(app, "3")
    app.press("Return")
    assert "Page 5 of 7 (printed 3)" in app.text(viewer)
    seen, landscape = viewer.view.visible_area(), viewer.view.sheets.area(5)
    assert seen.left() <= landscape.left() < landscape.right() <= seen.right()

    app.press("F9")
    app.until(lambda: viewer.outline.findItems("Apples", Qt.MatchFlag.MatchRecursive))
    viewer.outline.setCurrentItem(*viewer.outline.findItems("Apples", Qt.MatchFlag.MatchRecursive))
    app.press("Return")
    assert viewer.view.current_page() == 3
    for chord, page in (("Alt+Left", 5), ("Alt+Left", 1), ("Alt+Right", 5)):
        app.press(chord)
        app.until(lambda page=page: viewer.view.current_page() == page)

    app.press("F11")
    app.until(lambda: viewer.width() == app.window.width())
    assert viewer.view.current_page() == 5
    app.press("Ctrl+L")
    assert app.window.conversation.question.isVisible()
    assert app.window.conversation.question.hasFocus()

    app.quit()
    again = open_app()
    again.until_ready(report)
    again.press("Ctrl+D", "End", "Return")
    again.until(lambda: "Page 5 of 7" in again.text(again.window.evidence))


def test_small_type_opens_large_enough_to_read(app, report):
    app.ask("What is dealt with under Pears?")
    view = app.window.evidence.view
    app.until(lambda: view.layers.get("passage"))
    lines = [view.mapFromScene(item.rect()).boundingRect() for item in view.layers["passage"]]
    assert min(line.height() for line in lines) >= 11
    assert all(view.viewport().rect().contains(line) for line in lines)


def test_a_selection_is_copied_with_its_citation_and_asked_about(app):
    read(app, SAMPLE.name)
    select(app, "mixed")
    app.press("Shift+Right", "Ctrl+Shift+C")
    app.until(lambda: QGuiApplication.clipboard().text() == f"“mixed model” ({SAMPLE.name}, page 3)")
    app.press("Ctrl+Shift+L")
    box = app.window.conversation.question
    app.until(box.hasFocus)
    write(app, "What is analysed with a")
    assert box.text() == "What is analysed with a “mixed model”?"


def test_esc_in_the_find_bar_leaves_the_answer_running(app):
    read(app, SAMPLE.name)
    stop = next(a for menu in app.window.menuBar().actions() for a in menu.menu().actions() if a.text() == "&Stop")
    stopped = []
    stop.triggered.connect(lambda: stopped.append(True))
    app.press("Ctrl+F", "Esc")
    assert (app.window.evidence.find_bar.isVisible(), stopped) == (False, [])
    app.press("Esc")
    assert stopped


def test_a_place_that_was_not_cited_is_marked_listed_exported_and_undone(app, tmp_path):
    app.ask(DOSE)
    read(app, SAMPLE.name)
    select(app, "mixed model")
    app.click("This is the answer")
    app.until(lambda: "now goes first" in app.text(app.window.notice))
    card = app.ask(DOSE)
    assert "mixed model" in card.answer.evidence[0].text
    assert "Your choice" in app.text(card)

    listing = app.window.viewer.corrections
    listing.open()
    app.until(lambda: listing.list.count() == 1)
    assert DOSE in listing.list.item(0).text()
    app.click("Export", listing)
    dialog = app.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "made.csv"))
    dialog.close()
    app.until((tmp_path / "made.csv").exists)
    assert [row["question"] for row in csv.DictReader((tmp_path / "made.csv").read_text("utf-8-sig").splitlines())] == [
        DOSE
    ]
    listing.open()
    app.until(lambda: listing.list.count() == 1)
    app.click("Undo", listing)
    app.until(lambda: listing.list.count() == 0)
    assert app.library.corrections.all() == []


def test_a_dislike_marks_a_wrong_passage(app):
    card = app.ask(DOSE)
    wrong = card.answer.cited[0]
    app.click("Dislike", card)
    app.button(f"[{wrong.n}] is the wrong passage", card).click()
    app.until(app.library.corrections.all)
    assert wrong.text not in [entry.text for entry in app.ask(DOSE).answer.evidence]


def test_every_mention_is_counted_and_opens_on_its_page(app, report):
    app.press("Ctrl+Shift+F")
    write(app, "dealt with here")
    search, viewer = app.window.work.mentions, app.window.evidence
    app.until(lambda: search.summary.text() == "7 mentions in 1 of 2 documents")
    app.press("Down", "Down", "Down")
    app.until(lambda: viewer.view.layers.get("passage") and "Mention · page 3" in app.text(viewer))
    assert viewer.passage.toPlainText().startswith("Apples are dealt with here")
    app.press("Ctrl+D")
    app.click_row(report)
    app.press("Ctrl+Shift+F")
    app.until(lambda: search.summary.text().startswith("No mention in 1 ticked document"))
