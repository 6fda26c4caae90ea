"""The real window while it starts, indexes and answers."""

import time

from benchmarks.journeys import Stalls, figures_of, pause, say, until_engines_load

STORED_ANSWERS = 5000


def window(bench):
    from pincite import Library, Settings  # not at the top, which counts towards the window's launch

    with Library(bench.fresh("busy")) as library:
        library.save_settings(Settings(model=bench.model, use_model=bool(bench.model)))
    with Library(bench.copy()) as library, library._store.sqlite.transaction():
        library.save_settings(Settings(model=bench.model, use_model=bool(bench.model)))
        answers = [library.ask(one["question"], settings=Settings(use_model=False)) for one in bench.some(10)]
        saved = answers[0]
        for number in range(STORED_ANSWERS):  # a hundred to a conversation
            saved = library.history.save(answers[number % len(answers)], saved.conversation if number % 100 else None)
            library.feedback.rate(saved.id, "like" if number % 5 else "dislike")
    yield from figures_of(indexing, bench.scratch / "busy", str(bench.folder))
    yield from figures_of(reading, bench.scratch / "copy", bench.some(6))


def indexing(window, folder):
    say("launch to a usable window")
    stalls, rows = Stalls(), window.documents.rows.rows
    yield from until_engines_load(window, stalls)
    yield from stalls.timed(
        "drop to all searchable",
        lambda: window.add_files([folder]),
        lambda: rows() and all(r.document.state != "waiting" for r in rows()),
    )
    yield lambda: all(row.document.state != "searchable" for row in rows())
    yield pause(5)
    stalls.report("while indexing")


def reading(window, questions):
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
    yield from stalls.timed(
        "statistics pane",
        lambda: window.tabs.setCurrentWidget(window.statistics),
        lambda: window.statistics.plots and window.statistics.plots.drawn,
    )
    yield from stalls.timed("history", conversation.open_history, conversation.history.list.count)
    yield from stalls.timed(
        "a conversation of 100 answers",
        lambda: conversation.open(conversation.picker.itemData(2)),
        lambda: conversation.transcript.cards,
    )
    document = max(window.documents.ticked(), key=lambda one: one.pages)
    yield from stalls.timed(
        "key sections", lambda: conversation.show_sections(document, None), lambda: not conversation.session.running
    )
