"""From what the user named or dropped to the files to read."""

import os
from collections.abc import Iterable
from pathlib import Path

from pincite.documents.formats.kinds import FORMATS, SUFFIXES
from pincite.errors import PinciteError

# Files that people would expect to be read. Programs, archives and the like are passed over in silence.
_OTHER_DOCUMENTS = ".doc .rtf .odt .pages .ppt .odp .xls .ods .msg .mobi .azw3 .djvu .xps .heic .webp".split()  # noqa: SIM905


def find_files(paths: Iterable[str | os.PathLike[str]]) -> tuple[list[Path], list[Path]]:
    """The files to read, and the documents in a folder that cannot be. A named file is always tried."""
    files, skipped = list[Path](), list[Path]()
    for path in (Path(path).expanduser().resolve() for path in paths):
        inside = files_under(path, (*SUFFIXES, *_OTHER_DOCUMENTS)) if path.is_dir() else None
        files += [path] if inside is None else [file for file in inside if file.suffix.lower() in SUFFIXES]
        skipped += [file for file in inside or () if file.suffix.lower() not in SUFFIXES]
    if not files:
        raise PinciteError(f"No document that Pincite can read was found there. It reads {FORMATS}.")
    return list(dict.fromkeys(files)), skipped


def files_under(folder: Path, suffixes: tuple[str, ...] = SUFFIXES) -> list[Path]:
    """Without hidden files, such as macOS's "._name.pdf", Word's "~$name.docx" and a saved web page's pictures."""
    found = []
    for parent, folders, names in os.walk(folder):
        pages = {f"{name.rpartition('.')[0]}_files" for name in names if name.lower().endswith((".htm", ".html"))}
        folders[:] = [name for name in folders if not name.startswith(".") and name not in pages]
        found += [Path(parent, n) for n in names if n.lower().endswith(suffixes) and not n.startswith((".", "~$"))]
    return sorted(found)
