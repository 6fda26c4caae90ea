"""Compare two documents: their pages side by side, and a list of the changes to step through."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QListView, QSplitter, QTextBrowser, QWidget

from pincite import Change, Document, Library, Piece, Redline, Removed
from pincite_desktop import dialogs, theme
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.versions.preparing import Prepared, prepared
from pincite_desktop.versions.side_by_side import SideBySide
from pincite_desktop.widgets import IconButton, button, column, frame, label, named, row

WEIGHTY = "Only figures, dates and negations"
CHOOSE = "Choose two documents to compare."


class Compared(NamedTuple):
    redline: Redline
    sides: list[Prepared]
    weighty: list[bool]  # for each change


class RedlineWindow(QDialog):
    def __init__(
        self, library: Library, jobs: Jobs, documents: Sequence[Document], kept: Sequence[Removed], parent: QWidget
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Compare versions")
        self._library, self._jobs, self._job = library, jobs, Job()
        self._earlier: list[Document | Removed] = [*documents, *kept]
        self._later = list(documents)
        self._redline: Redline | None = None
        self._weighty: list[bool] = []
        self.listed: list[Change] = []

        self.old_choice = self._choice("Earlier version", self._earlier)
        self.new_choice = self._choice("Later version", self._later)
        self.pages = SideBySide(library, jobs)
        self.summary = label(CHOOSE, "muted")
        self.only_weighty = named(QCheckBox(WEIGHTY), WEIGHTY)
        self.only_weighty.toggled.connect(self._list_changes)
        self._titles = QStringListModel(self)
        self.list = named(QListView(uniformItemSizes=True), "Changes")
        self.list.setModel(self._titles)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.selectionModel().currentRowChanged.connect(lambda index: self._show_change(index.row()))
        self.wording = named(QTextBrowser(openLinks=False), "The change, word by word")
        self._export = button("Export…", self._ask_file)
        self._export.setEnabled(False)
        self._lay_out()
        for key, by in (("F3", 1), ("Shift+F3", -1)):
            QShortcut(QKeySequence(key), self, partial(self.step, by))
        self.finished.connect(self._put_away)

    def compare(self, old: Document | Removed | None, new: Document | None) -> None:
        self.old_choice.setCurrentIndex(self._earlier.index(old) if old else -1)
        self.new_choice.setCurrentIndex(self._later.index(new) if new else -1)
        self._start()

    def step(self, by: int) -> None:
        if self.listed:
            self.list.setCurrentIndex(self._titles.index((self.list.currentIndex().row() + by) % len(self.listed)))

    def _choice(self, name: str, documents: Sequence[Document | Removed]) -> QComboBox:
        choice = named(QComboBox(placeholderText=name, minimumContentsLength=12), name)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        choice.addItems([_name_of(one) for one in documents])
        choice.activated.connect(lambda _: self._start())
        return choice

    def _lay_out(self) -> None:
        steps = row(
            label("Changes", "heading", 1.1),
            None,
            IconButton("previous", "Previous change", lambda: self.step(-1)),
            IconButton("next", "Next change", lambda: self.step(1)),
            self._export,
            spacing=theme.SMALL,
        )
        changes = column(steps, self.summary, self.only_weighty, self.list, self.wording, margin=theme.MEDIUM)
        changes.setStretch(3, 3)
        changes.setStretch(4, 2)
        documents = column(row(self.old_choice, self.new_choice), self.pages, margin=theme.MEDIUM)
        documents.setStretch(1, 1)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(frame(changes))
        split.addWidget(frame(documents))
        split.setStretchFactor(1, 1)
        split.setSizes([320, 960])
        self.setLayout(column(split))
        self.resize(self.screen().availableSize().boundedTo(QSize(1360, 860)))

    def _start(self) -> None:
        if min(self.old_choice.currentIndex(), self.new_choice.currentIndex()) < 0:
            return
        old, new = self._earlier[self.old_choice.currentIndex()], self._later[self.new_choice.currentIndex()]
        self._job.drop()
        self._show_nothing("Comparing…")
        work = partial(_compared, self._library, old, new)
        self._job = self._jobs.run(work, self._show, lambda error: self._show_nothing(str(error)), "long")

    def _show_nothing(self, reason: str) -> None:
        self._redline = None
        self.summary.setText(reason)
        self._list_changes()

    def _show(self, compared: Compared) -> None:
        self._redline, sides, self._weighty = compared
        self.summary.setText(" ".join([self._redline.summary, *self._redline.notes]))
        self.pages.show_redline(self._redline, sides)
        self._list_changes()

    def _list_changes(self) -> None:
        changes = zip(self._redline.changes, self._weighty, strict=True) if self._redline else ()
        self.listed = [change for change, is_weighty in changes if is_weighty or not self.only_weighty.isChecked()]
        self._titles.setStringList([change.title for change in self.listed])
        self._export.setEnabled(self._redline is not None)
        self.wording.clear()
        self.step(1)

    def _show_change(self, place: int) -> None:
        if place >= 0:
            self.wording.setHtml(f"<p>{self.listed[place].written(_in_html)}</p>")
            self.pages.reveal(self.listed[place])

    def _ask_file(self) -> None:
        def export(redline: Redline, file: str) -> None:
            done = self._jobs.relay(self._job, self.summary.setText)
            write = partial(self._library.export.changes, redline, file)
            self._jobs.run(
                write, lambda _: done(f"{redline.summary} Exported."), lambda error: done(str(error)), "long"
            )

        if self._redline:
            dialogs.ask_export_file(self, "Changes", ("pdf", "md", "csv"), partial(export, self._redline))

    def _put_away(self) -> None:
        self._job.drop()
        for view in (self.pages.old, self.pages.new):
            view.forget()
        self.deleteLater()


def _compared(library: Library, old: Document | Removed, new: Document) -> Compared:
    if isinstance(old, Removed):
        redline = library.versions.since_edit(new.id, old.id)
        library.pages.admit(old.content)
    else:
        redline = library.versions.changes(old.id, new.id)
    profiles = [library.pages.profile(side.content) for side in (redline.old, redline.new)]
    return Compared(redline, prepared(redline, profiles), [change.is_weighty for change in redline.changes])


def _name_of(document: Document | Removed) -> str:
    if isinstance(document, Removed):
        return f"{document.name}, as it was until {document.removed_at.astimezone():%Y-%m-%d %H:%M}"
    return document.name


def _in_html(piece: Piece) -> str:
    if piece.kind == "same":
        return escape(piece.text)
    green, *_, red = theme.colours().bands
    (text, tint), line = (green, "underline") if piece.kind == "added" else (red, "line-through")
    weight = 700 if piece.is_weighty else 400
    style = f"color: {text}; background: {tint}; text-decoration: {line}; font-weight: {weight}"
    return f'<span style="{style}">{escape(piece.text)}</span>'
