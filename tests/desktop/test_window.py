import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QLabel

from pincite import BANDS, SUGGESTED_MODEL, Library, Reaction, Settings
from pincite_desktop import theme
from pincite_desktop.conversation.dislike_form import DislikeForm
from pincite_desktop.settings_dialog import SettingsDialog
from pincite_resources import ICONS, SAMPLE, SAMPLE_QUESTIONS
from support.driver import LEFT
from support.pdfs import text_pdf
from support.programs import installed, required

DOSE = SAMPLE_QUESTIONS[0]


def test_the_first_run_offers_the_sample_and_quotes_without_ollama(open_app):
    app = open_app()
    app.type_question("Anything?")
    app.until(lambda: "Add a document first" in app.text())
    assert app.window.conversation.question.text() == "Anything?"
    app.click("Try the sample")
    app.until_ready(SAMPLE.name)
    app.until(lambda: "ollama.com/download" in app.text(app.window.model.banner))
    app.click(DOSE)
    assert "Quoted from your documents" in app.text(app.finished())


def test_a_model_can_be_pulled_from_the_banner(open_app, ollama):
    ollama.models = {}
    app = open_app()
    app.until(lambda: "no model" in app.text(app.window.model.banner))
    app.click(f"Download {SUGGESTED_MODEL}")
    app.until(lambda: f"Model: {SUGGESTED_MODEL}" in app.text())
    assert not app.window.model.banner.isVisible()


def test_settings_take_effect_and_last(open_app, sample_home, ollama):
    ollama.models = {"first": {}, "second": {}}
    app = open_app()
    app.until(lambda: "Model: first" in app.text())
    app.click("Settings")
    dialog = app.window.findChild(SettingsDialog)
    dialog.model.setCurrentText("second")
    dialog.theme.setCurrentText("Dark")
    dialog.numbers["threshold"].setValue(1)
    dialog.numbers["min_sources"].setValue(12)
    app.click("Save", dialog)
    assert "cannot be more than" in app.text(dialog)
    dialog.numbers["min_sources"].setValue(2)
    app.click("Save", dialog)
    app.until(lambda: "Model: second" in app.text())
    assert theme.colours() is theme.DARK
    app.window.activateWindow()
    app.until(app.window.isActiveWindow)
    assert app.ask(DOSE).answer.refused
    app.quit()
    with Library() as library:
        assert library.settings == Settings(model="second", threshold=1, min_sources=2, theme="dark")


def test_a_held_back_sentence_opens_beside_its_nearest_source(open_app, sample_home, ollama):
    ollama.reply = ["The starting dose is 40 mg. After 2 weeks the dose is increased to 800 mg."]
    app = open_app()
    app.until_ready(SAMPLE.name)
    card = app.ask(DOSE)
    assert "800 mg" not in app.text(card)
    app.click_link(card.text, "held:1")
    app.until(lambda: "increased to 800 mg" in app.text(card))
    assert "After 2 weeks the dose is increased to 80 mg once daily." in app.text(card)


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids < and > in a file's name")
def test_names_pages_and_model_output_stay_text(open_app, ollama, tmp_path):
    markup = '<img src="x.png"> <a href="cite:9">here</a>'
    name, sentence = "<img src=x><b>.pdf", f"The logo tag is {markup} today."
    ollama.reply = [sentence]
    app = open_app()
    app.drop(text_pdf(tmp_path / name, sentence))
    app.until_ready(name)
    card = app.ask("What is the <i>logo</i> tag?")
    rendered = QTextDocument()
    rendered.setHtml(card.text.text())
    assert markup in rendered.toPlainText()
    assert card.text.text().count("<a ") == 1
    assert not card.text.openExternalLinks()
    others = [label for label in app.window.findChildren(QLabel) if label is not card.text]
    assert {label.textFormat().name for label in others} == {"PlainText"}
    assert "<img" not in app.button("Open source 1").toolTip() + app.window.documents.rows.index(0).data(3)


def test_evidence_of_a_removed_document_says_so(open_app, sample_home):
    app = open_app()
    app.until_ready(SAMPLE.name)
    card = app.ask(DOSE)
    app.library.remove(SAMPLE.name)
    app.click("Open source 1", card)
    app.until(lambda: "changed or removed" in app.text(app.window.evidence))
    assert "40 mg" in app.window.evidence.passage.toPlainText()


def contrast(one, other):
    def luminance(name):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_and_bands_are_legible(colours):
    texts = [
        (text, back)
        for text in (colours.text, colours.muted, colours.link, colours.danger)
        for back in (colours.window, colours.surface, colours.tint)
    ]
    pairs = [*colours.bands, *texts, (colours.warning, colours.warning_tint), ("white", colours.accent)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert len({file.read_text() for file in ICONS.glob("band-*.svg")}) == len(set(colours.bands)) == len(BANDS)


def without_display():
    return {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_names_the_command_line():
    done = subprocess.run([installed("pincite")], env=without_display(), capture_output=True, text=True)
    assert done.returncode == 1
    assert "pincite-cli" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_the_command_opens_on_a_real_display_and_adds_its_files(qtbot, ollama, encoders):
    with subprocess.Popen([required("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        environment = {**without_display(), "DISPLAY": f":{screen.stdout.readline().strip()}"}
        with Library() as library, subprocess.Popen([installed("pincite"), SAMPLE], env=environment) as app:
            try:
                qtbot.waitUntil(lambda: [d.state for d in library.documents()] == ["indexed"], timeout=90_000)
                assert app.poll() is None
            finally:
                app.kill()
                screen.terminate()


def test_a_dislike_carries_a_correction_and_is_one_click_from_the_statistics(open_app, sample_home, qtbot):
    app = open_app()
    app.until_ready(SAMPLE.name)
    first = app.ask(DOSE)
    disliked = first.answer
    app.click("Dislike", first)
    form = first.findChild(DislikeForm)
    qtbot.keyClick(form.reason, Qt.Key.Key_Down)
    qtbot.keyClicks(form.correction, "It is 20 mg")
    app.until(lambda: app.library.feedback.reactions(1) == {disliked.id: Reaction("dislike", "Wrong", "It is 20 mg")})

    app.click("New")
    assert "Your own note about" in app.text(app.ask(DOSE))
    app.key("2", Qt.KeyboardModifier.ControlModifier)
    statistics = app.window.statistics
    app.until(lambda: "80% now shows as 79%" in app.text(statistics))
    app.until(lambda: len(statistics.plots.drawn) == 5)
    assert (
        statistics.plots.drawn["Share liked, against confidence"].accessibleDescription()
        == f"{disliked.band.name} 0% liked"
    )
    app.click("Reset", statistics)
    app.until(lambda: "now shows as" not in app.text(statistics))

    tree = statistics.review.tree
    assert tree.topLevelItem(0).text(0) == SAMPLE.name
    statistics.review.grouping.setCurrentIndex(1)
    assert tree.topLevelItem(0).text(0) == "Figures and dates"
    qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(tree.topLevelItem(0).child(0)).center())
    app.until(lambda: [card.answer for card in app.window.conversation.transcript.cards] == [disliked])
    assert app.card.findChild(DislikeForm).correction.text() == "It is 20 mg"
