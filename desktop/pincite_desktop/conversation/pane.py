"""The conversation pane: ask, stop, rate, and return to earlier conversations."""

from collections.abc import Callable, Sequence
from dataclasses import astuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QStackedWidget, QWidget

from pincite import Answer, Conversation, Document, Evidence, Library, PinciteError, Reaction
from pincite_desktop.conversation.answer_card import AnswerCard
from pincite_desktop.conversation.transcript import Transcript
from pincite_desktop.conversation.welcome import Suggestions, Welcome
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import button, column, label, named, row
from pincite_resources import SAMPLE


class ConversationPane(QWidget):
    evidence_opened = Signal(object, int)
    evidence_found = Signal(object, int)  # to show without being asked
    answered = Signal(object)
    feedback_stored = Signal()
    copied = Signal()

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._conversation: int | None = None
        self._ticked: list[Document] = []
        self._asking: Job | None = None
        self._loading = Job()

        self.picker = named(QComboBox(placeholderText="New conversation"), "Conversation")
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.activated.connect(lambda place: self.open(self.picker.itemData(place)))
        self.welcome, self.transcript, self._suggestions = Welcome(), Transcript(), Suggestions()
        self._suggestions.chosen.connect(self.ask)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.transcript)
        self.hint = label(role="note")
        self.hint.hide()
        self.question = named(QLineEdit(placeholderText="Ask about the ticked documents"), "Question")
        self.question.setProperty("role", "question")
        self.question.returnPressed.connect(self.ask_typed)
        self.question.textEdited.connect(self.hint.hide)
        self.ask_button = button("Ask", lambda: self.stop() if self._asking else self.ask_typed(), "primary")
        self.ask_button.setMinimumSize(72, self.question.sizeHint().height())

        header = row(self.picker, button("New", lambda: self.open(None)))
        header.setStretch(0, 1)
        header.setContentsMargins(LARGE, MEDIUM, LARGE, 0)
        footer = column(self._suggestions, self.hint, row(self.question, self.ask_button))
        footer.setContentsMargins(LARGE, MEDIUM, LARGE, LARGE)
        layout = column(header, self._pages, footer, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def set_documents(self, ticked: list[Document], any_at_all: bool) -> None:
        self._ticked = ticked
        self.welcome.set_has_documents(any_at_all)
        self._update()

    def open_latest(self) -> None:
        def show(conversations: list[Conversation]) -> None:
            if conversations and not self.transcript.cards:
                self.open(conversations[0].id)

        self._jobs.run(self._library.conversations, show)

    def open(self, conversation: int | None) -> None:
        """None starts a new one. An answer that is still being written is stopped, and stored as it is."""
        for job in filter(None, [self._asking, self._loading]):
            job.drop()
        self._conversation = conversation
        self.transcript.clear()
        self._set_asking(None)
        self._list_conversations()
        self.question.setFocus()
        if conversation is not None:
            library = self._library
            self._loading = self._jobs.run(
                lambda: (library.answers(conversation), library.feedback.reactions(conversation)),
                lambda stored: self._restore(self._loading, *stored),
            )

    def go_to(self, conversation: int, answer_id: int) -> None:
        if conversation != self._conversation:
            self.open(conversation)
        self.transcript.follow(answer_id)

    def redraw(self) -> None:
        """Cards hold the colours of the theme that they were made in."""
        for card in self.transcript.cards:
            if card.answer and card.answer.id:
                card.show_answer(card.answer)

    def ask_typed(self) -> None:
        if not self._asking:
            typed = self.question.text()
            self.question.clear()
            self.ask(typed)

    def ask(self, question: str) -> None:
        if self._asking:
            return
        card, job = self._card(question), Job()
        self.transcript.append(card)
        self.hint.hide()
        self._set_asking(job)
        ids, conversation = [document.id for document in self._ticked], self._conversation

        def drafted(draft: Answer) -> None:
            if card.answer is None:
                self.evidence_found.emit(draft.evidence, 0)
            card.show_draft(draft)

        on_draft = self._jobs.relay(job, drafted)

        def answered(answer: Answer) -> None:
            self._conversation = answer.conversation
            if answer.cited and not card.viewed:
                self.evidence_found.emit(answer.evidence, answer.cited[0].n - 1)
            card.show_answer(answer)
            self._store_view(card)
            self._set_asking(None)
            self._list_conversations()
            self.answered.emit(answer)

        def failed(error: PinciteError) -> None:
            self.transcript.remove(card)
            self.question.setText(self.question.text() or question)
            self.hint.setText(str(error))
            self.hint.show()
            self._set_asking(None)

        self._jobs.run(
            lambda: self._library.ask(
                question, documents=ids, conversation=conversation, on_draft=on_draft, stop=job.stop
            ),
            answered,
            failed,
            "long",
            job,
        )

    def stop(self) -> None:
        if self._asking:
            self._asking.stop.set()

    def _restore(self, job: Job, answers: list[Answer], reactions: dict[int, Reaction]) -> None:
        """Newest first and one at a time, so that a long conversation does not stall the window."""
        if answers and not job.dropped:
            answer = answers.pop()
            card = self._card(answer.question, reactions.get(answer.id))
            card.show_answer(answer)
            self.transcript.prepend(card)
            self._update()
            QTimer.singleShot(1, self, lambda: self._restore(job, answers, reactions))

    def _card(self, question: str, reaction: Reaction | None = None) -> AnswerCard:
        card = AnswerCard(question, reaction)

        def open_evidence(evidence: Sequence[Evidence], place: int) -> None:
            self.evidence_opened.emit(evidence, place)
            card.viewed = True
            self._store_view(card)

        def copy(answer: Answer) -> None:
            QGuiApplication.clipboard().setText(answer.with_citations())
            self.copied.emit()
            self._store(lambda: self._library.feedback.record(answer.id, "copy"))

        card.rated.connect(self._store_reaction)
        card.evidence_opened.connect(open_evidence)
        card.copied.connect(copy)
        return card

    def _store_reaction(self, answer: Answer, reaction: Reaction | None) -> None:
        self._store(lambda: self._library.feedback.rate(answer.id, *(astuple(reaction) if reaction else [None])))

    def _store_view(self, card: AnswerCard) -> None:
        """A draft has no id yet, so its view is stored once it is an answer."""
        if card.viewed and (answer := card.answer) and answer.id:
            self._store(lambda: self._library.feedback.record(answer.id, "view"))

    def _store(self, feedback: Callable[[], None]) -> None:
        self._jobs.run(feedback, lambda _: self.feedback_stored.emit())

    def _list_conversations(self) -> None:
        def show(conversations: list[Conversation]) -> None:
            self.picker.clear()
            for conversation in conversations:
                self.picker.addItem(conversation.title[:120], conversation.id)
            self.picker.setCurrentIndex(self.picker.findData(self._conversation))

        self._jobs.run(self._library.conversations, show)

    def _set_asking(self, job: Job | None) -> None:
        self._asking = job
        self.ask_button.setText("Stop" if job else "Ask")
        self.ask_button.setAccessibleName(self.ask_button.text())
        self._update()

    def _update(self) -> None:
        cards = self.transcript.cards
        self._pages.setCurrentWidget(self.transcript if cards else self.welcome)
        has_sample = any(document.path.name == SAMPLE.name and document.content for document in self._ticked)
        self._suggestions.offer(
            has_sample and not self._asking, [card.answer.question for card in cards if card.answer]
        )
