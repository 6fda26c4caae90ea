import threading

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pincite_desktop.library.row_painter import cross_area
from pincite_resources import SAMPLE
from support.driver import LEFT
from support.pdfs import long_pdf, text_pdf, with_unreadable_pages
from support.scripted_ollama import HANG

CONTROL = Qt.KeyboardModifier.ControlModifier
DOSE = "What is the starting dose of velorastat?"
TRUE = "The starting dose of velorastat is 40 mg once daily."
STORAGE = "Tablets are stored in their original bottle at 15°C to 25°C, away from light."


def highlighted_text(view, layer="passage"):
    """The page's words that lie under a layer's boxes."""
    areas = [item.rect() for item in view.layers.get(layer, [])]
    return " ".join(
        word.text
        for page, words in sorted(view.images.words.items())
        for word in words
        if any(area.contains(view.sheets.in_scene(page, word.box).center()) for area in areas)
    )


def test_from_dropping_files_to_coming_back(open_app, ollama, qtbot, tmp_path):
    app = open_app()
    window = app.window

    # Drop a file, a folder and a bad file.
    (tmp_path / "folder").mkdir()
    with_unreadable_pages(tmp_path / "folder" / "lease.pdf", "The rent is 900 euros a month.")
    (tmp_path / "empty.pdf").touch()
    app.drop(SAMPLE, tmp_path / "folder", on=window.conversation.question)
    app.drop(tmp_path / "empty.pdf", on=window.tabs)
    app.until_ready(SAMPLE.name, "lease.pdf")
    app.until(lambda: app.rows["empty.pdf"].problem == "The file is empty.")
    assert app.rows["lease.pdf"].status == "2 pages · Ready\nNo text on page 2"
    app.until(lambda: any(path == "/api/chat" for path, _, _ in ollama.requests))  # the model is loaded ahead

    # An unticked document is not searched, and a refusal sends nothing.
    app.click_row("lease.pdf")
    ollama.requests.clear()
    card = app.ask("How much is the rent?")
    assert "hold nothing relevant" in app.text(card)
    assert ollama.requests == []

    # The best passage shows first, then the answer streams.
    first_token, last_token = threading.Event(), threading.Event()
    ollama.reply = [first_token, f"{TRUE} [7] After 2 weeks", last_token, " the dose is increased to 80 mg."]
    app.type_question(DOSE)
    app.until(lambda: "Best passage" in app.text(app.card))
    assert app.card.answer.best_quote.text in app.text(app.card)
    assert "40 mg once daily" in app.text(app.card)
    first_token.set()
    app.until(lambda: TRUE in app.card.text.text())
    assert "80 mg" not in app.card.text.text()
    last_token.set()
    card = app.finished()
    answer = card.answer

    # The band, and why.
    assert f"{answer.band.name} · {answer.confidence:.0%}" in app.text(card)
    assert answer.band.advice in app.text(card)
    app.click("Why this score", card)
    assert "coverage" not in app.text(card)
    app.click("Advanced", card)
    assert all(
        name in app.text(card) for name in ("similarity", "relevance", "match", "coverage", "support", "confidence")
    )

    # A marker opens its page, with just the passage highlighted.
    app.key("2", CONTROL)
    app.click_link(card.text, "cite:1")
    evidence, view = window.evidence, window.evidence.view
    app.until(lambda: evidence.isVisible() and highlighted_text(view) == " ".join(answer.evidence[0].text.split()))
    assert evidence.passage.toPlainText() == answer.evidence[0].text
    assert "Page 2 of 3" in app.text(evidence)
    assert f"relevance, {answer.evidence[0].relevance:.2f}" in app.text(evidence)

    # Select, zoom, find and scroll.
    line = view.layers["passage"][1].rect()
    start, end = (view.mapFromScene(x, line.center().y()) for x in (line.left() + 1, line.right() - 1))
    qtbot.mousePress(view.viewport(), LEFT, pos=start)
    qtbot.mouseMove(view.viewport(), end)
    qtbot.mouseRelease(view.viewport(), LEFT, pos=end)
    qtbot.keyClick(view, "C", CONTROL)
    assert QGuiApplication.clipboard().text() == "5.1 Dosing"
    width = view.images.image(2).width()
    app.click("Zoom in")
    app.until(lambda: view.images.image(2).width() > 1.2 * width)
    app.key("F", CONTROL)
    qtbot.keyClicks(evidence.find_bar.field, "mixed model")
    app.until(lambda: highlighted_text(view, "current match") == "mixed model")
    assert evidence.find_bar.count.text() == "1 of 1"
    view.verticalScrollBar().setValue(0)
    assert "Page 1 of 3" in app.text(evidence)

    # React, and watch the statistics follow.
    app.key("2", CONTROL)
    figures = window.statistics.figures
    app.until(lambda: figures["Questions"].text() == "2")
    assert (figures["Refusals"].text(), figures["Satisfaction"].text()) == ("1", "–")
    app.click("Dislike", card)
    app.until(lambda: figures["Satisfaction"].text() == "0%")
    app.click("Like", card)
    app.click("Copy", card)
    assert f"[1] {SAMPLE.name}, page 2" in QGuiApplication.clipboard().text()
    plots = window.statistics.plots
    app.until(lambda: len(plots.drawn) == 5)
    app.until(lambda: plots.drawn["Reactions"].accessibleDescription() == "Likes 1, Dislikes 0, Copies 1, Views 1")
    assert (figures["Satisfaction"].text(), figures["Positive reactions"].text()) == ("100%", "1")
    assert f"{answer.band.name} 1" in plots.drawn["Answers by band"].accessibleDescription()
    assert list(plots.drawn["Confidence over time"].listDataItems()[0].yData) == [answer.confidence]

    # Quit and come back.
    app.quit()
    app = open_app()
    app.until(lambda: len(app.window.conversation.transcript.cards) == 2)
    assert {name: row.ticked for name, row in app.rows.items()} == {
        SAMPLE.name: True,
        "lease.pdf": False,
        "empty.pdf": True,
    }
    assert app.card.answer == answer
    assert app.button("Like", app.card).isChecked()
    app.click("Open source 1", app.card)
    app.until(lambda: "starting dose" in highlighted_text(app.window.evidence.view))


