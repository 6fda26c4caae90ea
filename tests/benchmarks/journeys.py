"""The real window, driven from inside its own process. A journey yields the conditions that it waits for."""

import faulthandler
import json
import os
import pkgutil
import sys
import time
from pathlib import Path

MOST_SECONDS = 300


def figures_of(journey, home, *arguments):
    from benchmarks.timing import run

    name = f"{journey.__module__}:{journey.__name__}"
    for at, line in run([sys.executable, __file__], home, name, json.dumps(arguments)).lines:
        stall = f", longest stall {line['stall']:.3f} s" if "stall" in line else ""
        yield line["what"], f"{line.get('seconds', at):.3f} s{stall}"


def say(what, **figure):
    print(json.dumps({"what": what, **figure}), flush=True)


class Stalls:
    """The longest gap between two turns of the event loop."""

    def __init__(self):
        from PySide6.QtCore import Qt, QTimer

        self.longest, self._last = 0.0, time.perf_counter()
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._turn)
        self._timer.start()

    def report(self, during):
        say(f"longest stall {during}", seconds=self.longest)
        self.longest = 0.0

    def timed(self, what, act, is_done):
        """With the longest stall meanwhile and just after."""
        self.longest, start = 0.0, time.perf_counter()
        act()
        yield is_done
        seconds = time.perf_counter() - start
        yield pause(0.3)
        say(what, seconds=seconds, stall=self.longest)

    def _turn(self):
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, now - self._last), now


def pause(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def until_engines_load(window, stalls):
    loaded = []
    window.encoders.finished.connect(loaded.append)
    yield lambda: loaded
    yield pause(2)
    stalls.report("while the engines load")


def drive(journey, arguments):
    from PySide6.QtCore import QTimer

    from pincite_desktop import application

    show = application.Window.show

    def show_and_go(window):
        steps = journey(window, *arguments)

        def go(is_done=lambda: True):
            try:
                is_done = next(steps) if is_done() else is_done
            except StopIteration:
                return window.close()
            except BaseException:
                window.close()
                sys.excepthook = sys.__excepthook__
                raise
            return QTimer.singleShot(4, lambda: go(is_done))

        show(window)
        QTimer.singleShot(0, go)

    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    application.Window.show = show_and_go
    application.run([])


if __name__ == "__main__":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    sys.path[0] = str(Path(__file__).parents[1])
    drive(pkgutil.resolve_name(sys.argv[1]), json.loads(sys.argv[2]))
