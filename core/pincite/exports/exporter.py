"""Write answers, conversations and feedback to a file, in the format that its ending names."""

import os
from collections.abc import Sequence
from pathlib import Path

from pincite.answers.history import History
from pincite.answers.model import Answer
from pincite.errors import PinciteError, UsageError
from pincite.exports import markdown, tables
from pincite.exports.evidence_pack import evidence_pack
from pincite.store.pages import Pages
from pincite.store.store import FILES, Store

File = str | os.PathLike[str]


class Exporter:
    def __init__(self, store: Store, history: History, pages: Pages) -> None:
        self._store, self._history, self._pages = store, history, pages

    def answer(self, answer_id: int, file: File) -> None:
        answer = self._history.answer(answer_id)
        self._export(answer.question, [answer], False, Path(file))

    def conversation(self, conversation: int, file: File) -> None:
        """Key sections and comparisons are conversations too."""
        found = self._history.conversation(conversation)
        self._export(found.title, self._history.answers(conversation), found.kind == "comparison", Path(file))

    def feedback(self, file: File) -> None:
        if Path(file).suffix.lower() != ".csv":
            raise UsageError("Feedback is exported as a .csv file.")
        self._write(Path(file), tables.of_feedback(self._store.sqlite).encode("utf-8-sig"))

    def _export(self, title: str, answers: Sequence[Answer], by_document: bool, file: Path) -> None:
        match file.suffix.lower():
            case ".md":
                self._write(file, markdown.document(title, answers, by_document).encode())
            case ".csv":
                self._write(file, tables.of_answers(answers).encode("utf-8-sig"))  # Excel needs the mark
            case ".pdf":
                self._write(file, evidence_pack(title, answers, by_document, self._pages))
            case _:
                raise UsageError("The file's name must end in .md, .pdf or .csv.")

    def _write(self, file: Path, data: bytes) -> None:
        if self._store.catalog.is_document(file) or file.resolve().is_relative_to(self._store.home / FILES):
            raise UsageError(f"{file.name} is one of your documents. Choose another name.")
        try:
            file.write_bytes(data)
        except OSError as error:
            raise PinciteError(f"{file} cannot be written: {error.strerror}.") from error