def test_cancel_and_remove(open_app, ollama, tmp_path):
    app = open_app()
    app.drop(long_pdf(tmp_path / "long.pdf", 200), text_pdf(tmp_path / "short.pdf", "Some text."))
    app.until(lambda: "long.pdf" in app.rows and app.rows["long.pdf"].progress)
    app.click_row("long.pdf", cross_area)
    app.until(lambda: list(app.rows) == ["short.pdf"])
    app.until_ready("short.pdf")

    app.drop(tmp_path / "short.pdf")
    app.until(lambda: "Already in the library" in app.text(app.window.notice))
    app.click_row("short.pdf", cross_area)
    app.click("Remove")
    app.until(lambda: not app.rows)
    assert app.library.documents() == []


def test_stop_then_step_through_an_older_answers_citations(open_app, sample_home, ollama):
    app = open_app()
    app.until_ready(SAMPLE.name)
    app.library.save_settings(type(app.library.settings)(threshold=0.0))
    ollama.reply = [f"{TRUE} After", HANG]
    app.type_question(DOSE)
    app.until(lambda: TRUE in app.card.text.text())
    app.key(Qt.Key.Key_Escape)
    older = app.finished()
    assert ollama.client_left.wait(30)
    assert "Stopped" in app.text(older)

    ollama.reply = [STORAGE]
    app.ask("How are the tablets stored?")
    app.click("Open source 1", older)
    app.key(Qt.Key.Key_F3)
    view = app.window.evidence.view
    app.until(lambda: " ".join(older.answer.evidence[1].text.split()) in highlighted_text(view))


def test_a_question_to_a_real_model(open_app, sample_home, real_ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", real_ollama["OLLAMA_HOST"])
    app = open_app()
    app.until(lambda: "Model: tiny:latest" in app.text())
    answer = app.ask(DOSE).answer
    assert answer.model == "tiny:latest"
