"""Passages that the user marked as the answer to a question, or as wrong for it.

Each is kept as its own words and place, since a passage's id changes when a document is read again.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from textwrap import shorten
from typing import Any, Literal

import msgspec

from pincite.documents.model import Mark
from pincite.documents.page.boxes import holds
from pincite.documents.structure.occurrences import occurrences
from pincite.errors import UsageError
from pincite.store.answer import Answer, Evidence
from pincite.store.history import now
from pincite.store.store import Store
from pincite.store.traces import Traces
from pincite.text.phrases import Phrase

Verdict = Literal["right", "wrong"]

_passages = msgspec.json.Decoder(Evidence)
_WORD_OR_SIGN = re.compile(r"\w+(?:\.\d+)*|[^\w\s.,;:!?'‘’\"“”]")


@dataclass(frozen=True)
class Correction:
    id: int
    question: str
    verdict: Verdict
    passage: Evidence
    made_at: datetime
    lapsed: bool  # its version of the document is no longer in the library

    @property
    def summary(self) -> str:
        verdict = "The answer" if self.verdict == "right" else "Wrong"
        state = " (lapsed with that version)" * self.lapsed
        return f"{verdict}: {self.passage.source}{state}. “{shorten(self.passage.text, 160, placeholder='…')}”"

    def as_json(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("id", "question", "verdict", "lapsed")}
        place = {name: getattr(self.passage, name) for name in ("document", "collection", "page", "text")}
        return own | place | {"made_at": self.made_at.isoformat()}


def wording(question: str) -> str:
    """The same for the same words in the same order: "before" and "after", or who pays whom, make another question."""
    return " ".join(word for word in _WORD_OR_SIGN.findall(question.casefold()) if word not in ("the", "an"))


def same_place(one: Collection[Mark], other: Collection[Mark]) -> bool:
    """Whether most lines of the shorter passage are in the longer. Both are of one document."""
    shorter, longer = sorted([one, other], key=len)
    shared = sum(any(mark.page == line.page and holds(line.box, mark.box) for line in longer) for mark in shorter)
    return shared > len(shorter) / 2


class Corrections:
    def __init__(self, store: Store) -> None:
        self._store, self._sqlite = store, store.sqlite

    def mark(self, answer: Answer, passage: Evidence, verdict: Verdict = "right") -> int:
        """It replaces what was said of that place for this question, and an earlier choice in that document."""
        if verdict not in ("right", "wrong"):
            raise UsageError("A passage is marked “right” or “wrong”.")
        question = answer.in_full or answer.question
        nameless = replace(passage, document="", collection="", chosen_for="")  # a name goes when its entry is erased
        with self._sqlite.transaction() as db:
            if not self._store.contents.is_in_library(passage.content):
                raise UsageError(f"{passage.document} has been changed or removed, so its passage cannot be marked.")
            for earlier in self._select("wording = ? AND hash = ?", wording(question), passage.content):
                if earlier.verdict == verdict == "right" or same_place(earlier.passage.marks, passage.marks):
                    db.execute("DELETE FROM corrections WHERE id = ?", [earlier.id])
            added = db.execute(
                """INSERT INTO corrections (content_id, answer_id, question, wording, verdict, passage, made_at)
                   SELECT id, (SELECT id FROM answers WHERE id = ?), ?, ?, ?, ?, ? FROM contents WHERE hash = ?""",
                [answer.id, question, wording(question), verdict, _json(nameless), now(), passage.content],
            )
            return int(added.lastrowid or 0)

    def all(self) -> list[Correction]:
        """The latest first."""
        return self._select("1")

    def undo(self, correction: int) -> None:
        with self._sqlite.transaction() as db:
            if not db.execute("DELETE FROM corrections WHERE id = ?", [correction]).rowcount:
                raise UsageError(f"There is no correction {correction}.")
        self._sqlite.erase_traces()

    def erase(self, traces: Traces) -> None:
        """Those whose question names a document that is being erased. Those in such a document go with it."""
        with self._sqlite.transaction() as db:
            for number, question in self._sqlite.rows("SELECT id, question FROM corrections"):
                if traces.named_in(question):
                    db.execute("DELETE FROM corrections WHERE id = ?", [number])

    def for_question(self, *questions: str) -> list[Correction]:
        """Those made for any of these wordings."""
        return self._select("wording IN (SELECT value FROM json_each(?))", _json(list(map(wording, questions))))

    def chosen_in(self, contents: Collection[str]) -> list[Correction]:
        return self._select("verdict = 'right' AND hash IN (SELECT value FROM json_each(?))", _json(list(contents)))

    def wrong_in(self, answer: int) -> tuple[int, ...]:
        """The numbers of the answer's evidence that its dislike marks."""
        return tuple(sorted(one.passage.n for one in self._select("verdict = 'wrong' AND answer_id = ?", answer)))

    def set_wrong(self, answer: Answer, numbers: Collection[int]) -> None:
        if not {*numbers} <= {entry.n for entry in answer.evidence}:
            raise UsageError(f"Answer {answer.id} has no such evidence.")
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM corrections WHERE verdict = 'wrong' AND answer_id = ?", [answer.id])
            for n in numbers:
                self.mark(answer, answer.evidence[n - 1], "wrong")

    def placed(self, correction: Correction) -> Evidence:
        """Where its words stand now: a file that is no PDF may have been typeset anew."""
        passage, contents = correction.passage, self._store.contents
        tree = self._store.passages.tree(contents.find(passage.content) or 0)
        found = [one.marks for one in occurrences(tree, Phrase(passage.text))]
        if not found or any(same_place(marks, passage.marks) for marks in found):
            return passage
        marks = min(found, key=lambda marks: abs(marks[0].page - passage.page))
        label = passage.page_label if marks[0].page == passage.page else ""
        return replace(passage, page=marks[0].page, last_page=marks[-1].page, page_label=label, marks=marks)

    def _select(self, where: str, *parameters: object) -> list[Correction]:
        rows = self._sqlite.rows(
            f"""SELECT corrections.id, question, verdict, passage, made_at FROM corrections
                JOIN contents ON contents.id = content_id WHERE {where} ORDER BY corrections.id DESC""",
            *parameters,
        )
        if not rows:
            return []
        current = {one.content: one for one in self._store.catalog.documents()}
        documents = {one.content: one for one in self._store.removed.all()} | current
        found = []
        for number, question, verdict, stored, made_at in rows:
            passage = _passages.decode(stored)
            if document := documents.get(passage.content):
                named = replace(passage, document=document.name, collection=document.collection)
                lapsed = passage.content not in current
                found.append(Correction(number, question, verdict, named, datetime.fromisoformat(made_at), lapsed))
        return found


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
