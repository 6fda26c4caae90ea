from PySide6.QtWidgets import QFileDialog, QLineEdit, QTreeWidget

from pincite import Library, Settings
from pincite_desktop.conversation.report_card import ReportCard
from pincite_desktop.dialogs import Prompt
from pincite_desktop.library.row_painter import sections_area
from pincite_resources import SAMPLE
from support.pdfs import text_pdf


def cards(app):
    return app.window.conversation.transcript.cards


def until_done(app, count):
    app.until(lambda: len(cards(app)) == count and not app.window.conversation.session.running)


def test_one_click_gives_key_sections_that_can_be_rated_opened_and_exported(open_app, sample_home, tmp_path):
    app = open_app()
    app.until_ready(SAMPLE.name)
    app.click_row(SAMPLE.name, sections_area)
    until_done(app, 11)
    exclusion = cards(app)[7]
    assert all(part in app.text(exclusion) for part in ("Exclusion criteria", "page 2 · 1 passage", "Very good · 90%"))
    app.click_link(exclusion.text, "cite:1")
    app.until(lambda: "Botulinum" in app.window.evidence.passage.toPlainText())
    app.click("Like", exclusion)
    app.until(lambda: app.library.feedback.statistics().positive_reactions == 1)

    app.click("Export this conversation")
    dialog = app.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "out.md"))
    dialog.reject()
    app.until(lambda: "Exported" in app.window.statusBar().currentMessage())
    assert "## Sample size" in (tmp_path / "out.md").read_text("utf-8")

    app.quit()
    app = open_app()
    until_done(app, 11)
    assert cards(app)[0].answer.question == "Primary objective"
    app.ask("What is the half-life?")
    assert len(cards(app)) == 1


def test_find_from_the_question_box(open_app, sample_home, tmp_path):
    app = open_app()
    app.drop(text_pdf(tmp_path / "egg.pdf", "Boil the egg."))
    app.until_ready(SAMPLE.name, "egg.pdf")
    app.type_question("/find grapefruit")
    until_done(app, 1)
    assert "LANTERN-2" in app.text(app.card)
    app.type_question("/find quantum physics")
    app.until(lambda: "No document holds" in app.text())


def test_commands_complete_and_call_no_model(open_app, sample_home, ollama, qtbot):
    app = open_app()
    app.until_ready(SAMPLE.name)
    pane = app.window.conversation

    def last_table(command):
        before = len(pane.findChildren(ReportCard))
        pane.submit(command)
        app.until(lambda: len(pane.findChildren(ReportCard)) > before)
        tree = pane.findChildren(ReportCard)[-1].findChild(QTreeWidget)
        return [tree.topLevelItem(0).text(column) for column in range(tree.columnCount())]

    assert last_table("/debug What is the starting dose?")[2] == "Kept: within the cutoff"
    assert "Threshold 0.50. Cutoff" in app.text()
    assert last_table("/stats")[::3] == ["1", "100%"]
    assert last_table("/collections")[:2] == ["Documents", "1"]
    assert last_table("/help")[0] == "/find TOPIC"
    assert ollama.chats == []
    qtbot.keyClicks(pane.question, "/de")
    assert pane.question.completer().currentCompletion() == "/debug "
    pane.question.completer().popup().hide()
    pane.submit("/nonsense")
    assert "no command /nonsense" in app.text()


def test_documents_are_dragged_between_collections_and_the_inbox_is_followed(open_app, sample_home):
    app = open_app()
    app.until_ready(SAMPLE.name)
    pane = app.window.documents
    pane.organising.new_collection()
    dialog = app.window.findChild(Prompt)
    dialog.findChild(QLineEdit).setText("Trials")
    dialog.accept()
    app.until(lambda: pane.rows.rowCount() == 3)

    data = pane.rows.mimeData([app.row_index(SAMPLE.name)])
    app.drag(data, pane.view.viewport(), pane.view.visualRect(app.row_index("Trials")).center())
    app.until(lambda: app.rows[SAMPLE.name].collection == "Trials")

    text_pdf(app.library.folders.inbox / "new.pdf", "Boil the egg.")
    app.drop(text_pdf(sample_home.parent / "dropped.pdf", "Fry the egg."), on=pane.view)
    app.until_ready("new.pdf", "dropped.pdf")
    app.click_row("Documents")
    assert [document.name for document in pane.ticked()] == [SAMPLE.name]
    app.window.activateWindow()
    app.until(app.window.isActiveWindow)
    assert f"Trials › {SAMPLE.name}" in app.text(app.ask("What is the half-life?"))


def test_history_is_searched_and_a_deleted_conversation_closes(open_app, sample_home, qtbot):
    app = open_app()
    app.until_ready(SAMPLE.name)
    app.ask("What is the half-life?")
    app.click("New")
    app.ask("How are the tablets stored?")
    history = app.window.conversation.history
    app.window.conversation.open_history()
    app.until(lambda: history.list.count() == 2)
    qtbot.keyClicks(history.search, "refrigerated")
    app.until(lambda: history.list.count() == 1)
    app.click("Delete…", history)
    app.click("Delete", history.findChild(Prompt))
    app.until(lambda: not cards(app))
    assert [conversation.title for conversation in app.library.history.conversations()] == ["What is the half-life?"]


def test_a_long_conversation_shows_its_end_and_the_rest_on_demand(open_app, sample_home):
    with Library() as library:
        answer = library.ask("What is the half-life?", settings=Settings(use_model=False))
        stored = [answer, *(library.history.save(answer, answer.conversation) for _ in range(29))]
    app = open_app()
    app.until(lambda: len(cards(app)) == 12)
    app.click("Show earlier answers")
    app.until(lambda: len(cards(app)) == 24)
    app.window.conversation.go_to(answer.conversation, stored[1].id)
    app.until(lambda: [card.answer.id for card in cards(app)] == [one.id for one in stored[1:]])
