"""Child processes for PyMuPDF, which holds the GIL, is not thread-safe and can hang or crash on a file."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from pincite import limits
from pincite.children import child_context
from pincite.errors import PassingFaultError, StoppedError, UnreadableFileError

if TYPE_CHECKING:
    from pebble import ProcessPool

SPARE_SECONDS = 10.0


class Workers:
    def __init__(self, count: int, in_background: bool = False) -> None:
        self.count, self._in_background = count, in_background
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._unanswered: set[Future[Any]] = set()  # jobs that are under way, or were broken off

    def run[Result](
        self, job: Callable[..., Result], *args: Any, seconds: float, stop: threading.Event | None = None
    ) -> Result:
        """Wait for `job`. Past the time limit, or on `stop`, its process is ended and replaced."""
        from pebble import ProcessExpired

        future: Future[Result] = self._scheduled(job, args, seconds)
        while not wait([future], timeout=0.05).done:
            if self._closed or (stop and stop.is_set()):
                future.cancel()
                raise StoppedError
        self._unanswered.discard(future)
        try:
            return future.result()
        except TimeoutError:
            raise PassingFaultError(f"Reading the file took more than {seconds:.0f} seconds.") from None
        except MemoryError:
            raise UnreadableFileError(
                f"Reading the file needs more than {limits.WORKER_BYTES // limits.MB:,} MB."
            ) from None
        except ProcessExpired:
            raise PassingFaultError("The reader crashed, or was ended, while it read the file.") from None

    @property
    def has_idle(self) -> bool:
        return sum(not future.done() for future in list(self._unanswered)) < self.count

    def rest(self) -> None:
        """End the processes, which gives their memory back. They start again when they are needed."""
        with self._lock:
            if self._pool:
                _end(self._pool)
                self._pool = None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool and not (self._unanswered or self._in_background):
                _spares().keep(self._pool, self.count)
                self._pool = None
        self.rest()

    def _scheduled(self, job: Callable[..., Any], args: tuple[Any, ...], seconds: float) -> Future[Any]:
        with self._lock:
            if self._closed:
                raise StoppedError
            if self._pool is None and not self._in_background:
                self._pool = _spares().take(self.count)
            if self._pool is None:
                self._pool = _new_pool(self.count, self._in_background)
            future: Future[Any] = self._pool.schedule(job, args, timeout=seconds)
            self._unanswered.add(future)
            return future


def start_ahead(count: int, job: Callable[[], None]) -> None:
    """Start the processes that the next `Workers` will take, and have them run `job` while the caller gets ready."""
    with suppress(Exception):  # the first file will meet the same fault and report it, if nothing else comes first
        pool = _spares().take(count) or _new_pool(count, in_background=False)
        for _ in range(count):
            pool.schedule(job)
        _spares().keep(pool, count)


class _Spares:
    """Idle processes of closed libraries, kept for a moment. Starting one takes longer than reading most files."""

    def __init__(self) -> None:
        self._pools: dict[int, tuple[ProcessPool, threading.Timer]] = {}  # by their number of processes
        self._lock = threading.RLock()

    def keep(self, pool: ProcessPool, count: int) -> None:
        timer = threading.Timer(SPARE_SECONDS, self._drop, [count])
        timer.daemon = True
        with self._lock:
            self._drop(count)
            self._pools[count] = pool, timer
            timer.start()

    def take(self, count: int) -> ProcessPool | None:
        with self._lock:
            if count not in self._pools:
                return None
            pool, timer = self._pools.pop(count)
            timer.cancel()
            return pool if pool.active else None

    def drop_all(self) -> None:
        with self._lock:
            for count in list(self._pools):
                self._drop(count)

    def _drop(self, count: int) -> None:
        with self._lock:
            if pool := self.take(count):
                _end(pool)


@cache
def _spares() -> _Spares:
    import pebble  # noqa: F401  # first, so that at exit the pools are ended before it ends their processes

    spares = _Spares()
    atexit.register(spares.drop_all)
    return spares


def _new_pool(count: int, in_background: bool) -> ProcessPool:
    from pebble import ProcessPool

    return ProcessPool(count, 0, _set_up, [in_background], child_context())


def _end(pool: ProcessPool) -> None:
    pool.stop()
    pool.join()


def _set_up(in_background: bool) -> None:
    gc.set_threshold(200_000)  # a page makes thousands of objects and no cycles
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each of its threads reserves memory, which counts against the limit
    if sys.platform != "win32":
        os.nice(10 * in_background)
    if sys.platform == "linux":  # no other system enforces it
        import resource

        most = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if most == resource.RLIM_INFINITY or most > limits.WORKER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_BYTES, most))
