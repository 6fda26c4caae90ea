"""Start Qt, open the library and show the window."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox

from pincite import Library, PinciteError
from pincite_desktop.handover import Handover
from pincite_desktop.icons import logo
from pincite_desktop.window import Window

CANNOT_CONNECT = "Pincite cannot open a window. Check the display, and run “pincite-cli doctor”."


def run(files: Sequence[Path]) -> int:
    qInstallMessageHandler(_exit_without_crashing)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("Pincite")
    app.setDesktopFileName("pincite")
    app.setWindowIcon(logo())
    signal.signal(signal.SIGINT, lambda *_: app.closeAllWindows())
    sys.excepthook = _report_bug
    sys.setswitchinterval(0.001)  # each Qt call gives up the GIL, and by default waits 5 ms to get it back
    gc.set_threshold(30_000, 30, 100)  # by default, full collections stall the window while the engines are imported
    while True:
        try:
            backup = _show_window(app, files)
        except (PinciteError, OSError) as error:
            _message(str(error)).exec()
            return 1
        if backup is None:
            return 0
        files = ()
        try:
            Library.restore(backup, replace=True)
        except PinciteError as error:
            _message(str(error)).exec()


def _show_window(app: QApplication, files: Sequence[Path]) -> Path | None:
    """Until it is closed. Returns the backup to restore, if it was closed for that."""
    with Library(may_download=False) as library:
        handover = Handover(library.home, app)
        if not handover.is_first():
            handover.send(files)
            return None
        window, backups = Window(library), list[Path]()
        window.backups.restore_wanted.connect(backups.append)
        window.backups.restore_wanted.connect(window.close)
        handover.received.connect(window.come_forward)
        window.show()
        window.add_files(files)
        handover.listen()
        app.exec()
        handover.release()
    for part in (handover, window):
        part.deleteLater()
    return next(iter(backups), None)


def _exit_without_crashing(kind: QtMsgType, _: object, message: str) -> None:
    """Qt aborts the process when it cannot reach the display."""
    if kind == QtMsgType.QtFatalMsg:
        print(CANNOT_CONNECT, file=sys.stderr, flush=True)
        os._exit(1)
    print(message, file=sys.stderr)


def _report_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    box = _message("Something went wrong inside Pincite. The details below can be copied into a bug report.")
    box.setDetailedText("".join(traceback.format_exception(kind, error, trace)))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()


def _message(text: str) -> QMessageBox:
    parent = next((widget for widget in QApplication.topLevelWidgets() if isinstance(widget, Window)), None)
    box = QMessageBox(QMessageBox.Icon.Warning, "Pincite", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
