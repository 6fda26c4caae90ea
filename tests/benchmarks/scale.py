"""Large inputs, made from the folder's own pages and passages. They are synthetic, and labelled so."""

import random
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import pymupdf

from benchmarks.timing import PINCITE, run, seconds_of, spread
from pincite import Library, Profile
from pincite.documents.model import ReadDocument
from pincite.store import vectors
from pincite.store.passages import id_range
from pincite.text.terms import terms

FILES = 2000
PAGES = 100_000
PAGES_A_DOCUMENT = 100
DEPTH = 40


def _passages(bench):
    with Library(bench.home()) as library:
        return list(library._store.passages.between(0, 2**62).values())


def _write(file, pages, passages, padding=0):
    """Each page has three passages and a number of its own, so that nothing is embedded once for many."""
    with pymupdf.open() as document:
        for number in pages:
            texts = (passages[(3 * number + n) % len(passages)].text.replace("\n", " ") for n in range(3))
            page = document.new_page()
            page.insert_textbox(
                (60, 150, 540, 800), "\n\n".join(f"Case {number}: {text}" for text in texts), fontsize=9
            )
            if padding:
                noise = pymupdf.Pixmap(
                    pymupdf.csGRAY, 1000, padding // 1000, random.Random(number).randbytes(padding), False
                )
                page.insert_image((500, 20, 560, 40), pixmap=noise)
        document.save(file)
    return file


def many_files(bench):
    passages, folder = _passages(bench), bench.fresh("files")
    folder.mkdir()
    for number in range(FILES):
        _write(folder / f"{number}.pdf", [number], passages)
    one = run(PINCITE, bench.fresh("one"), "add", _write(bench.scratch / "one.pdf", range(FILES), passages), "--json")
    many = run(PINCITE, bench.fresh("many"), "add", folder, "--json")
    yield f"{FILES:,} synthetic one-page files, beside one file of them", f"{many.seconds:.0f} s, {one.seconds:.0f} s"
    yield "the same files again", f"{run(PINCITE, bench.scratch / 'many', 'add', folder).seconds:.1f} s"
    answers = run(PINCITE, bench.scratch / "many", "ask", "--batch", _unscoped(bench, 20), "--no-model", "--json").lines
    yield "a question to them all", spread(answer["seconds"] for _, answer in answers)


def growth(bench):
    for pages in (300, 3000):
        file = _write(bench.scratch / "long.pdf", range(pages), _passages(bench), padding=100_000)
        added = run(PINCITE, bench.fresh("long"), "add", file, "--json", memory=True)
        figures = (
            f"searchable {added.last('searchable'):.1f} s, indexed {added.seconds:.0f} s, {added.megabytes:,.0f} MB"
        )
        yield f"a synthetic PDF of {pages:,} pages and {file.stat().st_size / 1e6:.0f} MB", figures


def many_pages(bench):
    home = bench.scratch / "huge"
    if not home.exists():
        _fill(home, bench)
    asked = run(PINCITE, home, "ask", "--batch", _unscoped(bench, 60), "--no-model", "--json", memory=True)
    yield f"a question to {PAGES:,} synthetic pages", spread(answer["seconds"] for _, answer in asked.lines)
    yield "memory meanwhile", f"{asked.megabytes:,.0f} MB"
    yield f"recall of the vector index at {DEPTH}, on the folder's real vectors", f"{_recall(bench):.3f}"
    with Library(home) as library:
        library.warm_up()
        yield "removing one document", f"{seconds_of(lambda: library.remove(library.documents()[0].id)):.1f} s"


def _unscoped(bench, count):
    return replace(bench, questions=[{"question": one["question"]} for one in bench.questions]).batch(count)


def _real(library):
    store = library._store
    found = {i: vector for d in library.documents() for i, vector in store.vectors["english"].of(d.content_id).items()}
    return [(passage, found[i]) for i, passage in store.passages.between(0, 2**62).items() if i in found]


def _fill(home, bench):
    """The folder's passages over and over, each time with noise on their vectors."""
    with Library(bench.home()) as library:
        real, pages = _real(library), sum(document.pages for document in library.documents())
    supply = cycle([(p, (" ".join(terms(p.near_headings)), " ".join(terms(p.text))), v) for p, v in real])
    profile = Profile("", ((595, 842),) * 1000, ("",) * 1000)
    noise = np.random.default_rng(0)
    with Library(home) as library:
        store = library._store
        for start in range(0, PAGES // PAGES_A_DOCUMENT, 20):
            batch = {}
            for number in range(start, start + 20):
                passages, found, own = zip(*islice(supply, PAGES_A_DOCUMENT * len(real) // pages), strict=True)
                passages = [
                    replace(passage, page=1 + n // 4, last_page=1 + n // 4, blocks=())
                    for n, passage in enumerate(passages)
                ]
                content = store.add_content(
                    f"{number}", ReadDocument(profile, b"", passages, list(found), "", "", {}, [], [])
                )
                store.catalog.settle(*store.catalog.enqueue([home / f"{number}.pdf"], None), content)
                noisy = np.array(own) + noise.normal(0, 0.02, (len(own), len(own[0]))).astype(np.float32)
                batch[content] = dict(enumerate(noisy / np.linalg.norm(noisy, axis=1)[:, None], id_range(content)[0]))
            merged = {i: vector for own in batch.values() for i, vector in own.items()}
            store.vectors["english"].write(list(merged), list(merged.values()))
            store.contents.mark_embedded(batch, "english")


def _recall(bench):
    """The index is built as for a large library, and compared with an exact search."""
    with Library(bench.copy()) as library:
        table, contents = library._store.vectors["english"], [d.content_id for d in library.documents()]
        table._using(vectors._keep_indexed)
        shared = [
            len(table.nearest(vector, contents, 0, DEPTH).keys() & table.nearest(vector, contents, 10**9, DEPTH).keys())
            for vector in library.encoders.embed([one["question"] for one in bench.questions])
        ]
    return np.mean(shared) / DEPTH
