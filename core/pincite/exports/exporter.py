"""Write answers, conversations and feedback to a file, in the format that its ending names."""

import os
from collections.abc import Sequence
from pathlib import Path

from pincite.answers.staleness import superseded_note
from pincite.errors import PinciteError, UsageError
from pincite.exports import evidence_pack, markdown, redlines, sources, tables, workbook
from pincite.exports.corrections import of_corrections
from pincite.exports.entries import Entry, of_cells
from pincite.feedback.corrections import Corrections
from pincite.grids.grids import Grids
from pincite.grids.model import Grid
from pincite.kept.lists import KeptLists
from pincite.store.answer import Answer
from pincite.store.history import History
from pincite.store.pages import Pages
from pincite.store.store import FILES, Store
from pincite.versions.changes import Redline

File = str | os.PathLike[str]


class Exporter:
    def __init__(self, store: Store, history: History, grids: Grids, kept: KeptLists, pages: Pages) -> None:
        self._store, self._history, self._grids, self._kept, self._pages = store, history, grids, kept, pages

    def answer(self, answer_id: int, file: File) -> None:
        answer = self._history.answer(answer_id)
        self._export(answer.question, [self._entry(answer)], Path(file))

    def conversation(self, conversation: int, file: File) -> None:
        """Key sections and grids are conversations too."""
        found = self._history.conversation(conversation)
        if found.kind == "comparison":
            self._export_grid(self._grids.get(conversation), Path(file))
        else:
            self._export(found.title, list(map(self._entry, self._history.answers(conversation))), Path(file))

    def kept(self, kept: int, file: File) -> None:
        found = self._kept.get(kept)
        entries = [
            Entry(item.title, item.answer, item.review, item.note, item.objection, item.warning) for item in found.items
        ]
        self._export(found.title, entries, Path(file))

    def changes(self, redline: Redline, file: File) -> None:
        match Path(file).suffix.lower():
            case ".md":
                self._write(Path(file), redlines.as_markdown(redline).encode())
            case ".csv":
                self._write(Path(file), redlines.as_csv(redline).encode("utf-8-sig"))
            case ".pdf":
                self._write(Path(file), self._pages.compose(redlines.as_html(redline)))
            case _:
                raise UsageError("The file's name must end in .md, .pdf or .csv.")

    def feedback(self, file: File) -> None:
        if Path(file).suffix.lower() != ".csv":
            raise UsageError("Feedback is exported as a .csv file.")
        self._write(Path(file), tables.of_feedback(self._store.sqlite).encode("utf-8-sig"))

    def corrections(self, file: File) -> None:
        if Path(file).suffix.lower() != ".csv":
            raise UsageError("Corrections are exported as a .csv file.")
        self._write(Path(file), of_corrections(Corrections(self._store).all()).encode("utf-8-sig"))

    def _entry(self, answer: Answer) -> Entry:
        review, objection = self._history.review(answer.id), self._history.objection(answer.id)
        warning = superseded_note(answer, self._store.contents)
        return Entry(answer.question, answer, review, objection=objection, warning=warning)

    def _export(self, title: str, entries: Sequence[Entry], file: Path) -> None:
        match file.suffix.lower():
            case ".md":
                self._write(file, markdown.of_entries(title, entries).encode())
            case ".csv":
                self._write(file, tables.of_entries(entries).encode("utf-8-sig"))  # Excel needs the mark
            case ".pdf":
                cited = sources.of_entries(entries, self._store)
                self._write(file, evidence_pack.of_entries(title, entries, cited, self._pages))
            case _:
                raise UsageError("The file's name must end in .md, .pdf or .csv, or for a grid in .xlsx.")

    def _export_grid(self, grid: Grid, file: Path) -> None:
        match file.suffix.lower():
            case ".md":
                self._write(file, markdown.of_grid(grid).encode())
            case ".xlsx":
                self._write(file, workbook.of_grid(grid, sources.of_grid(grid, self._store)))
            case ".pdf":
                self._write(file, evidence_pack.of_grid(grid, sources.of_grid(grid, self._store), self._pages))
            case _:
                self._export(grid.title, of_cells(grid.cells()), file)

    def _write(self, file: Path, data: bytes) -> None:
        if self._store.catalog.is_document(file) or file.resolve().is_relative_to(self._store.home / FILES):
            raise UsageError(f"{file.name} is one of your documents. Choose another name.")
        try:
            file.write_bytes(data)
        except OSError as error:
            raise PinciteError(f"{file} cannot be written: {error.strerror}.") from error
