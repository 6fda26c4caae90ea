"""The only file that knows about threads. Work runs off the event loop, and results come back on it."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QObject, Qt, Signal

from pincite import PinciteError, StoppedError

# "store" is serial, so that a read sees the writes before it. "long" work never queues behind other work.
Lane = Literal["store", "pages", "long"]


class Job:
    def __init__(self) -> None:
        self.stop = threading.Event()
        self.dropped = False

    def drop(self) -> None:
        """Stop the work and ignore whatever it still reports."""
        self.dropped = True
        self.stop.set()


class Jobs(QObject):
    failed = Signal(str)  # the default route for faults that are not bugs
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes = {
            lane: ThreadPoolExecutor(size, lane) for lane, size in (("store", 1), ("pages", 1), ("long", 64))
        }
        self._running: set[Job] = set()
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run[Result](
        self,
        work: Callable[[], Result],
        on_done: Callable[[Result], object] | None = None,
        on_error: Callable[[PinciteError], object] | None = None,
        lane: Lane = "store",
        job: Job | None = None,
    ) -> Job:
        """Pass a `job` where `work` needs its stop event or relays progress."""
        own = job or Job()

        def attempt() -> None:
            try:
                result = None if own.dropped and lane != "store" else work()
            except Exception as error:
                self.relay(own, partial(self._fail, on_error))(error)
            else:
                if on_done:
                    self.relay(own, on_done)(result)  # type: ignore[arg-type]
            finally:
                self._running.discard(own)

        if not self._closed:
            self._running.add(own)
            self._lanes[lane].submit(attempt)
        return own

    def relay[Result](self, job: Job, callback: Callable[[Result], object]) -> Callable[[Result], None]:
        """A stand-in for `callback` that any thread may call."""
        return lambda value: self._posted.emit((job, callback, value))

    def close(self) -> None:
        """Queued writes are finished; all else is stopped."""
        self._closed = True
        for job in list(self._running):
            job.drop()
        for lane in self._lanes.values():
            lane.shutdown()

    def _deliver(self, message: tuple[Job, Callable[[Any], object], Any]) -> None:
        job, callback, value = message
        if not job.dropped and not self._closed:
            callback(value)

    def _fail(self, on_error: Callable[[PinciteError], object] | None, error: Exception) -> None:
        is_bug = not isinstance(error, PinciteError)
        if on_error:
            on_error(error if isinstance(error, PinciteError) else PinciteError("Something went wrong."))
        elif not is_bug and not isinstance(error, StoppedError):
            self.failed.emit(str(error))
        if is_bug:
            raise error
