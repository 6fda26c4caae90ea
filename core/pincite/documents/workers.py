"""Child processes for PyMuPDF, which holds the GIL, is not thread-safe and can hang or crash on a file."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import wait
from typing import TYPE_CHECKING, Any, TypeVar

from pincite.errors import StoppedError, UnreadableFileError

if TYPE_CHECKING:
    from pebble import ProcessPool

Result = TypeVar("Result")


class Workers:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(
        self, job: Callable[..., Result], *args: Any, seconds: float, stop: threading.Event | None = None
    ) -> Result:
        """Wait for `job`. Past the time limit, or on `stop`, its process is ended and replaced."""
        from pebble import ProcessExpired

        future = self._started().schedule(job, args, timeout=seconds)
        while not wait([future], timeout=0.05).done:
            if self._closed or (stop and stop.is_set()):
                future.cancel()
                raise StoppedError
        try:
            return future.result()
        except TimeoutError:
            raise UnreadableFileError(f"Reading the file took more than {seconds:.0f} seconds.") from None
        except ProcessExpired:
            raise UnreadableFileError("The file crashed the PDF reader. It is probably damaged.") from None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool:
                self._pool.stop()
                self._pool.join()

    def _started(self) -> ProcessPool:
        from loky.backend import get_context
        from pebble import ProcessPool

        with self._lock:
            if self._closed:
                raise StoppedError
            if self._pool is None:
                # Unlike spawn, loky does not run the caller's script again in each child.
                self._pool = ProcessPool(self._count, context=get_context("loky"))
            return self._pool
