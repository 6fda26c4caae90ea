"""How long work reports to whoever waits for it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """`done` of `total`, in bytes for a download; `total` is 0 while it is unknown."""

    label: str
    done: int = 0
    total: int = 0


OnProgress = Callable[[Progress], None]


def ignore(_: object) -> None:
    """The listener of callers who do not listen."""
