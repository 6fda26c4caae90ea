"""Make a library of its copies, when its database is lost. Their names are lost with it, so titles stand in."""

import re
import shutil
from contextlib import closing
from pathlib import Path

from pincite import held_files
from pincite.errors import DamagedLibraryError
from pincite.store.database import DAMAGED, Sqlite
from pincite.store.document import Document
from pincite.store.files import PDF
from pincite.store.store import DATABASE, VECTORS, Store

FOLDER = "rebuilt"  # of the entries' paths; it does not exist
_NOT_IN_A_NAME = re.compile(r"[^\w ,()-]+")


def is_whole(home: Path) -> bool:
    try:
        with closing(Sqlite(home / DATABASE, may_create=False)) as sqlite:
            sqlite.check()
    except DamagedLibraryError:
        return False
    return True


def rebuild(home: Path) -> int:
    """Returns how many documents it found. Nobody may have the library open."""
    if not is_whole(home):
        for part in home.glob(f"{DATABASE}*"):  # with its log
            held_files.replace(part, home / part.name.replace(DATABASE, DAMAGED))
        shutil.rmtree(home / VECTORS, ignore_errors=True)
    store = Store(home, may_start_anew=True)
    with closing(store.sqlite):
        return adopt_strays(store)


def adopt_strays(store: Store) -> int:
    """Each copy that the database does not know becomes a document that is due to be read."""
    with store.sqlite.transaction():
        strays = store.strays()
        for content, files in strays.items():
            source = next((file.suffix for file in files if file.suffix != PDF), "")
            path = store.home / FOLDER / f"{_stand_in(content)}{source or PDF}"
            store.catalog.insert(path, None, store.contents.insert_unread(content, source))
    return len(strays)


def name_by_title(store: Store, document: Document) -> None:
    """Once an adopted copy has been read."""
    title = " ".join(_NOT_IN_A_NAME.sub(" ", document.title).split())[:60].strip()
    if title and document.path.with_suffix("") == store.home / FOLDER / _stand_in(document.content or ""):
        store.catalog.rename(document.id, document.path.with_stem(title))


def _stand_in(content: str) -> str:
    return f"Document {content[:12]}"
