"""Conversations. Each answer is stored whole, so that it shows its evidence as it was."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import msgspec

from pincite.answers.model import Answer
from pincite.errors import UsageError
from pincite.store.database import Sqlite

_answers = msgspec.json.Decoder(Answer)


@dataclass(frozen=True)
class Conversation:
    id: int
    title: str


def now() -> str:
    return datetime.now(UTC).isoformat()


class History:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def save(self, answer: Answer, conversation: int | None) -> Answer:
        """None starts a conversation."""
        with self._sqlite.transaction() as db:
            if conversation is None:
                conversation = int(db.table("conversations").insert({"title": answer.question}).last_pk or 0)
            elif not self._sqlite.value("SELECT 1 FROM conversations WHERE id = ?", conversation):
                raise UsageError(f"There is no conversation {conversation}.")
            row = {
                "conversation_id": conversation,
                "asked_at": now(),
                "question": answer.question,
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

    def _select(self, where: str, *parameters: object) -> list[Answer]:
        rows = self._sqlite.rows(f"SELECT id, conversation_id, body FROM answers WHERE {where}", *parameters)
        return [replace(_answers.decode(body), id=number, conversation=among) for number, among, body in rows]
