"""Conversations. Each answer is stored whole, so that it shows its evidence as it was."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import msgspec

from pincite.answers.model import Answer
from pincite.errors import UsageError
from pincite.store.database import Sqlite
from pincite.text.terms import terms, words

_answers = msgspec.json.Decoder(Answer)


@dataclass(frozen=True)
class Conversation:
    id: int
    title: str


def now() -> str:
    return datetime.now(UTC).isoformat()


def question_key(question: str) -> str:
    """The same for two ways of typing one question. "Who" and "when", or a "not", make another question."""
    telling = [word for word in words(question.lower()) if word in ("who", "when", "where", "why", "not", "no")]
    return " ".join(sorted({*terms(question), *telling})) or question.lower()


class History:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def save(self, answer: Answer, conversation: int | None, document: str = "") -> Answer:
        """None starts a conversation. `document` is the one that the answer is about."""
        with self._sqlite.transaction() as db:
            if conversation is None:
                conversation = int(db.table("conversations").insert({"title": answer.question}).last_pk or 0)
            elif not self._sqlite.value("SELECT 1 FROM conversations WHERE id = ?", conversation):
                raise UsageError(f"There is no conversation {conversation}.")
            row = {
                "conversation_id": conversation,
                "asked_at": now(),
                "question": answer.question,
                "question_key": question_key(answer.read_as or answer.question),
                "document": document,
                "probability": answer.scores.probability if answer.complete and not answer.held_back else None,
                "refused": answer.refused,
                "confidence": answer.confidence,
                "body": msgspec.json.encode(answer).decode(),
            }
            return replace(answer, id=int(db.table("answers").insert(row).last_pk or 0), conversation=conversation)

    def conversations(self) -> list[Conversation]:
        """The one last added to comes first."""
        rows = self._sqlite.rows(
            """SELECT id, title FROM conversations
               ORDER BY (SELECT max(id) FROM answers WHERE conversation_id = conversations.id) DESC"""
        )
        return [Conversation(*row) for row in rows]

    def answers(self, conversation: int) -> list[Answer]:
        return self._select("conversation_id = ? ORDER BY id", conversation)

    def last_question(self, conversation: int | None) -> str | None:
        """As it was read. A refused one is nothing to follow up."""
        last = self._select("conversation_id = ? ORDER BY id DESC LIMIT 1", conversation)
        return last[0].read_as or last[0].question if last and not last[0].refused else None

    def _select(self, where: str, *parameters: object) -> list[Answer]:
        rows = self._sqlite.rows(f"SELECT id, conversation_id, body FROM answers WHERE {where}", *parameters)
        return [replace(_answers.decode(body), id=number, conversation=among) for number, among, body in rows]
