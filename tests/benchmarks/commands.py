"""Whole processes of the command line."""

import threading
from statistics import median

from benchmarks.timing import PINCITE, beside, run, spread
from pincite import Library, Settings, StoppedError


def adding(bench):
    ours = run(PINCITE, bench.fresh("pincite"), "add", bench.folder, "--json")
    peers = run(bench.peer, bench.fresh("peer"), "add", bench.folder, "--json") if bench.peer else None
    yield "pages", sum(line["pages"] for _, line in ours.lines if line["event"] == "indexed")
    for event in ("searchable", "indexed"):
        yield f"launch to all {event}", beside(ours.last(event), peers and peers.last(event))
    if scans := sum(len(line["pages_to_recognise"]) for _, line in ours.lines if line["event"] == "indexed"):
        yield (
            f"recognising {scans} pages, for each",
            f"{(ours.last('recognised') - ours.last('indexed')) / scans:.1f} s",
        )
    again = median(run(PINCITE, bench.home(), "add", bench.folder).seconds for _ in range(3))
    yield "the same folder again", f"{again:.2f} s, {again / ours.last('indexed'):.1%} of indexing it"


def asking(bench):
    answers = run(PINCITE, home := bench.copy(), "ask", "--batch", bench.batch(), "--no-model", "--json").lines
    yield "question to quoted answer", spread(answer["seconds"] for _, answer in answers)
    if bench.peer:
        peers = run(bench.peer, bench.home(bench.peer), "ask", "--batch", bench.batch()).lines
        ours, theirs = (median(answer["seconds"] for _, answer in lines) for lines in (answers, peers))
        yield "its median, beside the peer's", beside(ours, theirs)
    whole = [run(PINCITE, home, "ask", "--no-model", one["question"]).seconds for one in bench.some(5)]
    yield "one `ask --no-model`, whole process", f"{median(whole):.2f} s"
    yield "`--help`", f"{median(run(PINCITE, home, '--help').seconds for _ in range(5)):.2f} s"
    yield "question to quoted answer, while indexing", spread(_while_indexing(bench))


def _while_indexing(bench):
    stop, searchable = threading.Event(), threading.Event()

    def add():
        try:
            library.add(
                bench.folder, on_event=lambda event: event.event == "searchable" and searchable.set(), stop=stop
            )
        except StoppedError:
            return

    with Library(bench.fresh("busy")) as library:
        library.warm_up()
        (adding := threading.Thread(target=add)).start()
        searchable.wait()
        for one in bench.some(30):
            yield library.ask(one["question"], settings=Settings(use_model=False)).seconds
            stop.wait(0.5)
        stop.set()
        adding.join()
