"""Conversations. Each answer is stored whole, so that it shows its evidence as it was."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

import msgspec

from pincite.errors import UsageError
from pincite.store.answer import Answer
from pincite.store.database import Sqlite
from pincite.store.numbering import cited_first
from pincite.store.review import Review, review_of
from pincite.store.traces import Traces
from pincite.text.terms import terms, words

ConversationKind = Literal["questions", "sections", "comparison", "documents"]


_answers = msgspec.json.Decoder(Answer)


@dataclass(frozen=True)
class Conversation:
    id: int
    title: str
    kind: ConversationKind


def encoded(answer: Answer) -> str:
    return msgspec.json.encode(answer).decode()


def decoded(body: str) -> Answer:
    return cited_first(_answers.decode(body))


def now() -> str:
    return datetime.now(UTC).isoformat()


def question_key(question: str) -> str:
    """The same for two ways of typing one question. "Who" and "when", or a "not", make another question."""
    telling = [word for word in words(question.lower()) if word in ("who", "when", "where", "why", "not", "no")]
    return " ".join(sorted({*terms(question), *telling})) or question.lower()


class History:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def conversations(self, containing: str = "") -> list[Conversation]:
        """The one last added to comes first. Each word of `containing` must be in its title, questions or answers."""
        wanted = containing.casefold().split()
        text = "(SELECT group_concat(question || ' ' || text, ' ') FROM answers WHERE conversation_id = c.id)"
        rows = self._sqlite.rows(
            f"""SELECT id, title, kind, {text if wanted else "''"} FROM conversations AS c
                ORDER BY (SELECT max(id) FROM answers WHERE conversation_id = c.id) DESC"""
        )
        searched = ((row, f"{row[1]} {row[3]}".casefold()) for row in rows)
        return [Conversation(*row[:3]) for row, said in searched if all(word in said for word in wanted)]

    def conversation(self, conversation: int) -> Conversation:
        rows = self._sqlite.rows("SELECT id, title, kind FROM conversations WHERE id = ?", conversation)
        if not rows:
            raise UsageError(f"There is no conversation {conversation}.")
        return Conversation(*rows[0])

    def answers(self, conversation: int) -> list[Answer]:
        return self._select("conversation_id = ? ORDER BY id", conversation)

    def answer(self, answer_id: int) -> Answer:
        found = self._select("id = ?", answer_id)
        if not found:
            raise UsageError(f"There is no answer {answer_id}.")
        return found[0]

    def objection(self, answer_id: int) -> str:
        """The correction that came with a dislike."""
        said = self._sqlite.value("SELECT correction FROM feedback WHERE answer_id = ? AND kind = 'dislike'", answer_id)
        return str(said or "")

    def review(self, answer_id: int) -> Review | None:
        return review_of(self._sqlite.value("SELECT correction FROM reviews WHERE answer_id = ?", answer_id))

    def last(self, conversation: int | None) -> Answer | None:
        return next(iter(self._select("conversation_id = ? ORDER BY id DESC LIMIT 1", conversation)), None)

    def rename(self, conversation: int, title: str) -> None:
        if not title.strip():
            raise UsageError("A conversation needs a name.")
        with self._sqlite.transaction() as db:
            db.table("conversations").update(self.conversation(conversation).id, {"title": title.strip()})

    def delete(self, conversation: int) -> None:
        """With its answers and their feedback."""
        with self._sqlite.transaction() as db:
            db.table("conversations").delete(self.conversation(conversation).id)
        self._sqlite.erase_traces()

    def quoting(self, traces: Traces) -> list[int]:
        """The answers that hold text or the name of those documents, or of their earlier versions."""
        return [number for number, body in self._sqlite.rows("SELECT id, body FROM answers") if traces.are_in(body)]

    def erase(self, answers: list[int]) -> None:
        """With their feedback. A conversation goes with its last answer or row, and a title with its question."""
        among = "IN (SELECT value FROM json_each(:erased))"
        with self._sqlite.transaction() as db:
            db.execute(
                f"""UPDATE conversations AS c SET title = coalesce((
                        SELECT question FROM answers WHERE conversation_id = c.id AND id NOT {among} ORDER BY id
                    ), '') WHERE (id, title) IN (SELECT conversation_id, question FROM answers WHERE id {among})""",
                {"erased": str(answers)},
            )
            db.execute(f"DELETE FROM answers WHERE id {among}", {"erased": str(answers)})
            db.execute(
                """DELETE FROM conversations
                   WHERE id NOT IN (SELECT conversation_id FROM answers UNION SELECT grid FROM grid_rows)"""
            )
        self._sqlite.erase_traces()

    def start(self, title: str, kind: ConversationKind = "questions") -> int:
        with self._sqlite.transaction() as db:
            return int(db.table("conversations").insert({"title": title, "kind": kind}).last_pk or 0)

    def save(self, answer: Answer, conversation: int | None) -> Answer:
        """None starts a conversation."""
        answer = cited_first(answer)
        with self._sqlite.transaction() as db:
            conversation = self.start(answer.question) if conversation is None else self.conversation(conversation).id
            row = {
                "conversation_id": conversation,
                "asked_at": now(),
                "question": answer.question,
                "question_key": question_key(answer.read_as or answer.question),
                "text": answer.text,
                "document": answer.document,
                "refused": answer.refused,
                "confidence": answer.confidence,
                "probability": answer.scores.probability if answer.complete and not answer.held_back else None,
                "body": encoded(answer),
            }
            return replace(answer, id=int(db.table("answers").insert(row).last_pk or 0), conversation=conversation)

    def _select(self, where: str, *parameters: object) -> list[Answer]:
        rows = self._sqlite.rows(f"SELECT id, conversation_id, body FROM answers WHERE {where}", *parameters)
        return [replace(decoded(body), id=number, conversation=among) for number, among, body in rows]
