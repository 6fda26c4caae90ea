"""Which version of which file an export rests on, so that its reader can tell theirs from it."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from pincite.exports.entries import Entry
from pincite.grids.model import Grid
from pincite.store.store import Store

HEADER = ("Document", "Version", "Added", "SHA-256 of the file")


class Source(NamedTuple):
    name: str
    version: str
    added: str
    content: str


def of_entries(entries: Iterable[Entry], store: Store) -> list[Source]:
    """A document in which nothing was found is one too."""
    read = (one for entry in entries for one in entry.answer.cited or entry.answer.nearest[:1])
    return _described({evidence.content: evidence.document for evidence in read}, store)


def of_grid(grid: Grid, store: Store) -> list[Source]:
    asked = {cell.shown.content: cell.row.name for cell in grid.cells() if cell.shown and cell.shown.content}
    return _described(asked, store)


def _described(names: dict[str, str], store: Store) -> list[Source]:
    return [Source(name, _version(content, store), _added(content, store), content) for content, name in names.items()]


def _version(content: str, store: Store) -> str:
    edition = store.editions.of(content)
    stated = (edition and edition.label) or "None found in it"
    return stated if store.contents.is_in_library(content) else f"{stated} (replaced or removed since)"


def _added(content: str, store: Store) -> str:
    moment = store.contents.added_at(content)
    return "Not recorded" if moment is None else f"{datetime.fromtimestamp(moment):%Y-%m-%d}"
