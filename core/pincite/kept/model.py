"""A list of what the user has kept."""

from dataclasses import dataclass

from pincite.answers.model import Answer
from pincite.answers.review import Review


@dataclass(frozen=True)
class Item:
    id: int
    answer: Answer  # a passage is kept as an answer without a question, which quotes it
    note: str = ""
    review: Review | None = None
    objection: str = ""  # the correction that came with a dislike

    @property
    def title(self) -> str:
        """An answer without sources, such as a cell's "Not found", would not show what was asked."""
        answer = self.answer
        if not answer.question:
            return f"From {answer.evidence[0].source}"
        return f"{answer.question} ({answer.document})" if answer.document and not answer.cited else answer.question


@dataclass(frozen=True)
class KeptList:
    id: int
    title: str
    items: list[Item]
