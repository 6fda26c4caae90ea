"""From what the user named or dropped to the files to read."""

import os
from collections.abc import Iterable
from pathlib import Path

from pincite.errors import PinciteError


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A named file is always tried, so that it gets a reason. A folder yields its PDFs."""
    given = [Path(path).expanduser().resolve() for path in paths]
    files = [file for path in given for file in (pdfs_under(path) if path.is_dir() else [path])]
    if not files:
        raise PinciteError("No PDF was found there.")
    return list(dict.fromkeys(files))


def pdfs_under(folder: Path) -> list[Path]:
    """Hidden files are skipped: macOS leaves "._name.pdf" beside each file on foreign disks."""
    return sorted(
        file
        for file in folder.rglob("*.[pP][dD][fF]")
        if not file.is_dir() and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
