"""Child processes for PyMuPDF, which holds the GIL, is not thread-safe and can hang or crash on a file."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import wait
from typing import TYPE_CHECKING, Any

from pincite import limits
from pincite.children import child_context
from pincite.errors import PassingFaultError, StoppedError, UnreadableFileError

if TYPE_CHECKING:
    from pebble import ProcessPool


class Workers:
    def __init__(self, count: int, in_background: bool = False) -> None:
        self._count, self._in_background = count, in_background
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run[Result](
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
            raise PassingFaultError(f"Reading the file took more than {seconds:.0f} seconds.") from None
        except MemoryError:
            raise UnreadableFileError(
                f"Reading the file needs more than {limits.WORKER_BYTES // limits.MB:,} MB."
            ) from None
        except ProcessExpired:
            raise PassingFaultError("The reader crashed, or was ended, while it read the file.") from None

    def rest(self) -> None:
        """End the processes, which gives their memory back. They start again when they are needed."""
        with self._lock:
            if self._pool:
                self._pool.stop()
                self._pool.join()
                self._pool = None

    def close(self) -> None:
        self._closed = True
        self.rest()

    def _started(self) -> ProcessPool:
        from pebble import ProcessPool

        with self._lock:
            if self._closed:
                raise StoppedError
            if self._pool is None:
                self._pool = ProcessPool(self._count, 0, _set_up, [self._in_background], child_context())
            return self._pool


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
