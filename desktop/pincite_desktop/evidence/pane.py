"""The evidence viewer: the page with its passage highlighted, and the passage as text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QStackedWidget

from pincite import RECOGNISED, Box, Evidence, Library, PinciteError, Profile
from pincite_desktop import theme
from pincite_desktop.conversation.evidence_card import document_text, relevance_text
from pincite_desktop.evidence.find_bar import FindBar
from pincite_desktop.evidence.page_images import PageImages
from pincite_desktop.evidence.page_view import PageView
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.widgets import IconButton, OneLine, column, empty_state, frame, label, named, row

ADVICE = "Click a marker such as [1], or a source under an answer. Its page opens here, with the passage highlighted."


class EvidencePane(QStackedWidget):
    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._evidence: Sequence[Evidence] = ()
        self._place = 0
        self._content = ""
        self._labels: Sequence[str] = ()
        self._job = Job()

        images = PageImages(library, jobs, self)
        images.failed.connect(self._show_problem)
        self.view = PageView(images)
        self.view.page_changed.connect(self._show_page_number)
        self.find_bar = FindBar(library, jobs, self.view)
        self.title = OneLine(role="heading", elide=Qt.TextElideMode.ElideMiddle)
        self.page_number = OneLine(role="muted")
        self.position = label(role="muted", wrap=False)
        self.problem = label(role="note")
        self.problem.hide()
        self.caption = OneLine(role="muted")
        self.recognised = label(f"{RECOGNISED}. Check its figures against the page.", "note")
        self.passage = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Passage text")

        citations = row(
            self.title,
            IconButton("previous", "Previous citation", lambda: self.step(-1)),
            self.position,
            IconButton("next", "Next citation", lambda: self.step(1)),
            spacing=theme.SMALL,
        )
        tools = row(
            self.page_number,
            IconButton("zoom-out", "Zoom out", lambda: self.view.zoom_by(-1)),
            IconButton("zoom-in", "Zoom in", lambda: self.view.zoom_by(1)),
            IconButton("fit", "Fit width", self.view.fit_width),
            IconButton("find", "Find", self.find_bar.open),
            spacing=2,
        )
        header = column(citations, tools, self.find_bar, self.problem, spacing=2)
        header.setContentsMargins(12, theme.SMALL, theme.MEDIUM, theme.SMALL)
        split = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        split.addWidget(self.view)
        split.addWidget(
            frame(column(self.caption, self.recognised, self.passage, margin=theme.MEDIUM + 4, spacing=theme.SMALL + 2))
        )
        split.setStretchFactor(0, 1)
        split.setSizes([1000, 150])
        layout = column(header, split, spacing=0)
        layout.setStretch(1, 1)
        self.addWidget(
            empty_state(
                "Evidence",
                ADVICE,
            )
        )
        self.addWidget(frame(layout))

    def open(self, evidence: Sequence[Evidence], place: int) -> None:
        self._evidence, self._place = evidence, place
        entry, pages = evidence[place], self._library.pages
        self.title.setText(document_text(entry))
        self.position.setText(f"{place + 1} of {len(evidence)}")
        self.caption.setText(f"{relevance_text(entry)} · {entry.pages}")
        self.recognised.setVisible(entry.recognised)
        self.passage.setPlainText(entry.text)
        self.problem.hide()
        self.setCurrentIndex(1)
        self._job.drop()
        self._job = self._jobs.run(
            lambda: (pages.profile(entry.content), pages.highlights(entry.content, entry.marks)),
            lambda found: self._show(entry, *found),
            self._show_problem,
            "pages",
        )

    def forget(self) -> None:
        self._job.drop()
        self._evidence = ()
        self._use("", None)
        self.passage.clear()
        self.setCurrentIndex(0)

    def step(self, by: int) -> None:
        if self._evidence:
            self.open(self._evidence, (self._place + by) % len(self._evidence))

    def _show(self, entry: Evidence, profile: Profile, highlights: dict[int, list[Box]]) -> None:
        if entry.content != self._content:
            self._use(entry.content, profile)
        boxes = [(page, box) for page, own in highlights.items() for box in own]
        self.view.mark("passage", boxes, theme.HIGHLIGHT)
        self.view.reveal(*(boxes[0] if boxes else (entry.page, None)))

    def _use(self, content: str, profile: Profile | None) -> None:
        self._content, self._labels = content, profile.labels if profile else ()
        self.find_bar.use(content)
        self.view.images.use(content)
        self.view.set_pages(profile.sizes if profile else ())

    def _show_problem(self, error: PinciteError | str) -> None:
        self._use("", None)
        self.page_number.clear()
        self.problem.setText(f"{error} The passage below is as it was.")
        self.problem.show()

    def _show_page_number(self, page: int) -> None:
        printed = self._labels[page - 1]
        self.page_number.setText(
            f"Page {page} of {len(self._labels)}" + f" (printed {printed})" * (printed not in ("", str(page)))
        )
