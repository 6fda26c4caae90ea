"""The main window: it lays out the panes and connects them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QTabWidget

from pincite import Answer, Evidence, Library, Settings
from pincite_desktop import dialogs
from pincite_desktop.backups import Backups
from pincite_desktop.banner import Banner
from pincite_desktop.conversation.pane import ConversationPane
from pincite_desktop.encoder_setup import EncoderSetup, LanguageSetup
from pincite_desktop.evidence.pane import EvidencePane
from pincite_desktop.evidence.wiring import ViewerWiring
from pincite_desktop.jobs import Jobs
from pincite_desktop.library.pane import LibraryPane
from pincite_desktop.library.rows import Row
from pincite_desktop.menus import add_menus
from pincite_desktop.model_setup import ModelSetup
from pincite_desktop.settings_dialog import SettingsDialog
from pincite_desktop.shortcuts import MenusFirst
from pincite_desktop.statistics.pane import StatisticsPane
from pincite_desktop.theme import apply_theme
from pincite_desktop.widgets import IconButton, column, frame, label
from pincite_desktop.work_tabs import WorkTabs
from pincite_resources import SAMPLE

MESSAGE_MS = 4000
QUIET_MS = 120


class Window(QMainWindow):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setWindowTitle("Pincite")
        self.setAcceptDrops(True)
        apply_theme(library.settings.theme)
        self._library = library
        self._jobs = jobs = Jobs(self)
        self.encoders, self.model = EncoderSetup(library, jobs, self), ModelSetup(library, jobs, self)
        self.languages = LanguageSetup(library, jobs, self)
        self.notice = Banner()
        self.backups = Backups(library, jobs, self.notice, self)
        self.documents = LibraryPane(library, jobs)
        self.conversation = ConversationPane(library, jobs)
        self.work = WorkTabs(library, jobs, self.documents, self.conversation)
        self.evidence = EvidencePane(library, jobs)
        self.statistics = StatisticsPane(library, jobs)
        self._model_line = label(role="muted", wrap=False)
        self._lay_out()
        self._connect()
        self.viewer = ViewerWiring(library, jobs, self, self._panes)
        add_menus(self)
        MenusFirst(self)
        self.conversation.question.setFocus()
        QTimer.singleShot(0, self, self._start)

    def add_files(self, paths: Sequence[Path]) -> None:
        self.documents.add(paths)
        if self.work.grid.isVisible():
            self.work.grid.expect(paths)

    def come_forward(self, paths: Sequence[Path]) -> None:
        """Pincite was started again."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.add_files(paths)

    def import_chat_model(self) -> None:
        dialogs.ask_file(self, "Import a model into Ollama", "GGUF model (*.gguf)", self.model.import_file)

    def import_search_models(self) -> None:
        dialogs.ask_folder(self, "Choose the folder of search models", self.languages.import_folder)

    def open_about(self) -> None:
        from pincite_desktop.about import AboutDialog

        AboutDialog(self._jobs, self).open()

    def add_sample(self) -> None:
        self.documents.add([SAMPLE])

    def show_sections(self) -> None:
        """Of the selected document, or of the only one that is ticked."""
        current, ticked = self.documents.current(), self.documents.ticked()
        if isinstance(current, Row) or len(ticked) == 1:
            self.conversation.show_sections(current.document if isinstance(current, Row) else ticked[0], None)
        else:
            self.notice.inform("Select a document in the library first.")

    def keep(self) -> None:
        """The selected text if the viewer has the keys, or else the answer at hand."""
        if self.evidence.isAncestorOf(self.focusWidget()):
            self.evidence.passage_actions.keep()
        else:
            self.work.keep()

    def export_feedback(self) -> None:
        self.conversation.card_actions.export("Pincite feedback", self._library.export.feedback, ("csv",))

    def find_in_document(self) -> None:
        self.tabs.setCurrentWidget(self.evidence)
        self.evidence.find_bar.open()

    def open_settings(self) -> None:
        status = self.model.status
        dialog = SettingsDialog(self._library.settings, [model.name for model in status.models] if status else [], self)
        dialog.saved.connect(self._save_settings)
        dialog.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would make the file manager delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.evidence.whole_window.setChecked(False)
        self._geometry.setValue("geometry", self.saveGeometry())
        self._geometry.setValue("halves", self._panes.saveState())
        self._geometry.setValue("asking", self.work.asking.saveState())
        self._geometry.sync()
        self.hide()
        self._jobs.close()
        event.accept()

    def _lay_out(self) -> None:
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Evidence and statistics")
        self.tabs.tabBar().setAccessibleName(self.tabs.accessibleName())
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.evidence, "Evidence")
        self.tabs.addTab(self.statistics, "Statistics")
        self._panes = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.tabs.setMinimumWidth(320)
        for place, pane in enumerate((self.work, self.tabs)):
            self._panes.addWidget(pane)
            self._panes.setStretchFactor(place, 1)
        self._panes.setSizes([790, 490])
        layout = column(
            self.encoders.banner, self.model.banner, self.languages.banner, self.notice, self._panes, spacing=0
        )
        layout.setStretchFactor(self._panes, 1)
        self.setCentralWidget(frame(layout))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self._model_line)
        self.statusBar().addPermanentWidget(IconButton("settings", "Settings", self.open_settings))

        self._geometry = QSettings(str(self._library.home / "window.ini"), QSettings.Format.IniFormat, self)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        if self._geometry.contains("geometry"):
            self.restoreGeometry(self._geometry.value("geometry"))
        if self._geometry.contains("halves"):
            self._panes.restoreState(self._geometry.value("halves"))
            self.work.asking.restoreState(self._geometry.value("asking"))

    def _connect(self) -> None:
        self._jobs.failed.connect(self.notice.warn)
        self.encoders.finished.connect(self._encoders_finished)
        self.model.changed.connect(self._model_line.setText)
        self.languages.finished.connect(self.encoders.start)
        self.documents.attention.language_wanted.connect(self.languages.offer)
        self.documents.answers_erased.connect(self._forget_answers)
        self.documents.attention.noticed.connect(self.notice.inform)
        self.documents.changed.connect(
            lambda: self.conversation.set_documents(self.documents.ticked(), self.documents.rows.rowCount() > 0)
        )
        self.conversation.welcome.add_wanted.connect(self.documents.choose_files)
        self.conversation.welcome.sample_wanted.connect(self.add_sample)
        self.documents.sections_wanted.connect(self.conversation.show_sections)
        session, cards = self.conversation.session, self.conversation.card_actions
        session.evidence_found.connect(self.evidence.open)
        session.evidence_outdated.connect(self.evidence.forget_evidence)
        session.answered.connect(self._answered)
        cards.evidence_opened.connect(self._open_evidence)
        cards.feedback_stored.connect(self.statistics.refresh)
        cards.done.connect(lambda text: self.statusBar().showMessage(text, MESSAGE_MS))
        self.conversation.history.changed.connect(self.statistics.refresh)
        self.statistics.review.chosen.connect(lambda one: self.work.open_answer(one.conversation, one.answer_id))
        self.work.grid.evidence_outdated.connect(self.evidence.forget_evidence)
        self.work.grid.nearest_opened.connect(lambda near: self._open_evidence(near, 0, "Nearest, but no answer"))
        self.work.kept.evidence_outdated.connect(self.evidence.forget_evidence)
        self.work.kept.passage_opened.connect(lambda passage: self._open_evidence([passage], 0, "Kept by you"))
        self.evidence.keep_wanted.connect(self.work.kept.keep_passage)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _start(self) -> None:
        self.documents.refresh()
        self.conversation.open_latest()
        self.work.grid.session.open_latest()
        self._jobs.run(self._library.pages.warm_up, lane="pages")
        # Loading the engines competes for the GIL, so it waits until the last conversation's cards have been built.
        quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self.conversation.session.changed.connect(quiet.start)
        quiet.timeout.connect(lambda: self.conversation.session.changed.disconnect(quiet.start))
        quiet.timeout.connect(self.encoders.start)
        quiet.start()

    def _encoders_finished(self, ready: bool) -> None:
        self.model.check()
        if ready:
            self.documents.resume()
            self.documents.follow_folders()
            self.statistics.warm_up()

    def _forget_answers(self) -> None:
        self.conversation.open(None)
        self.statistics.refresh()

    def _open_evidence(self, evidence: Sequence[Evidence], place: int, caption: str = "") -> None:
        self.tabs.setCurrentWidget(self.evidence)
        self.evidence.open(evidence, place, caption)

    def _answered(self, answer: Answer) -> None:
        self.statistics.refresh()
        if answer.kind == "quotes" and answer.model is None:  # Ollama may have gone away
            self.model.check()

    def _save_settings(self, settings: Settings) -> None:
        def apply(_: None) -> None:
            self._apply_theme()
            self.model.check()

        self._jobs.run(lambda: self._library.save_settings(settings), apply)

    def _apply_theme(self) -> None:
        apply_theme(self._library.settings.theme)
        self.conversation.transcript.redraw()
        self.work.grid.panel.redraw()
        self.work.kept.reload()
        self.statistics.refresh()
