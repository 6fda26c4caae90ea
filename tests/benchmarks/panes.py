"""The work of exact.py through the real window, with the longest stall during each step."""

from functools import partial

from benchmarks.exact import ADDRESSES, COLUMNS, COMMON, KEPT, OVER_ROWS, RARE, TIMES, kept_list
from benchmarks.journeys import Stalls, figures_of, until_engines_load
from benchmarks.sized import NEW, OLD, REGISTER, of_folder, sized


def panes(bench):
    for times in TIMES:
        for what, figure in figures_of(journey, sized(bench, times), times, str(bench.scratch)):
            yield f"{times}×: {what}", figure


def journey(window, times, out):
    stalls = Stalls()
    yield from until_engines_load(window, stalls)
    documents = {document.name: document for document in window._library.documents()}
    yield from _viewer(window, stalls, documents)
    yield from _questions(window, stalls, documents)
    yield from _search(window, stalls)
    yield from _grid(window, stalls, out)
    yield from _kept(window, stalls, times)
    yield from _diff(window, stalls, documents)


def _viewer(window, stalls, documents):
    viewer = window.evidence
    viewer.forget()
    yield from stalls.timed("open a document", partial(viewer.read, documents[OLD]), lambda: viewer.view.images.words)
    yield from stalls.timed("its outline", viewer.toggle_outline, viewer.outline.topLevelItemCount)
    viewer.toggle_outline()


def _questions(window, stalls, documents):
    session = window.conversation.session
    session.open(None)
    for what, question, name in (
        ("an address", ADDRESSES[0], OLD),
        ("an address of ten pages", "pages 20 to 29", OLD),
        ("a question over rows", OVER_ROWS[0], REGISTER),
        ("another", OVER_ROWS[1], REGISTER),
    ):
        yield from stalls.timed(what, partial(session.ask, question, [documents[name].id]), lambda: not session.running)


def _search(window, stalls):
    pane = window.work.mentions
    window.work.setCurrentWidget(pane)
    for phrase in (RARE, COMMON):
        start = partial(pane.start_typing, phrase)
        yield from stalls.timed(f"all of “{phrase}”", start, lambda: not pane.summary.text().endswith("…"))


def _grid(window, stalls, out):
    library, pane = window._library, window.work.grid
    session, (*rows, last) = pane.session, [document.id for document in of_folder(library)]

    def is_filled(count):
        return len(session.loaded.grid.fillings) == count * len(COLUMNS) and not session.filling

    window.work.setCurrentWidget(pane)
    pane.open(None)
    fill = partial(session.add, lambda: [library.question(text) for text in COLUMNS], rows)
    yield from stalls.timed(f"fill a grid of {len(rows) * len(COLUMNS)} addresses", fill, partial(is_filled, len(rows)))
    yield from stalls.timed("add a row", partial(session.add, list, [last]), partial(is_filled, len(rows) + 1))
    grid = session.loaded.grid.id
    pane.open(None)
    yield lambda: not session.loaded.grid.id
    yield from stalls.timed("open the grid", partial(pane.open, grid), lambda: session.loaded.grid.id)
    choose = partial(pane.table.setCurrentIndex, pane.table.cells.index(1, 1))
    yield from stalls.timed("choose a cell", choose, lambda: pane.panel.card)
    done, export = [], partial(library.export.conversation, grid, f"{out}/a.xlsx")
    yield from stalls.timed("export it", partial(window._jobs.run, export, done.append, lane="long"), lambda: done)


def _kept(window, stalls, times):
    pane, made = window.work.kept, []
    window._jobs.run(partial(kept_list, window._library, KEPT * times), made.append)
    yield lambda: made
    yield from stalls.timed("open a kept list", partial(window.work.setCurrentWidget, pane), pane.items.count)


def _diff(window, stalls, documents):
    from pincite_desktop.versions.redline_window import RedlineWindow

    def compare():
        shown = RedlineWindow(window._library, window._jobs, list(documents.values()), [], window)
        shown.show()
        shown.compare(documents[OLD], documents[NEW])

    yield from stalls.timed("compare versions", compare, lambda: window.findChild(RedlineWindow).listed)
    window.findChild(RedlineWindow).close()
