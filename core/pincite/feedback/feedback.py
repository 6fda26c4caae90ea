"""Likes, dislikes, copies and looks at the evidence, and what Pincite learns from them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from pincite.errors import UsageError
from pincite.feedback import scale
from pincite.feedback.corrections import Corrections
from pincite.feedback.statistics import Statistics, statistics
from pincite.store.database import Sqlite
from pincite.store.history import History, now, question_key

Rating = Literal["like", "dislike"]
Use = Literal["copy", "view"]

# The last says nothing of whether the answer was right, so it does not move the scale.
DISLIKE_REASONS = ("Wrong", "Incomplete", "Wrong source", "The documents do answer this", "Hard to read")


@dataclass(frozen=True)
class Reaction:
    rating: Rating
    reason: str = ""
    correction: str = ""
    wrong: tuple[int, ...] = ()  # numbers of the answer's evidence


class Feedback:
    def __init__(self, sqlite: Sqlite, corrections: Corrections) -> None:
        self._sqlite, self._corrections = sqlite, corrections

    def rate(
        self, answer_id: int, rating: Rating | None, reason: str = "", correction: str = "", wrong: Collection[int] = ()
    ) -> None:
        """An answer has one rating, and None withdraws it.

        A dislike can carry a reason, a correction, and the numbers of evidence that is `wrong` for the question.
        """
        if rating not in ("like", "dislike", None) or ((reason or correction or wrong) and rating != "dislike"):
            raise UsageError("A rating is “like”, “dislike” or None, and only a dislike has a reason or correction.")
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM feedback WHERE answer_id = ? AND kind IN ('like', 'dislike')", [answer_id])
            if {*wrong} != {*self._corrections.wrong_in(answer_id)}:
                self._corrections.set_wrong(History(self._sqlite).answer(answer_id), wrong)
            if rating:
                self._insert(answer_id, rating, reason, correction.strip())

    def record(self, answer_id: int, use: Use) -> None:
        """Note that an answer was copied, or its evidence viewed. Each counts once an answer."""
        if use not in ("copy", "view"):
            raise UsageError("A use is “copy” or “view”.")
        self._insert(answer_id, use)

    def reactions(self, conversation: int) -> dict[int, Reaction]:
        """By answer."""
        rows = self._sqlite.rows(
            """SELECT answer_id, kind, reason, correction FROM feedback JOIN answers ON id = answer_id
               WHERE conversation_id = ? AND kind IN ('like', 'dislike')""",
            conversation,
        )
        return {
            answer_id: Reaction(rating, reason, correction, self._corrections.wrong_in(answer_id))
            for answer_id, rating, reason, correction in rows
        }

    def corrections(self, question: str, documents: Collection[str]) -> list[str]:
        """What the user wrote on earlier answers to this question, where those came from one of `documents`."""
        rows = self._sqlite.rows(
            """SELECT correction, document FROM feedback JOIN answers ON id = answer_id
               WHERE question_key = ? AND correction != '' ORDER BY given_at DESC""",
            question_key(question),
        )
        files = {name.rpartition("/")[2] for name in documents}
        notes = []
        for correction, document in rows:
            if not document:
                notes.append(f"Your own note: {correction}")
            elif document.rpartition("/")[2] in files:
                notes.append(f"Your own note about {document}: {correction}")
        return list(dict.fromkeys(notes))

    def scale_shift(self) -> float:
        """A question counts once, by its latest rating, however often it was asked."""
        rows = self._sqlite.rows(
            """SELECT probability, kind = 'like', max(given_at) FROM feedback JOIN answers ON id = answer_id
               WHERE kind IN ('like', 'dislike') AND moves_scale AND probability IS NOT NULL AND reason != ?
               GROUP BY question_key, document""",
            DISLIKE_REASONS[-1],
        )
        return scale.nudge((probability, bool(liked)) for probability, liked, _ in rows)

    def reset_scale(self) -> None:
        """The ratings so far stay in the statistics, and no longer move the scale."""
        with self._sqlite.transaction() as db:
            db.execute("UPDATE feedback SET moves_scale = 0")

    def statistics(self) -> Statistics:
        return statistics(self._sqlite, self.scale_shift())

    def _insert(self, answer_id: int, kind: Rating | Use, reason: str = "", correction: str = "") -> None:
        with self._sqlite.transaction() as db:
            if not self._sqlite.value("SELECT 1 FROM answers WHERE id = ?", answer_id):
                raise UsageError(f"There is no answer {answer_id}.")
            db.execute(
                """INSERT OR IGNORE INTO feedback (answer_id, kind, confidence, given_at, reason, correction)
                   SELECT id, ?, confidence, ?, ?, ? FROM answers WHERE id = ?""",
                [kind, now(), reason, correction, answer_id],
            )
