"""The questions that went badly, for the user to look at again."""

from dataclasses import dataclass

from pincite.search.phrasing import question_kind
from pincite.store.database import Sqlite

LOW = 0.65  # below Fair
MOST = 500
# A section that is absent, or a cell of a comparison, is not a question that the user asked.
IS_QUESTION = "conversation_id IN (SELECT id FROM conversations WHERE conversations.kind = 'questions')"


@dataclass(frozen=True)
class ToReview:
    answer_id: int
    conversation: int
    question: str
    document: str  # of the best evidence; "" for a refusal among several documents
    kind: str  # of question
    why: str


def to_review(sqlite: Sqlite) -> list[ToReview]:
    """Disliked, refused and low-confidence questions, the latest first."""
    rows = sqlite.rows(
        f"""SELECT id, conversation_id, question, document, refused, kind IS NOT NULL, reason FROM answers
           LEFT JOIN feedback ON answer_id = id AND kind = 'dislike'
           WHERE kind IS NOT NULL OR ((refused OR answers.confidence < ?) AND {IS_QUESTION})
           ORDER BY id DESC LIMIT ?""",
        LOW,
        MOST,
    )
    return [
        ToReview(
            answer_id,
            conversation,
            question,
            document,
            question_kind(question),
            f"Disliked: {reason}".removesuffix(": ") if disliked else "Refused" if refused else "Low confidence",
        )
        for answer_id, conversation, question, document, refused, disliked, reason in rows
    ]
