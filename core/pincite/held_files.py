"""Windows lets nobody replace or delete a file that is open. A virus scanner, or our own viewer, soon lets go."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

PAUSES = (0.02, 0.1, 0.4, 1.5)  # seconds
REMEDY = "Another program may have it open. Close that, and try again."
_HELD = (5, 32)  # Windows' "access is denied", which it says of a target that is open, and "sharing violation"


def is_held(error: BaseException) -> bool:
    return getattr(error, "winerror", None) in _HELD


def remedy_for(error: BaseException) -> str:
    return REMEDY if is_held(error) else ""


def replace(source: Path, target: Path) -> None:
    _when_free(partial(source.replace, target))


def delete(file: Path) -> bool:
    """False if the file stays open, and so stays."""
    try:
        _when_free(partial(file.unlink, missing_ok=True))
    except OSError as error:
        if is_held(error):
            return False
        raise
    return True


def _when_free(change: Callable[[], object]) -> object:
    for pause in PAUSES:
        try:
            return change()
        except OSError as error:
            if not is_held(error):
                raise
        time.sleep(pause)
    return change()
