import os
import socket
import subprocess
import sys

from pincite import Library
from pincite.documents import jobs
from pincite_desktop.dialogs import Prompt
from pincite_desktop.handover import Handover
from support.faults import failing
from support.pdfs import text_pdf


def test_a_replaced_version_is_brought_back_or_erased(open_app, tmp_path):
    with Library() as library:
        for rent in (900, 950, 990):
            library.add(text_pdf(tmp_path / "a.pdf", f"The rent is {rent} euros."))
    app = open_app()
    app.until_ready("a.pdf")
    app.click("Removed")
    dialog = app.window.documents.removed
    app.until(lambda: dialog.list.count() == 2)
    assert "A newer version replaced it" in dialog.list.item(0).text()
    app.click("Bring back", dialog)
    app.until(lambda: len(app.rows) == 2 and dialog.list.count() == 1)
    app.click("Empty", dialog)
    app.click("Erase", dialog.findChild(Prompt))
    app.until(lambda: dialog.list.count() == 0)
    assert len(list((app.library.home / "files").iterdir())) == 2


def test_a_click_tries_a_file_again(open_app, tmp_path):
    app = open_app()
    with failing(jobs.read):
        app.drop(text_pdf(tmp_path / "a.pdf", "The rent is 950 euros."))
        app.until(lambda: "a.pdf" in app.rows and "Click to try again" in (app.rows["a.pdf"].problem or ""))
    app.click_row("a.pdf")
    app.until(lambda: app.rows["a.pdf"].document.state != "failed")
    app.until_ready("a.pdf")


def test_a_lock_that_was_left_over_stops_nothing(qapp, tmp_path):
    (tmp_path / "window.lock").write_text(f"{os.getpid()}\npython\n{socket.gethostname()}\n")
    first = Handover(tmp_path, qapp)
    assert first.is_first()
    assert not Handover(tmp_path, qapp).is_first()
    first.release()


REBUILDING = """
import sys
from PySide6.QtCore import QTimer
from pincite_desktop import application, encoder_setup, waiting

def choose_rebuild(box, show=application.QMessageBox.exec):
    QTimer.singleShot(0, next(button for button in box.buttons() if button.text() == "Rebuild").click)
    return show(box)

def tell(dialog):
    print(dialog.text.text())

def count_then_close(window, show=application.Window.show):
    show(window)
    print(len(window._library.documents()))
    QTimer.singleShot(300, window.close)

application.QMessageBox.exec, waiting.Waiting.show, application.Window.show = choose_rebuild, tell, count_then_close
encoder_setup.EncoderSetup.start = lambda _: None  # closing would wait for the engines
sys.exit(application.run([]))
"""


def test_a_start_without_the_database_offers_to_rebuild(sample_home, ollama):
    """In a process of its own, since it ends the application's event loop."""
    (sample_home / "library.db").write_bytes(b"")
    said = subprocess.check_output([sys.executable, "-c", REBUILDING], text=True, timeout=100)
    assert said.splitlines() == ["Rebuilding the library…", "1"]
