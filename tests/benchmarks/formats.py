"""Each format at a usual size and at ten times that. The files are synthetic, made from the folder's own words."""

import random
import re
import time

from benchmarks.timing import PINCITE, run
from pincite import Library
from support import office_files

SECTIONS = 40  # about twenty pages
ROWS = 1000
SHEETS = (".xlsx", ".csv")
WRITERS = {kind: write for kind, write in office_files.WRITERS.items() if kind != ".pdf"}


def formats(bench):
    with Library(bench.home()) as library:
        texts = [passage.text for passage in library._store.passages.between(0, 2**62).values()]
    words = re.findall(r"[A-Za-z]+", " ".join(texts))
    with Library(bench.fresh("warm")) as library:
        library.warm_up()
        for kind in WRITERS:
            for times, size in ((1, "usual size"), (10, "ten times that")):
                file = bench.scratch / f"{times}{kind}"
                file.write_bytes(synthetic(kind, times, words))
                added = run(PINCITE, bench.fresh("format"), "add", file, "--json")
                seconds = _through_api(library, file)
                pages = added.lines[-1][1]["pages"]
                yield (
                    f"{kind}, {size} ({pages} pages): searchable, indexed",
                    f"command {added.last('searchable'):.1f} s, {added.last('indexed'):.1f} s; "
                    f"API {seconds['searchable']:.1f} s, {seconds['indexed']:.1f} s",
                )


def _through_api(library, file):
    start, seconds = time.perf_counter(), {}
    library.add(file, on_event=lambda event: seconds.update({event.event: time.perf_counter() - start}))
    return seconds


def synthetic(kind, times, words):
    """A report with a list and a table now and then, or a sheet of one long table."""
    chance = random.Random(f"{kind}{times}")

    def phrase(count):
        start = chance.randrange(len(words) - count)
        return " ".join(words[start : start + count]).capitalize()

    def table(rows):
        header = ["Item", "Description", "Site", "Count", "Price", "Status"]
        body = [
            [f"A-{row}", phrase(5), phrase(1), str(chance.randrange(500)), f"{chance.uniform(0, 99):.2f}", phrase(1)]
            for row in range(rows)
        ]
        return "table", [header, *body]

    if kind in SHEETS:
        return WRITERS[kind]([table(ROWS * times)])
    parts = []
    for section in range(SECTIONS * times):
        parts.append(("heading", phrase(4)))
        parts += [("paragraph", " ".join(f"{phrase(18)}." for _ in range(4))) for _ in range(3)]
        if section % 4 == 1:
            parts.append(("list", [phrase(12) for _ in range(5)]))
        elif section % 4 == 3:
            parts.append(table(8))
    return WRITERS[kind](parts)
