"""Likes, dislikes, copies and looks at the evidence."""

from typing import Literal

from pincite.answers.history import now
from pincite.errors import UsageError
from pincite.store.database import Sqlite

Rating = Literal["like", "dislike"]
Use = Literal["copy", "view"]


class Reactions:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def rate(self, answer_id: int, rating: Rating | None) -> None:
        """An answer has one rating. None withdraws it."""
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM feedback WHERE answer_id = ? AND kind IN ('like', 'dislike')", [answer_id])
            if rating:
                self.record(answer_id, rating)

    def record(self, answer_id: int, kind: Rating | Use) -> None:
        """Each kind counts once an answer."""
        with self._sqlite.transaction() as db:
            if kind not in ("like", "dislike", "copy", "view"):
                raise UsageError(f"“{kind}” is not a kind of feedback.")
            if not self._sqlite.value("SELECT 1 FROM answers WHERE id = ?", answer_id):
                raise UsageError(f"There is no answer {answer_id}.")
            db.execute(
                """INSERT OR IGNORE INTO feedback (answer_id, kind, confidence, given_at)
                   SELECT id, ?, confidence, ? FROM answers WHERE id = ?""",
                [kind, now(), answer_id],
            )

    def ratings(self, conversation: int) -> dict[int, Rating]:
        return dict(
            self._sqlite.rows(
                """SELECT answer_id, kind FROM feedback JOIN answers ON id = answer_id
                   WHERE conversation_id = ? AND kind IN ('like', 'dislike')""",
                conversation,
            )
        )
