"""From the names that users give to the documents they mean."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from pincite.errors import UsageError
from pincite.store.document import Document

Name = str | int  # a file name, with folders if need be, or a `Document.id`


def named(documents: Sequence[Document], name: Name) -> Document:
    if isinstance(name, int):
        found = [document for document in documents if document.id == name]
    else:
        wanted = _parts(Path(name))
        found = [document for document in documents if wanted and _parts(document.path)[-len(wanted) :] == wanted]
        found = found or [document for document in documents if document.path == Path(name).resolve()]
    if not found:
        raise UsageError(f"The library has no document named “{name}”.")
    if len(found) > 1:
        choices = "; ".join(f"{document.name} in {document.collection}" for document in found)
        raise UsageError(f"“{name}” could mean several documents. Give its folder or collection: {choices}.")
    return found[0]


def in_collection(documents: Sequence[Document], collection: str | None) -> list[Document]:
    found = [d for d in documents if collection is None or d.collection.casefold() == collection.casefold()]
    if collection is not None and not found:
        raise UsageError(f"The library has no documents in a collection named “{collection}”.")
    return found


def select(documents: Sequence[Document], names: Iterable[Name] | None, collection: str | None) -> list[Document]:
    among = in_collection(documents, collection)
    if names is None:
        return among
    return [named(among, name) for name in ([names] if isinstance(names, str) else names)]


def _parts(path: Path) -> list[str]:
    """macOS stores an accent apart from its letter, and keyboards type them as one."""
    return [unicodedata.normalize("NFC", part) for part in path.parts]
