"""The work that needs no search, at the usual size and at ten times that: through the API and as a whole process."""

import time
from functools import partial
from itertools import islice

from benchmarks.sized import NEW, OLD, PAGES, REGISTER, ROWS, of_folder, repeated, sized
from benchmarks.timing import PINCITE, run, seconds_of
from pincite import Library

TIMES = 1, 10
ADDRESSES = "section 5.2", "page 150", "Table 2", "the section on adverse events", "Appendix 77", "section 6.1 to 6.3"
OVER_ROWS = (
    "How many shipments are delayed?",
    "What is the total weight of the shipments at Cork?",
    "Which shipment has the highest weight?",
    "How many shipments sailed between 1 March 2023 and 30 June 2024?",
    "What is the average weight per port?",
)
RARE, COMMON, COMMON_WORDS, NEVER = "informed consent form", "of the", "it is not", "the if of and"
COLUMNS = [f"What is on page {page}?" for page in range(2, 5)]  # addresses, so that the grid is timed and no search
KEPT = 20
MANY_PAGES = 100_000


def exact(bench):
    for times in TIMES:
        with Library(sized(bench, times)) as library:
            library.warm_up()
            for work in (_addresses, _rows, _diff, _grid, _kept):
                yield from work(library, times, bench.scratch)
            yield from _phrases(library)


def phrases(bench):
    with Library(repeated(bench, MANY_PAGES)) as library:
        yield from _phrases(library)


def _addresses(library, times, out):
    yield f"an address in {PAGES * times:,} pages", _questions(library, ADDRESSES, OLD)
    documents = [document.id for document in of_folder(library)]
    seconds = [library.ask(address, documents=documents).seconds for address in ADDRESSES]
    yield f"an address in {len(documents)} documents", f"slowest {max(seconds):.2f} s"


def _rows(library, times, out):
    yield f"a question over {ROWS * times:,} rows", _questions(library, OVER_ROWS, REGISTER)


def _questions(library, questions, name):
    first, *later = (library.ask(question, documents=[name]).seconds for question in questions)
    command = run(PINCITE, library.home, "ask", questions[0], "--document", name).seconds
    return f"first {first:.2f} s, then {max(later):.2f} s at most; command {command:.2f} s"


def _diff(library, times, out):
    changes = partial(library.versions.changes, OLD, NEW)
    figures = _both(library, changes, "diff", OLD, NEW, "--json")
    yield f"diff of two versions of {PAGES * times:,} pages", figures
    yield f"its {len(changes().changes):,} changes", _exports(partial(library.export.changes, changes()), out, "md pdf")


def _grid(library, times, out):
    *documents, last = (document.id for document in of_folder(library))
    grid = library.grids.create([library.question(text) for text in COLUMNS], documents)
    cells = (len(documents) + 1) * len(COLUMNS)
    filling = seconds_of(partial(library.fill, grid)) / (cells - len(COLUMNS))
    adding = seconds_of(lambda: (library.grids.add(grid, documents=[last]), library.fill(grid)))
    yield f"a grid of {cells:,} addresses: fill, add a row", f"{filling:.3f} s a cell, {adding:.2f} s"
    yield "opening it", _both(library, partial(library.grids.get, grid), "grid", grid, "--json")
    yield "exporting it", _exports(partial(library.export.conversation, grid), out, "xlsx csv md")


def kept_list(library, count):
    kept, mentions = library.kept.create(), (mention for own in library.search(COMMON) for mention in own.found)
    for mention in islice(mentions, count):
        library.kept.keep_passage(kept, mention.passage)
    return kept


def _kept(library, times, out):
    start = time.perf_counter()
    kept = kept_list(library, KEPT * times)
    yield f"keeping {KEPT * times} passages", f"{time.perf_counter() - start:.2f} s"
    yield "opening their list", _both(library, partial(library.kept.get, kept), "kept", "--json")
    yield "exporting it", _exports(partial(library.export.kept, kept), out, "md pdf")


def _phrases(library):
    pages = sum(document.pages for document in library.documents())
    for phrase in (RARE, COMMON_WORDS, COMMON):
        first = seconds_of(lambda: next(library.search(phrase), None))  # noqa: B023
        yield f"first mention of “{phrase}” in {pages:,} pages", f"{first:.2f} s"
    yield f"no mention of “{NEVER}”", f"{seconds_of(lambda: list(library.search(NEVER))):.2f} s"
    found = run(PINCITE, library.home, "search", RARE, "--json")
    first = found.lines[0][0] if found.lines else found.seconds
    yield f"“{RARE}” by command", f"first {first:.2f} s, all {len(found.lines):,} in {found.seconds:.2f} s"


def _both(library, call, *arguments):
    return f"API {seconds_of(call):.2f} s, command {run(PINCITE, library.home, *arguments).seconds:.2f} s"


def _exports(export, out, endings):
    return ", ".join(f"{ending} {seconds_of(partial(export, out / f'a.{ending}')):.2f} s" for ending in endings.split())
