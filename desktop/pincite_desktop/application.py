"""Start Qt, open the library and show the window."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from pincite import DamagedLibraryError, Library, PinciteError, Progress, home_folder
from pincite_desktop.backups import BACKUPS
from pincite_desktop.dock import Application
from pincite_desktop.handover import Handover
from pincite_desktop.icons import logo
from pincite_desktop.theme import apply_theme
from pincite_desktop.waiting import wait_for
from pincite_desktop.window import Window
from pincite_resources import visual_cpp

CANNOT_CONNECT = "Pincite cannot open a window. Check the display, and run “pincite-cli doctor”."
TWO_WAYS = (
    "Its copies of your documents are untouched. A backup brings back the library as it was then. Rebuilding reads "
    "the copies again, without their file names, collections and conversations."
)

Repair = Callable[[Callable[[Progress], None]], object]  # needs the library closed


def run(files: Sequence[Path]) -> int:
    qInstallMessageHandler(_exit_without_crashing)
    app = Application(sys.argv)  # with the files, or macOS would hand them over a second time
    qInstallMessageHandler(None)
    app.setApplicationName("Pincite")
    app.setDesktopFileName("pincite")
    app.setWindowIcon(logo())
    signal.signal(signal.SIGINT, lambda *_: app.closeAllWindows())
    sys.excepthook = _report_bug
    sys.setswitchinterval(0.0002)  # each Qt call gives up the GIL, and by default waits 5 ms to get it back
    _keep_collections_short(app)
    apply_theme("system")
    try:
        if visual_cpp.is_missing():
            raise PinciteError(visual_cpp.MISSING, visual_cpp.REMEDY)
        handover = Handover(home_folder(), app)
        app.opened.connect(handover.send)  # where they wait until there is a window
        if not handover.is_first():
            handover.send(files)
            return 0
        try:
            return _serve(app, handover, files)
        finally:
            handover.release()
    except (PinciteError, OSError) as error:
        _message(str(error)).exec()
    except Exception as error:
        _bug_box(error).exec()
    return 1


def _keep_collections_short(app: QApplication) -> None:
    """Looking through all objects stalls the window, so that waits until the user turns to another program."""
    gc.set_threshold(10_000, 1, 1_000_000_000)
    app.applicationStateChanged.connect(lambda state: state == Qt.ApplicationState.ApplicationActive or gc.collect())


def _serve(app: QApplication, handover: Handover, files: Sequence[Path]) -> int:
    """The window opens again after each repair."""
    while True:
        try:
            library = wait_for(lambda report: Library(may_download=False, on_progress=report))
        except DamagedLibraryError as error:
            repair, exit_code = _offer_repair(error), 1
        else:
            with library:
                repair, exit_code = _show_window(app, library, handover, files), 0
            files = ()
        if repair is None:
            return exit_code
        try:
            wait_for(repair)
        except PinciteError as error:
            _message(str(error)).exec()


def _show_window(app: QApplication, library: Library, handover: Handover, files: Sequence[Path]) -> Repair | None:
    """Until it is closed. Returns the restore that it was closed for, if it was."""
    window, backups = Window(library), list[Path]()
    window.backups.restore_wanted.connect(backups.append)
    window.backups.restore_wanted.connect(window.close)
    handover.received.connect(window.come_forward)
    window.show()
    window.add_files(files)
    handover.listen()
    app.exec()
    handover.pause()
    window.deleteLater()
    return partial(_restore, backups[0]) if backups else None


def _offer_repair(error: DamagedLibraryError) -> Repair | None:
    box = _message(error.cause)
    box.setInformativeText(TWO_WAYS)
    restore = box.addButton("Restore a backup…", QMessageBox.ButtonRole.AcceptRole)
    rebuild = box.addButton("Rebuild", QMessageBox.ButtonRole.AcceptRole)
    box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    if box.clickedButton() == restore:
        file = QFileDialog.getOpenFileName(None, "Restore a backup", filter=BACKUPS)[0]
        return partial(_restore, Path(file)) if file else _offer_repair(error)
    return _rebuild if box.clickedButton() == rebuild else None


def _restore(backup: Path, report: Callable[[Progress], None]) -> None:
    Library.restore(backup, replace=True, on_progress=report)


def _rebuild(report: Callable[[Progress], None]) -> None:
    report(Progress("Rebuilding the library"))
    Library.rebuild()


def _exit_without_crashing(kind: QtMsgType, _: object, message: str) -> None:
    """Qt aborts the process when it cannot reach the display."""
    if kind == QtMsgType.QtFatalMsg:
        print(CANNOT_CONNECT, file=sys.stderr, flush=True)
        os._exit(1)
    print(message, file=sys.stderr)


def _bug_box(error: BaseException) -> QMessageBox:
    box = _message("Something went wrong inside Pincite. The details below can be copied into a bug report.")
    box.setDetailedText("".join(traceback.format_exception(error)))
    return box


def _report_bug(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
    box = _bug_box(error)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()


def _message(text: str) -> QMessageBox:
    shown = (widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    parent = next((widget for widget in shown if isinstance(widget, Window)), None)
    box = QMessageBox(QMessageBox.Icon.Warning, "Pincite", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
