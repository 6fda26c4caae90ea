"""Lets embedding give way to reading and to questions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pincite.errors import StoppedError


class Priority:
    def __init__(self) -> None:
        self._urgent = 0
        self._changed = threading.Condition()

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self, stop: threading.Event) -> None:
        with self._changed:
            while self._urgent and not stop.is_set():
                self._changed.wait(0.05)
        if stop.is_set():
            raise StoppedError

    def _count(self, step: int) -> None:
        with self._changed:
            self._urgent += step
            if not self._urgent:
                self._changed.notify_all()
