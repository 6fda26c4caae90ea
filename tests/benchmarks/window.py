"""The real window, driven from inside its own process, which this file also starts."""

import faulthandler
import json
import os
import sys
import time
from pathlib import Path

STORED_ANSWERS = 5000
MOST_SECONDS = 300


def window(bench):
    from benchmarks.timing import run
    from pincite import Library, Settings

    (plan := bench.scratch / "plan.json").write_text(json.dumps([str(bench.folder), bench.some(6)]))
    with Library(bench.fresh("busy")) as library:
        library.save_settings(Settings(model=bench.model, use_model=bool(bench.model)))
    with Library(bench.copy()) as library, library._store.sqlite.transaction():
        library.save_settings(Settings(model=bench.model, use_model=bool(bench.model)))
        answers = [library.ask(one["question"], settings=Settings(use_model=False)) for one in bench.some(10)]
        saved = answers[0]
        for number in range(STORED_ANSWERS):  # a hundred to a conversation
            saved = library.history.save(answers[number % len(answers)], saved.conversation if number % 100 else None)
            library.feedback.rate(saved.id, "like" if number % 5 else "dislike")
    for home, journey in (("busy", "indexing"), ("copy", "reading")):
        for at, line in run([sys.executable, __file__], bench.scratch / home, journey, plan).lines:
            yield line["what"], f"{line.get('seconds', at):.3f} s"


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

    def _turn(self):
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, now - self._last), now


def timed(what, act, is_done):
    start = time.perf_counter()
    act()
    yield is_done
    say(what, seconds=time.perf_counter() - start)


def pause(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def until_engines_load(window, stalls):
    loaded = []
    window.encoders.finished.connect(loaded.append)
    yield lambda: loaded
    yield pause(2)
    stalls.report("while the engines load")


def indexing(window, folder, questions):
    say("launch to a usable window")
    stalls, rows = Stalls(), window.documents.rows.rows
    yield from until_engines_load(window, stalls)
    yield from timed(
        "drop to all searchable",
        lambda: window.add_files([folder]),
        lambda: rows() and all(r.document.state != "waiting" for r in rows()),
    )
    yield lambda: all(row.document.state != "searchable" for row in rows())
    yield pause(5)
    stalls.report("while indexing")


def reading(window, folder, questions):
    say(f"launch to a usable window, with {STORED_ANSWERS:,} answers")
    stalls, conversation, viewer = Stalls(), window.conversation, window.evidence
    yield from until_engines_load(window, stalls)
    conversation.open(None)
    yield pause(1)
    stalls.longest = 0
    for one in questions:
        conversation.submit(one["question"])
        yield lambda: not conversation.session.running
        yield pause(0.3)
    stalls.report("while answering")
    clicks = []
    for entry in [entry for card in conversation.transcript.cards for entry in card.answer.evidence[1:4]]:
        start, shown = time.perf_counter(), viewer.view.layers.get("passage")
        viewer.open([entry], 0)
        yield lambda: viewer.view.layers.get("passage") not in (None, shown) and viewer.view.images.image(entry.page)  # noqa: B023
        clicks.append(time.perf_counter() - start)
        yield pause(0.3)
    say("click to highlighted page, median", seconds=sorted(clicks)[len(clicks) // 2])
    say("click to highlighted page, slowest", seconds=max(clicks))
    yield from timed(
        "statistics pane",
        lambda: window.tabs.setCurrentWidget(window.statistics),
        lambda: window.statistics.plots and window.statistics.plots.drawn,
    )
    yield from timed("history", conversation.open_history, conversation.history.list.count)
    yield from timed(
        "a conversation of 100 answers",
        lambda: conversation.open(conversation.picker.itemData(2)),
        lambda: conversation.transcript.cards,
    )
    document = max(window.documents.ticked(), key=lambda one: one.pages)
    yield from timed(
        "key sections", lambda: conversation.show_sections(document, None), lambda: not conversation.session.running
    )


def drive(journey, plan):
    """A journey yields the conditions that it waits for."""
    from PySide6.QtCore import QTimer

    from pincite_desktop import application

    show = application.Window.show

    def show_and_go(window):
        steps = journey(window, *json.loads(Path(plan).read_text()))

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
    drive({"indexing": indexing, "reading": reading}[sys.argv[1]], sys.argv[2])
