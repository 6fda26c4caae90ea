"""The conversation pane: the question box, its commands, and the way back to earlier conversations."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QStackedWidget, QWidget

from pincite import Conversation, Document, Library, collection_tables, debug_tables, library_table
from pincite_desktop.conversation.card_actions import CardActions
from pincite_desktop.conversation.commands import COMMANDS, add_completion, help_table
from pincite_desktop.conversation.history_dialog import HistoryDialog
from pincite_desktop.conversation.session import Session
from pincite_desktop.conversation.transcript import Transcript
from pincite_desktop.conversation.welcome import Suggestions, Welcome
from pincite_desktop.jobs import Jobs
from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import IconButton, OneLine, button, column, label, named, row
from pincite_resources import SAMPLE

RECENT = 30  # conversations in the picker; the rest are in the history
MOST_NAMED = 10  # documents above the question box, which has room for fewer


class ConversationPane(QWidget):
    wanted = Signal()  # its tab may be behind another
    compare_wanted = Signal(str)

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._ticked: list[Document] = []
        self._typed = ""
        self.welcome, self.transcript, self._suggestions = Welcome(), Transcript(), Suggestions()
        self.card_actions = CardActions(library, jobs, self)
        self.session = Session(library, jobs, self.transcript, self.card_actions)
        self.session.changed.connect(self._update)
        self.session.failed.connect(self._show_hint)
        self.session.answered.connect(self._list_conversations)
        self.history = HistoryDialog(library, jobs, self)
        self.history.changed.connect(self._list_conversations)

        self.picker = named(QComboBox(placeholderText="New conversation"), "Conversation")
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.activated.connect(lambda place: self.open(self.picker.itemData(place)))
        self._suggestions.chosen.connect(self.submit)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.transcript)
        self.hint = label(role="note")
        self.hint.hide()
        self.scope = OneLine(role="muted")
        self.question = named(QLineEdit(placeholderText="Ask about the ticked documents, or type /"), "Question")
        self.question.setProperty("role", "question")
        self.question.returnPressed.connect(self.ask_typed)
        self.question.textEdited.connect(self.hint.hide)
        add_completion(self.question)
        self.ask_button = button(
            "Ask", lambda: self.session.stop() if self.session.running else self.ask_typed(), "primary"
        )
        self.ask_button.setMinimumSize(72, self.question.sizeHint().height())
        self._export = IconButton("export", "Export this conversation", self.export)

        header = row(self.picker, self._export, button("New", lambda: self.open(None)))
        header.setStretch(0, 1)
        header.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        footer = column(self._suggestions, self.hint, self.scope, row(self.question, self.ask_button))
        footer.setContentsMargins(LARGE, MEDIUM, LARGE, LARGE)
        layout = column(header, self._pages, footer, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._export.hide()

    def set_documents(self, ticked: list[Document], any_at_all: bool) -> None:
        self._ticked = ticked
        self.welcome.set_has_documents(any_at_all)
        self.scope.setText(_scope(ticked))
        self.scope.setVisible(any_at_all)
        self._update()

    def open_latest(self) -> None:
        def show(conversations: list[Conversation]) -> None:
            if conversations and self.transcript.is_empty and not self.session.running:
                self.session.open(conversations[0].id)
                self._list_conversations()

        self._jobs.run(self._conversations, show)

    def open(self, conversation: int | None) -> None:
        self.session.open(conversation)
        self._list_conversations()
        self.come_forward()

    def come_forward(self) -> None:
        self.wanted.emit()
        self.question.setFocus()

    def open_history(self) -> None:
        self.history.refresh()
        self.history.show()

    def go_to(self, conversation: int, answer_id: int) -> None:
        if conversation != self.session.conversation:
            self.open(conversation)
        self.session.show_earlier(answer_id)
        self.transcript.follow(answer_id)

    def export(self) -> None:
        if (conversation := self.session.conversation) is not None:
            self.card_actions.export(
                self.picker.currentText(), partial(self._library.export.conversation, conversation)
            )

    def show_sections(self, document: Document, template: str | None) -> None:
        self._typed = ""
        self.wanted.emit()
        sections = partial(self._library.sections, document.id, template)
        self.session.start_task("sections", lambda on_draft, **reporting: sections(**reporting))

    def keep_current(self) -> None:
        if stored := [card.answer for card in self.transcript.cards if card.answer and card.answer.id]:
            self.card_actions.keep_wanted.emit(stored[-1])

    def start_command(self, name: str) -> None:
        """From the menu: one that needs words is put in the box for them."""
        if COMMANDS[name].argument:
            self.question.setText(f"{name} {self.question.text().strip()}")
            self.come_forward()
        else:
            self.wanted.emit()
            self.submit(name)

    def ask_typed(self) -> None:
        if not self.session.running:
            typed = self.question.text()
            self.question.clear()
            self.submit(typed)

    def submit(self, typed: str) -> None:
        if self.session.running:
            return
        self._typed = typed
        self.hint.hide()
        library, session, documents = self._library, self.session, [document.id for document in self._ticked]
        name, _, words = typed.strip().partition(" ")
        if name in COMMANDS and COMMANDS[name].argument and not words.strip():
            self._typed = f"{name} "
            self._show_hint(f"Type a {COMMANDS[name].argument.lower()} after {name}.")
        elif name == "/find":
            session.start_task("documents", partial(library.find_documents, words, documents=documents))
        elif name == "/compare":
            self.compare_wanted.emit(words.strip())
        elif name == "/debug":
            session.report(typed, lambda: debug_tables(library.debug(words, documents=documents), library.settings))
        elif name == "/collections":
            session.report(
                name,
                lambda: collection_tables(library.collections.names(), library.documents(), library.folders.watched()),
            )
        elif name == "/stats":
            session.report(name, lambda: [library_table(library.documents())])
        elif name == "/help":
            session.report(name, lambda: [help_table()])
        elif name.startswith("/") and name[1:].isalpha():
            self._show_hint(f"There is no command {name}. Type /help for the list.")
        else:
            session.ask(typed, documents)

    def _show_hint(self, text: str) -> None:
        self.question.setText(self.question.text() or self._typed)
        self.hint.setText(text)
        self.hint.show()

    def _conversations(self) -> list[Conversation]:
        """Grids have a pane of their own."""
        return [one for one in self._library.history.conversations() if one.kind != "comparison"]

    def _list_conversations(self) -> None:
        current = self.session.conversation

        def show(conversations: list[Conversation]) -> None:
            self.picker.clear()
            for place, conversation in enumerate(conversations):
                if place < RECENT or conversation.id == current:
                    self.picker.addItem(conversation.title[:120], conversation.id)
            self.picker.setCurrentIndex(self.picker.findData(self.session.conversation))
            if current is not None and current == self.session.conversation and self.picker.currentIndex() < 0:
                self.session.open(None)  # it was deleted

        self._jobs.run(self._conversations, show)

    def _update(self) -> None:
        running = self.session.running is not None
        self.ask_button.setText("Stop" if running else "Ask")
        self.ask_button.setAccessibleName(self.ask_button.text())
        self._export.setVisible(self.session.conversation is not None)
        self._pages.setCurrentWidget(self.welcome if self.transcript.is_empty and not running else self.transcript)
        has_sample = any(document.path.name == SAMPLE.name and document.content for document in self._ticked)
        asked = [card.answer.question for card in self.transcript.cards if card.answer]
        self._suggestions.offer(has_sample and not running and (bool(asked) or self.transcript.is_empty), asked)


def _scope(ticked: list[Document]) -> str:
    if not ticked:
        return "No document is ticked. Tick some in the library."
    names = ", ".join(document.name for document in ticked[:MOST_NAMED]) + "…" * (len(ticked) > MOST_NAMED)
    return f"Asking {names}" if len(ticked) == 1 else f"Asking {len(ticked):,} documents: {names}"
