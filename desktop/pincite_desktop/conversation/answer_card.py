"""A question with its answer, from the first draft to the stored result."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from pincite import (
    QUOTES_LABEL,
    Answer,
    ConversationKind,
    Evidence,
    Rating,
    Reaction,
    Sentence,
    counted,
    describe_pages,
)
from pincite_desktop.conversation.answer_text import FOLD, LATE_FOLD, AnswerText
from pincite_desktop.conversation.band_badge import BandBadge
from pincite_desktop.conversation.details import held_back_details, score_details
from pincite_desktop.conversation.dislike_form import DislikeForm
from pincite_desktop.conversation.evidence_card import EvidenceCard
from pincite_desktop.on_demand import OnDemand
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import IconButton, OneLine, clear, column, frame, label, link_button, row, wrappable

SHOWN_AT_FIRST = {"questions": 3, "documents": 1, "sections": 0, "comparison": 0}  # evidence cards
ROW_TITLE_WIDTH = 130


class AnswerCard(QWidget):
    evidence_opened = Signal(object, int)  # the list of evidence, and a place in it
    rated = Signal(object, object)  # the answer, and its Reaction or None
    copied = Signal(object)
    exported = Signal(object)
    kept = Signal(object)

    def __init__(self, title: str, reaction: Reaction | None, kind: ConversationKind) -> None:
        super().__init__()
        self.answer: Answer | None = None
        self.reaction = reaction
        self.viewed = False
        self.text = AnswerText(LATE_FOLD if kind == "questions" else FOLD)
        self.text.cited.connect(lambda n: self.answer and self.evidence_opened.emit(self.answer.evidence, n - 1))
        self.text.held_back_opened.connect(
            lambda place: self.answer and self._toggle_held_back([self.answer.sentences[place]])
        )
        self.text.hide()
        self._preface = label("", "note")
        self._preface.hide()
        self._status = label("Searching…", "muted")
        self._held_back, self._below = column(), column()
        self._opened: Sequence[Sentence] = ()
        self._kind = kind
        self._title = label(self._wrappable(title), "question" if kind == "questions" else "heading", 1.05)
        self._title.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = column(self._preface, self._status, self.text, self._held_back, self._below)
        if kind == "comparison":  # a row of a table
            self._title.setFixedWidth(ROW_TITLE_WIDTH)
            self._title.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.setLayout(column(frame(row(self._title, body, margin=LARGE - 4), "card")))
        elif kind == "questions":
            self.setLayout(column(self._title, frame(column(body, margin=LARGE - 2), "card"), spacing=SMALL + 2))
        else:
            self.setLayout(column(frame(column(self._title, body, margin=LARGE - 2, spacing=SMALL), "card")))

    def show_draft(self, draft: Answer) -> None:
        if self.answer is None:
            self._status.setText("Best passage found. Writing the answer…")
            quote = draft.best_quote.text if draft.best_quote else draft.evidence[0].text
            self._below.addWidget(self._evidence_card(draft.evidence, best_place(draft), quote=quote))
        self.answer = draft
        self.text.show_sentences(draft.sentences)

    def show_answer(self, answer: Answer, title: str | None = None) -> None:
        self.answer = answer
        self._title.setText(self._wrappable(title) if title else self._title.text())
        refusal = "No answer in your documents" if self._kind == "questions" else ""
        headline = {"quotes": QUOTES_LABEL, "refusal": refusal, "section": _extent(answer)}.get(answer.kind, "")
        self._status.setText(
            " ".join(filter(None, [f"Read as “{answer.read_as}”." if answer.read_as else "", headline]))
        )
        self._status.setVisible(bool(self._status.text()))
        self._preface.setText(answer.preface)
        self._preface.setVisible(bool(answer.preface))
        self.text.show_sentences(answer.sentences, answer.short)
        clear(self._below)
        notes = [label(note, "own") for note in answer.own_notes] + [label(note, "note") for note in answer.notes]
        for part in (*notes, self._verdict(answer), self._sources(answer)):
            self._below.addWidget(part)

    def _wrappable(self, title: str) -> str:
        return wrappable(title) if self._kind == "comparison" else title

    def _verdict(self, answer: Answer) -> QFrame:
        self._like = IconButton("like", "Like this answer", partial(self._rate, "like"), checkable=True)
        self._dislike = IconButton("dislike", "Dislike this answer", partial(self._rate, "dislike"), checkable=True)
        actions, layout = row(spacing=2), column()
        if answer.band and answer.confidence is not None:
            why = link_button("Why this score", checkable=True)
            details = OnDemand(partial(score_details, answer), after=why)
            why.toggled.connect(details.reveal)
            actions.addWidget(why)
            layout.addLayout(row(BandBadge(answer.band, answer.confidence), OneLine(answer.band.advice, "muted")))
            layout.addWidget(details)
        if answer.rejected:
            rejected = link_button("What was held back")
            rejected.clicked.connect(lambda: self._toggle_held_back(answer.rejected))
            actions.addWidget(rejected)
        actions.addStretch()
        buttons = (
            self._like,
            self._dislike,
            IconButton("copy", "Copy with citations", lambda: self.copied.emit(answer)),
            IconButton("bookmark", "Keep this answer", lambda: self.kept.emit(answer)),
            IconButton("export", "Export this answer", lambda: self.exported.emit(answer)),
        )
        for action in buttons:
            actions.addWidget(action)
        self._form = OnDemand(partial(self._dislike_form, answer), after=buttons[-1])
        layout.insertLayout(min(1, layout.count()), actions)
        layout.addWidget(self._form)
        verdict = frame(layout)
        self._show_rating()
        return verdict

    def _dislike_form(self, answer: Answer) -> DislikeForm:
        form = DislikeForm(self.reaction, answer.cited)
        form.changed.connect(self._react)
        return form

    def _sources(self, answer: Answer) -> QFrame:
        layout = column(spacing=SMALL + 2)
        # The cited ones are what a reader checks first.
        first = [entry.n - 1 for entry in answer.cited or answer.evidence][: SHOWN_AT_FIRST[self._kind]]
        for place in first:
            layout.addWidget(self._evidence_card(answer.evidence, place))
        others = [place for place in range(len(answer.evidence)) if place not in first]
        if first and others:
            more = link_button(f"Show {counted(len(others), 'more source')}")

            def show_others() -> None:
                for offset, place in enumerate(others):
                    layout.insertWidget(len(first) + offset, self._evidence_card(answer.evidence, place))
                more.hide()

            more.clicked.connect(show_others)
            layout.addWidget(more)
        if answer.nearest and (self._kind == "questions" or not answer.refused):
            below_gate = "Nearest passages" + ("" if answer.model else ", all below the threshold")
            layout.addWidget(label(below_gate if answer.refused else "The rest of the list", "muted"))
            for place in range(len(answer.nearest)):
                layout.addWidget(self._evidence_card(answer.nearest, place, numbered=False))
        return frame(layout)

    def _evidence_card(
        self, evidence: Sequence[Evidence], place: int, numbered: bool = True, quote: str = ""
    ) -> EvidenceCard:
        card = EvidenceCard(evidence[place], numbered, quote)
        card.clicked.connect(lambda: self.evidence_opened.emit(evidence, place))
        return card

    def _toggle_held_back(self, sentences: Sequence[Sentence]) -> None:
        clear(self._held_back)
        self._opened = () if sentences == self._opened else sentences
        if self._opened:
            self._held_back.addWidget(held_back_details(sentences))

    def _rate(self, rating: Rating) -> None:
        if self.reaction and self.reaction.rating == rating:
            self._react(None)
        else:
            self._react(self._form.content.reaction() if rating == "dislike" else Reaction(rating))

    def _react(self, reaction: Reaction | None) -> None:
        self.reaction = reaction
        self._show_rating()
        self.rated.emit(self.answer, reaction)

    def _show_rating(self) -> None:
        rating = self.reaction.rating if self.reaction else None
        self._like.setChecked(rating == "like")
        self._dislike.setChecked(rating == "dislike")
        self._form.reveal(rating == "dislike")


def best_place(draft: Answer) -> int:
    """In its evidence, of the passage that the best quote is from."""
    return draft.best_quote.cites[0] - 1 if draft.best_quote else 0


def _extent(answer: Answer) -> str:
    pages = tuple(sorted({page for entry in answer.evidence for page in (entry.page, entry.last_page)}))
    return f"Word for word, from {describe_pages(pages)} · {counted(len(answer.evidence), 'passage')}"
