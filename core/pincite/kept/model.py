"""A list of what the user has kept."""

from dataclasses import dataclass

from pincite.store.answer import Answer
from pincite.store.review import Review


@dataclass(frozen=True)
class Item:
    id: int
    answer: Answer  # a passage is kept as an answer without a question, which quotes it
    note: str = ""
    review: Review | None = None
    objection: str = ""  # the correction that came with a dislike
    warning: str = ""

    @property
    def source(self) -> str:
        """One question may be kept for many documents."""
        if not self.answer.question:
            return self.answer.evidence[0].source
        return ", ".join(dict.fromkeys(entry.document for entry in self.answer.cited)) or self.answer.document

    @property
    def title(self) -> str:
        if not self.answer.question:
            return f"From {self.source}"
        return f"{self.answer.question} ({self.source})" if self.source else self.answer.question


@dataclass(frozen=True)
class KeptList:
    id: int
    title: str
    items: list[Item]
