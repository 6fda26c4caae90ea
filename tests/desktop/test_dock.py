import subprocess
import sys

from support.pdfs import text_pdf

DROPPING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from pincite_desktop import application

early, late = sys.argv[1:]
open_library, added = application.wait_for, []

def drop(file):
    application.Application.postEvent(application.Application.instance(), QFileOpenEvent(file))

def drop_while_opening(work):
    drop(early)
    return open_library(work)

def add_files(window, files):
    added.extend(map(str, files))
    if files and added == [early]:
        drop(late)
    elif added == [early, late]:
        QTimer.singleShot(0, window.close)

application.wait_for, application.Window.add_files = drop_while_opening, add_files
application.run([])
print(*added, sep="\\n")
"""


def test_files_dropped_on_the_dock_icon_reach_the_window_also_before_it_opens(encoders, tmp_path):
    """In a process of its own, since it needs Pincite's own application object."""
    files = [str(text_pdf(tmp_path / name, "Some text.")) for name in ("early.pdf", "late.pdf")]
    added = subprocess.check_output([sys.executable, "-c", DROPPING, *files], text=True, timeout=120)
    assert added.splitlines() == files
