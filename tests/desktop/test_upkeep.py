import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from pincite import Library
from pincite.encoders import sources
from pincite.encoders.catalog import MULTILINGUAL, NEEDED_FOR
from pincite.locations import models_folder
from pincite_desktop.about import AboutDialog
from pincite_desktop.dialogs import Prompt
from pincite_desktop.handover import Handover
from pincite_resources import SAMPLE
from support.pdfs import lines_pdf, locked_pdf, text_pdf
from support.programs import installed
from support.scans import scanned


def prompt_of(app):
    app.until(lambda: any(prompt.isVisible() for prompt in app.window.findChildren(Prompt)))
    return next(prompt for prompt in app.window.findChildren(Prompt) if prompt.isVisible())


def test_a_locked_file_asks_for_its_password_until_it_is_right(open_app, qtbot, tmp_path):
    app = open_app()
    app.drop(locked_pdf(tmp_path / "locked.pdf"))
    for said, password in (("will keep an unlocked copy", "guess"), ("not its password", "open")):
        prompt = prompt_of(app)
        assert said in app.text(prompt)
        qtbot.keyClicks(field := prompt.findChild(QLineEdit), password)
        qtbot.keyClick(field, Qt.Key.Key_Return)
    app.until_ready("locked.pdf")


def test_the_model_for_other_languages_waits_for_a_click(open_app, encoders, tmp_path, monkeypatch):
    (models := tmp_path / "models").mkdir()
    for encoder in NEEDED_FOR["english"]:
        (models / encoder.name).symlink_to(models_folder() / encoder.name)
    monkeypatch.setenv("PINCITE_MODELS", str(models))
    app = open_app()
    app.drop(text_pdf(tmp_path / "miete.pdf", "Die monatliche Miete beträgt 950 Euro und ist im Voraus zu zahlen."))
    app.until(lambda: "miete.pdf has text that is not in English" in app.text())
    assert "keyword only" in app.rows["miete.pdf"].status
    assert not list(models.glob(f"{MULTILINGUAL.name}*"))
    assert not sources.find_source(MULTILINGUAL, models)
    app.click("Download (480 MB)")
    app.until_ready("miete.pdf")
    assert app.ask("Wie hoch ist die Miete?").answer.scores.similarity > 0.5


def test_evidence_from_a_scan_says_so(open_app, tmp_path):
    app = open_app()
    app.drop(scanned(lines_pdf(tmp_path / "typed.pdf", ["Descale the kettle every 3 months."]), tmp_path / "scan.pdf"))
    app.until_ready("scan.pdf")
    app.ask("How often is the kettle descaled?")
    app.until(lambda: app.window.evidence.view.layers.get("passage"))
    assert "Recognised from an image" in app.text(app.window.evidence)


def test_a_second_start_hands_its_files_to_the_open_window(open_app, tmp_path):
    app = open_app()
    first = Handover(app.library.home, app.window)
    assert first.is_first()
    first.received.connect(app.window.come_forward)
    first.listen()
    text_pdf(tmp_path / "a.pdf", "The rent is 950 euros.")
    subprocess.run([installed("pincite"), "a.pdf"], cwd=tmp_path, check=True, timeout=60)
    app.until_ready("a.pdf")
    first.release()


def test_the_command_line_works_beside_the_open_window(open_app, sample_home, tmp_path):
    app = open_app()
    app.until_ready(SAMPLE.name)
    for arguments in (["add", text_pdf(tmp_path / "a.pdf", "The rent is 950 euros.")], ["remove", SAMPLE.name]):
        subprocess.run([installed("pincite-cli"), *arguments], check=True)
    app.until(lambda: list(app.rows) == ["a.pdf"])
    assert app.ask("How much is the rent?").answer.scores.similarity > 0.5


RESTORING = """
import sys
from PySide6.QtCore import QTimer
from pincite_desktop import application

show = application.Window.show
steps = [lambda window: window.backups.restore_wanted.emit(sys.argv[1]), lambda window: window.close()]

def show_then_act(window):
    show(window)
    print([document.name for document in window._library.documents()])
    QTimer.singleShot(300, lambda: steps.pop(0)(window))

application.Window.show = show_then_act
sys.exit(application.run([]))
"""


def test_restoring_opens_the_window_again_on_the_restored_library(sample_home, ollama, tmp_path):
    """In a process of its own, since it ends the application's event loop."""
    with Library() as library:
        library.back_up(backup := tmp_path / "backup.zip")
        library.remove(SAMPLE.name)
    opened = subprocess.check_output([sys.executable, "-c", RESTORING, backup], text=True, timeout=100)
    assert opened.splitlines() == ["[]", str([SAMPLE.name])]


def test_a_gguf_file_is_imported_into_ollama_and_chosen(open_app, real_ollama, tmp_path, monkeypatch, request):
    remove = ["ollama", "rm", "my-model:imported"]  # other tests share this Ollama
    request.addfinalizer(lambda: subprocess.run(remove, env=os.environ | real_ollama, check=True))
    monkeypatch.setenv("OLLAMA_HOST", real_ollama["OLLAMA_HOST"])
    os.link(max(Path(real_ollama["OLLAMA_MODELS"], "blobs").iterdir(), key=os.path.getsize), tmp_path / "My Model.gguf")
    app = open_app()
    app.window.model.import_file(str(SAMPLE))
    app.until(lambda: "not a GGUF file" in app.text())
    app.window.model.import_file(str(tmp_path / "My Model.gguf"))
    app.until(lambda: "Model: my-model:imported" in app.text())


def test_about_lists_the_licences(open_app):
    app = open_app()
    app.window.open_about()
    licences = app.window.findChild(AboutDialog).licences
    app.until(licences.toPlainText)
    lines = licences.toPlainText().lower().split("\n")
    assert any(line.startswith("pymupdf ") and "gpl" in line for line in lines)
    assert any(line.startswith("opencv") for line in lines)
    assert not any(line.startswith("pytest") for line in lines)
