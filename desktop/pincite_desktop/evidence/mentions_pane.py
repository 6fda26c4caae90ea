"""Every mention of a phrase in the ticked documents."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from pincite import Document, Library, Mention, Mentions, PinciteError, counted, not_searched
from pincite_desktop import theme
from pincite_desktop.evidence.mention_painter import Index, MentionPainter, in_bold
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.widgets import column, label, named

ADVICE = "Finds these very words, whole and in this order, whatever their case."
TYPING_PAUSE_MS = 350
AT_A_TIME = 200  # rows; more at once would stall the window
UNFOLDED = 30  # mentions, after which further documents start folded
PLACE = Qt.ItemDataRole.UserRole  # a row's place among the documents, or among its document's mentions


class MentionsPane(QWidget):
    chosen = Signal(object, int, str)  # a document's passages, a place among them, and their caption

    def __init__(self, library: Library, jobs: Jobs, ticked: Callable[[], list[Document]]) -> None:
        super().__init__()
        self._library, self._jobs, self._ticked = library, jobs, ticked
        self._found: list[Mentions] = []
        self._searched: tuple[str, list[Document]] = "", []
        self._total = 0
        self._job = Job()
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self.field = named(QLineEdit(placeholderText="Find a phrase in the ticked documents"), "Phrase")
        self.field.setProperty("role", "question")
        self.field.textEdited.connect(lambda: self._pause.start())
        self.field.returnPressed.connect(self._enter)
        self.summary, self.lacks = label(ADVICE, "muted"), label(role="note")
        self.lacks.hide()
        self.list = named(QTreeWidget(), "Mentions")
        self.list.setHeaderHidden(True)
        self.list.setUniformRowHeights(True)
        self.list.setIndentation(14)
        self.list.setItemDelegate(MentionPainter(self._mention_at, self.list))
        self.list.itemExpanded.connect(self._fill)
        self.list.currentItemChanged.connect(self._open)
        self.list.itemClicked.connect(self._activate)
        self.list.itemActivated.connect(self._activate)
        self.list.setExpandsOnDoubleClick(False)
        self.setLayout(column(self.field, self.summary, self.lacks, self.list, margin=theme.LARGE))

    def start_typing(self, phrase: str = "") -> None:
        self.field.setText(phrase or self.field.text())
        self.field.setFocus()
        self.field.selectAll()
        self.refresh()

    def refresh(self) -> None:
        """Search again if the phrase or the documents have changed. Out of sight it only forgets."""
        self._pause.stop()
        phrase, documents = self.field.text().strip(), self._ticked()
        if _key(phrase, documents) == _key(*self._searched):
            return
        if not self.isVisible():
            phrase, documents = "", []
        self._job.drop()
        self._searched, self._found, self._total = (phrase, documents), [], 0
        self.list.clear()
        self.lacks.hide()
        self.summary.setText("Searching…" if phrase else ADVICE)
        if phrase:
            job = self._job = Job()
            report = self._jobs.relay(job, self._add)

            def search() -> None:
                for own in self._library.search(phrase, documents=[one.id for one in documents], stop=job.stop):
                    report(own)

            self._jobs.run(search, lambda _: self._finish(), self._fail, "long", job)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.field.hasFocus():
            self._enter()
        else:
            super().keyPressEvent(event)

    def _enter(self) -> None:
        self.refresh()
        if first := self.list.topLevelItem(0):
            self.list.setFocus()
            self.list.setCurrentItem(first.child(0) or first)

    def _add(self, own: Mentions) -> None:
        item = QTreeWidgetItem([f"{own.document.name} ({len(own.found):,})"])
        item.setData(0, PLACE, len(self._found))
        item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        item.setFont(0, in_bold(self.list.font()))
        self._found.append(own)
        self.list.addTopLevelItem(item)
        item.setExpanded(self._total < UNFOLDED)
        self._total += len(own.found)
        self.summary.setText(f"{self._count()} so far…")

    def _finish(self) -> None:
        documents = self._searched[1]
        nothing = f"No mention in {counted(len(documents), 'ticked document')}. {ADVICE}"
        self.summary.setText(self._count() if self._found else nothing)
        self.lacks.setText(" ".join(not_searched(documents)))
        self.lacks.setVisible(bool(self.lacks.text()))

    def _fail(self, error: PinciteError) -> None:
        self.summary.setText(str(error))

    def _count(self) -> str:
        searched = counted(len(self._searched[1]), "document")
        return f"{counted(self._total, 'mention')} in {len(self._found)} of {searched}"

    def _fill(self, document: QTreeWidgetItem) -> None:
        found, start = self._found[document.data(0, PLACE)].found, document.childCount()
        rows = [
            QTreeWidgetItem([f"{one.passage.pages}: {one.passage.text}"]) for one in found[start : start + AT_A_TIME]
        ]
        document.addChildren(rows)
        if document.childCount() < len(found):
            job = self._job
            QTimer.singleShot(10, self, lambda: None if job.dropped else self._fill(document))

    def _activate(self, item: QTreeWidgetItem) -> None:
        if item.parent() is None:
            item.setExpanded(not item.isExpanded())
        self._open(item)

    def _open(self, item: QTreeWidgetItem | None) -> None:
        if item and (document := item.parent()):
            found = self._found[document.data(0, PLACE)].found
            self.chosen.emit([one.passage for one in found], document.indexOfChild(item), "Mention")

    def _mention_at(self, index: Index) -> Mention | None:
        return self._found[index.parent().row()].found[index.row()] if index.parent().isValid() else None


def _key(phrase: str, documents: list[Document]) -> object:
    return phrase, [(document.id, document.content, document.revision) for document in documents]
