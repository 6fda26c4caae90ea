"""The viewer: a document's pages and outline, with a passage highlighted and shown as text."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QSplitter, QStackedWidget, QWidget

from pincite import RECOGNISED, Document, Evidence, Heading, Library, PinciteError, Profile, line_boxes
from pincite_desktop import theme
from pincite_desktop.conversation.evidence_card import document_text, relevance_text
from pincite_desktop.evidence.escape import Escape
from pincite_desktop.evidence.find_bar import FindBar
from pincite_desktop.evidence.outline import Outline
from pincite_desktop.evidence.page_box import PageBox
from pincite_desktop.evidence.page_images import PageImages
from pincite_desktop.evidence.page_view import PageView, Placed, Position
from pincite_desktop.evidence.passage_actions import PassageActions
from pincite_desktop.evidence.trail import Trail, Visit
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.widgets import IconButton, OneLine, column, empty_state, frame, label, named, row

ADVICE = (
    "Click a marker such as [1], or a source under an answer. Its page opens here, with the passage highlighted. "
    "To read a document, double-click it in the library."
)
ABOVE_HEADING, AROUND = 14.0, 40.0  # points
NARROW = 420  # pixels of page beside the outline; with fewer it closes once it has been used


class EvidencePane(QStackedWidget):
    keep_wanted = Signal(object)  # an Evidence
    opened = Signal(object)  # the list of evidence that is on show, which is empty for a document by itself

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._visit: Visit | None = None
        self._content = self._outlined = ""  # whose pages are laid out, and whose headings are listed
        self._has_arrived = False  # whether the view is at the visit's place yet
        self._job, self._outline_job = Job(), Job()
        self._trail = Trail(library.home, self)

        images = PageImages(library, jobs, self)
        images.failed.connect(self._show_problem)
        self.view = PageView(images)
        self.view.page_changed.connect(self._moved)
        self.find_bar = FindBar(library, jobs, self.view)
        self.page_box = PageBox()
        self.page_box.chosen.connect(self._go_to_page)
        self.outline = Outline()
        self.outline.chosen.connect(self._go_to_heading)
        self.passage_actions = PassageActions(library, jobs, self.view)
        self.passage_actions.keep_wanted.connect(self.keep_wanted)
        self.title = OneLine(role="heading", elide=Qt.TextElideMode.ElideMiddle)
        self.position = label(role="muted", wrap=False)
        self.problem = label(role="note")
        self.caption = OneLine(role="muted")
        self.recognised = label(f"{RECOGNISED}. Check its figures against the page.", "note")
        self.passage = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Passage text")
        self.outline_button = IconButton("outline", "Outline", self._show_outline, checkable=True)
        self.whole_window = IconButton("expand", "Use the whole window", self.view.setFocus, checkable=True)
        self._back = IconButton("back", "Back", lambda: self.retrace(-1))
        self._forward = IconButton("forward", "Forward", lambda: self.retrace(1))
        self.addWidget(empty_state("Evidence", ADVICE))
        self.addWidget(self._laid_out())
        Escape(self, self.whole_window.click, self.whole_window.isChecked)
        Escape(self.view, self.view.selector.clear, lambda: bool(self.view.selector.words))
        Escape(self.page_box, self.view.setFocus)

    def open(self, evidence: Sequence[Evidence], place: int, caption: str = "") -> None:
        """`caption` says what the passages are, if they are no evidence for an answer."""
        entry = evidence[place]
        self._go(Visit(entry.content, document_text(entry), entry.collection, evidence, place, caption))

    def read(self, document: Document) -> None:
        """Where it was left."""
        visit = Visit(document.content or "", document.name, document.collection, document=document.id)
        self._go(replace(visit, position=self._trail.left_at(document.id)))
        self.view.setFocus()

    def forget(self) -> None:
        self._job.drop()
        self._visit = None
        self._trail.keep_to(set())
        self._use("", None)
        self.passage.clear()
        self.passage_actions.use(None)
        self.whole_window.setChecked(False)
        self.setCurrentIndex(0)

    def forget_evidence(self) -> None:
        """A document that was opened to be read stays: it cannot pass for evidence."""
        if not self._visit or self._visit.evidence:
            self.forget()

    def keep_to(self, contents: set[str | None]) -> None:
        """A document that has left the library can be neither read on nor gone back to."""
        self._trail.keep_to(contents)
        self._enable_trail()
        if self._visit and not self._visit.evidence and self._visit.content not in contents:
            self.forget()

    def step(self, by: int) -> None:
        if self._visit and (evidence := self._visit.evidence):
            self.open(evidence, (self._visit.place + by) % len(evidence), self._visit.caption)

    def retrace(self, by: int) -> None:
        """Back with -1, forward with 1."""
        if visit := self._trail.step(by, self._here()):
            self._show(visit)

    def toggle_outline(self) -> None:
        self.outline_button.click()
        (self.outline if self.outline_button.isChecked() else self.view).setFocus()

    def _laid_out(self) -> QWidget:
        self._citations = frame(
            row(
                IconButton("previous", "Previous citation", lambda: self.step(-1)),
                self.position,
                IconButton("next", "Next citation", lambda: self.step(1)),
                spacing=theme.SMALL,
            )
        )
        tools = row(
            self.outline_button,
            self._back,
            self._forward,
            self.page_box,
            IconButton("zoom-out", "Zoom out", lambda: self.view.zoom_by(-1)),
            IconButton("zoom-in", "Zoom in", lambda: self.view.zoom_by(1)),
            IconButton("fit", "Fit width", self.view.fit_width),
            IconButton("find", "Find", self.find_bar.open),
            spacing=2,
        )
        tools.setStretchFactor(self.page_box, 1)
        top = row(self.title, self._citations, self.whole_window, spacing=theme.SMALL)
        top.setContentsMargins(theme.SMALL + 2, 0, 0, 0)
        header = column(top, tools, self.find_bar, self.problem, spacing=2)
        header.setContentsMargins(theme.MEDIUM, theme.SMALL, theme.MEDIUM, theme.SMALL)
        beside = QSplitter(handleWidth=1, childrenCollapsible=False)
        beside.addWidget(self.outline)
        beside.addWidget(self.view)
        beside.setStretchFactor(1, 1)
        beside.setSizes([230, 1000])
        self.passage.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.passage.setMinimumHeight(3 * self.fontMetrics().lineSpacing() + 2 * theme.MEDIUM)
        self._below = frame(column(self.caption, self.recognised, self.passage, spacing=theme.SMALL))
        self._below.setContentsMargins(12, theme.MEDIUM, 12, 0)
        split = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        split.addWidget(beside)
        split.addWidget(self._below)
        split.setStretchFactor(0, 1)
        split.setSizes([1000, 110])
        self.passage_actions.setContentsMargins(theme.MEDIUM, theme.SMALL, theme.MEDIUM, theme.SMALL)
        layout = column(header, split, self.passage_actions, spacing=0)
        layout.setStretch(1, 1)
        self.outline.hide()
        return frame(layout)

    def _here(self) -> Visit | None:
        return replace(self._visit, position=self.view.position()) if self._visit and self._has_arrived else None

    def _go(self, visit: Visit) -> None:
        here = self._here()
        if here and (visit.position or visit.passage != here.passage):
            self._trail.leave(here)
        self._show(visit)

    def _jump(self, position: Position) -> None:
        if here := self._here():
            self._trail.leave(here)
            self._enable_trail()
            self.view.go_to(position)

    def _go_to_page(self, page: int) -> None:
        self._jump((page, -5.0))
        self.view.setFocus()

    def _go_to_heading(self, heading: Heading) -> None:
        self._jump((heading.page, heading.box[1] - ABOVE_HEADING))
        if self.view.width() < NARROW:
            self.toggle_outline()

    def _show(self, visit: Visit) -> None:
        self._visit, self._has_arrived = visit, False
        entry, pages = visit.passage, self._library.pages
        self.title.setText(visit.title)
        if entry and self.outline.isVisible() and self.view.width() < NARROW:
            self.outline_button.click()
        self.position.setText(f"{visit.place + 1} of {len(visit.evidence)}")
        for part in (self._citations, self._below):
            part.setVisible(entry is not None)
        if entry:
            about = visit.caption or ("Your choice" if entry.chosen_for else relevance_text(entry))
            self.caption.setText(f"{about} · {entry.pages}")
            self.recognised.setVisible(entry.recognised)
        self.passage.setPlainText(entry.text if entry else "")
        self.view.selector.clear()
        self.passage_actions.use(visit)
        self._enable_trail()
        self.problem.hide()
        self.setCurrentIndex(1)
        self.opened.emit(visit.evidence)
        self._job.drop()
        self._job = self._jobs.run(
            lambda: (pages.profile(visit.content), *self._lines_of(entry)),
            lambda found: self._arrive(visit, *found),
            self._show_problem,
            "pages",
        )

    def _lines_of(self, entry: Evidence | None) -> tuple[list[Placed], list[Placed]]:
        """Those to highlight, and those to bring into view. A few words need the whole lines around them."""
        pages = self._library.pages
        highlights = pages.highlights(entry.content, entry.marks) if entry else {}
        own = [(page, box) for page, boxes in highlights.items() for box in boxes]
        if not entry or not own:
            return [], []
        first_page = highlights[own[0][0]]
        is_stranded = len(first_page) == 1 and len(own) > 3  # a heading at the foot of the page before
        shown = own[1:] if is_stranded else own
        page, (left, top, right, _) = shown[0]
        lines = line_boxes(pages.words(entry.content, page))
        around = [(page, box) for box in lines if abs(box[1] - top) < AROUND and box[0] < right and left < box[2]]
        return own, [*shown, *around]

    def _arrive(self, visit: Visit, profile: Profile, boxes: list[Placed], shown: list[Placed]) -> None:
        if visit.content != self._content:
            self._use(visit.content, profile)
        self.view.mark("passage", boxes, theme.HIGHLIGHT)
        if visit.position:
            self.view.go_to(visit.position)
        elif boxes:
            self.view.reveal_readably(shown)
        elif visit.passage:
            self.view.reveal(visit.passage.page)
        self._has_arrived = True
        self._show_outline()

    def _use(self, content: str, profile: Profile | None) -> None:
        self._content, self._outlined, self._has_arrived = content, "", False
        self._outline_job.drop()
        self.outline.show_headings(None)
        self.page_box.use(profile.labels if profile else ())
        self.find_bar.use(content)
        self.view.images.use(content)
        self.view.set_pages(profile.sizes if profile else ())

    def _show_outline(self) -> None:
        def show(headings: list[Heading]) -> None:
            self.outline.show_headings(headings)
            self._follow_in_outline()

        content, is_wanted = self._content, self.outline_button.isChecked()
        self.outline.setVisible(is_wanted)
        if is_wanted and content != self._outlined:
            self._outlined = content
            self._outline_job = self._jobs.run(lambda: self._library.reading.outline(content), show, lane="long")

    def _show_problem(self, error: PinciteError | str) -> None:
        self._use("", None)
        self.problem.setText(f"{error}{' The passage below is as it was.' * bool(self._visit and self._visit.passage)}")
        self.problem.show()

    def _moved(self, page: int) -> None:
        self.page_box.show_page(page)
        self._follow_in_outline()
        if self._visit and self._visit.document is not None and self._has_arrived:
            self._trail.remember(self._visit.document, self.view.position())

    def _follow_in_outline(self) -> None:
        if self.outline.isVisible() and self.view.sheets:
            page, down = self.view.position()
            self.outline.follow(page, down + 3 * ABOVE_HEADING)

    def _enable_trail(self) -> None:
        self._back.setEnabled(bool(self._trail.behind))
        self._forward.setEnabled(bool(self._trail.ahead))
