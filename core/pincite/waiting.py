"""Wait for the network in a way that can be given up at any moment, even while nothing arrives."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any


def wait_for[Result](work: Coroutine[Any, Any, Result], meanwhile: Callable[[], object], every: float) -> Result:
    """Calls `meanwhile` every so many seconds. Whatever that raises cancels the work."""
    interrupted = threading.Event()

    async def watch() -> Result:
        task = asyncio.ensure_future(work)
        try:
            while not task.done() and not interrupted.is_set():
                meanwhile()
                await asyncio.wait([task], timeout=every)
        finally:
            task.cancel()
            await asyncio.wait([task])
        return task.result()

    # On a thread of its own, since the caller's may have an event loop already, as in a notebook.
    with ThreadPoolExecutor(1, "network") as thread:
        try:
            return thread.submit(asyncio.run, watch()).result()
        except KeyboardInterrupt:
            interrupted.set()
            raise
