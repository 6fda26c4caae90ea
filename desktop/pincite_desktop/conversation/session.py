"""The open conversation: it runs questions and tasks, and keeps the transcript in step."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from pincite import Answer, Conversation, ConversationKind, Library, PinciteError, Reaction, Table
from pincite_desktop.conversation.answer_card import AnswerCard, best_place
from pincite_desktop.conversation.card_actions import CardActions
from pincite_desktop.conversation.report_card import ReportCard
from pincite_desktop.conversation.transcript import Transcript
from pincite_desktop.jobs import Job, Jobs

AT_A_TIME = 12  # answers of a stored conversation
PAUSE_MS = 15  # between two of them, in which the first is laid out and painted
NOTHING_FOUND = "No document holds anything relevant to that."


class Session(QObject):
    changed = Signal()
    answered = Signal(object)
    evidence_found = Signal(object, int)  # to show without being asked
    evidence_outdated = Signal()  # the page on show must not pass for the evidence of what follows
    failed = Signal(str)

    def __init__(self, library: Library, jobs: Jobs, transcript: Transcript, actions: CardActions) -> None:
        super().__init__(transcript)
        self._library, self._jobs, self._transcript, self._actions = library, jobs, transcript, actions
        self.conversation: int | None = None
        self.kind: ConversationKind = "questions"
        self.running: Job | None = None
        self._loading = Job()
        self._writing: AnswerCard | None = None
        self._earlier: list[Answer] = []  # stored, and not shown yet
        self._reactions: dict[int, Reaction] = {}
        transcript.earlier_wanted.connect(self.show_earlier)

    def open(self, conversation: int | None, kind: ConversationKind = "questions") -> None:
        """None starts a new one. An answer that is still being written is stopped, and stored as it is."""
        for job in filter(None, [self.running, self._loading]):
            job.drop()
        self.conversation, self.kind, self.running, self._writing = conversation, kind, None, None
        self._earlier = []
        self._transcript.clear()
        self.evidence_outdated.emit()
        self.changed.emit()
        if conversation is not None:
            history, feedback = self._library.history, self._library.feedback
            self._loading = self._jobs.run(
                lambda: (
                    history.conversation(conversation),
                    history.answers(conversation),
                    feedback.reactions(conversation),
                ),
                lambda stored: self._restore(*stored),
            )

    def ask(self, question: str, documents: list[int]) -> None:
        if self.kind != "questions":
            self.open(None)
        conversation = self.conversation
        self._writing = self._add_card(question)

        def work(on_answer: Callable[[Answer], None], **reporting: Any) -> None:
            on_answer(self._library.ask(question, documents=documents, conversation=conversation, **reporting))

        self._run(work)

    def start_task(self, kind: ConversationKind, work: Callable[..., object]) -> None:
        """`work` takes `on_draft`, `on_answer` and `stop`."""
        self.open(None, kind)
        self._run(work)

    def report(self, command: str, tables: Callable[[], list[Table]]) -> None:
        def show(found: list[Table]) -> None:
            self._transcript.append(ReportCard(command, found))
            self._finish()

        self.running = self._jobs.run(tables, show, self._fail, "long")
        self.changed.emit()

    def stop(self) -> None:
        if self.running:
            self.running.stop.set()

    def _run(self, work: Callable[..., object]) -> None:
        job = self.running = Job()
        reporting = {
            "on_draft": self._jobs.relay(job, self._drafted),
            "on_answer": self._jobs.relay(job, self._answered),
        }
        self._jobs.run(lambda: work(**reporting, stop=job.stop), lambda _: self._finish(), self._fail, "long", job)
        self.changed.emit()

    def _drafted(self, draft: Answer) -> None:
        card = self._writing = self._writing or self._add_card(self._title(draft))
        if card.answer is None and self._leads():
            self.evidence_found.emit(draft.evidence, best_place(draft))
        card.show_draft(draft)

    def _answered(self, answer: Answer) -> None:
        card, self._writing = self._writing or self._add_card(self._title(answer)), None
        self.conversation = answer.conversation
        if answer.cited and not card.viewed and self._leads():
            self.evidence_found.emit(answer.evidence, answer.cited[0].n - 1)
        elif answer.refused and self.kind == "questions":
            self.evidence_outdated.emit()
        card.show_answer(answer, self._title(answer))
        self._actions.store_view(card)
        self.answered.emit(answer)

    def _finish(self) -> None:
        if self.kind == "documents" and self._transcript.is_empty:
            self.failed.emit(NOTHING_FOUND)
        self.running = None
        self.changed.emit()

    def _fail(self, error: PinciteError) -> None:
        if self._writing:
            self._transcript.remove(self._writing)
        self.running, self._writing = None, None
        self.failed.emit(str(error))
        self.changed.emit()

    def show_earlier(self, until: int | None = None) -> None:
        """A further page of a long conversation, or all that it takes to reach an answer."""
        ids = [answer.id for answer in self._earlier]
        self._restore_next(self._loading, len(ids) - ids.index(until) if until in ids else AT_A_TIME * (until is None))

    def _restore(self, found: Conversation, answers: list[Answer], reactions: dict[int, Reaction]) -> None:
        self.kind, self._earlier, self._reactions = found.kind, answers, reactions
        wanted = [place for place, answer in enumerate(answers) if answer.id == self._transcript.wanted]
        self._restore_next(self._loading, max(AT_A_TIME, len(answers) - min(wanted, default=len(answers))))

    def _restore_next(self, job: Job, count: int) -> None:
        """One card at a time, beginning with what is in view, so that a long one does not stall the window."""
        newest_first = self.kind == "questions"
        if job.dropped:
            return
        if self._earlier and (count > 0 or not newest_first):
            answer = self._earlier.pop(-1 if newest_first else 0)
            self._add_card(self._title(answer), self._reactions.get(answer.id), at_top=newest_first).show_answer(answer)
            QTimer.singleShot(PAUSE_MS, self, lambda: self._restore_next(job, count - 1))
        else:
            self._transcript.offer_earlier(len(self._earlier))

    def _leads(self) -> bool:
        """Whether the newest card's page should open by itself. Of a task's many, only the first does."""
        return self.kind == "questions" or len(self._transcript.cards) == 1

    def _title(self, answer: Answer) -> str:
        if self.kind == "documents" and answer.id and answer.question != answer.document:
            return f"{answer.question}\n{answer.document}"
        return answer.document if self.kind == "documents" else answer.question

    def _add_card(self, title: str, reaction: Reaction | None = None, at_top: bool = False) -> AnswerCard:
        card = self._actions.connect_to(AnswerCard(title, reaction, self.kind))
        if at_top:
            self._transcript.prepend(card)
        else:
            self._transcript.append(card, follow=self.kind == "questions")
        self.changed.emit()
        return card
