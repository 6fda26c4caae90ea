"""Libraries of a given size, made from the folder's own text. They skip reading and embedding, which `add` times."""

import hashlib
import os
import random
import shutil
from copy import replace
from itertools import cycle

import pymupdf

from pincite import Library, Profile, Settings
from pincite.documents.assembly import assemble
from pincite.documents.model import ReadDocument
from pincite.documents.structure.model import Block, Placed, Value, row_text
from pincite.store.passages import id_range
from pincite.text.terms import terms_in, whole_words

OLD, NEW, REGISTER = "old.pdf", "new.pdf", "shipments.pdf"
PAGES, ROWS = 200, 10_000  # at the usual size
ROWS_A_PAGE = 50
EDITED = 0.05  # of the blocks
A4 = 595, 842


def sized(bench, times):
    """The folder so many times over, with two versions and a register that are so many times the usual size."""
    home = bench.scratch / f"sized-{times}"
    if not home.exists():
        with Library(shutil.copytree(bench.home(), home)) as library:
            library.save_settings(Settings(use_model=False))
            originals = library.documents()
            _add_versions(library, originals, PAGES * times)
            _add_register(library, ROWS * times)
            _repeat(library, originals, times)
    return home


def repeated(bench, pages):
    """The folder over and over, up to so many pages."""
    home = bench.scratch / f"repeated-{pages}"
    if not home.exists():
        with Library(shutil.copytree(bench.home(), home)) as library:
            originals = library.documents()
            _repeat(library, originals, -(-pages // sum(document.pages for document in originals)))
    return home


def of_folder(library):
    return [document for document in library.documents() if document.name not in (OLD, NEW, REGISTER)]


def _repeat(library, originals, times):
    store = library._store
    for document in originals:
        tree = store.passages.tree(document.content_id)
        passages = list(store.passages.between(*id_range(document.content_id)).values())
        terms = [
            tuple(" ".join(terms_in(one.language, text)) for text in (one.near_headings, one.text)) for one in passages
        ]
        vocabulary = " ".join(whole_words(" ".join(block.text for block in tree.blocks)))
        profile = store.contents.profile(document.content)
        read = ReadDocument(profile, tree.encoded(), passages, terms, vocabulary, "", {}, [], [])
        with store.sqlite.transaction():
            for number in range(1, times):
                os.link(store.files.path(document.content), _store(library, f"{number}-{document.name}", read))


def _add_versions(library, originals, pages):
    """The folder's pages one after another, and the same with some words changed and some blocks gone."""
    store, blocks, rng = library._store, [], random.Random(0)
    with pymupdf.open() as joined:
        for document in cycle(originals):
            before, count = len(joined), min(document.pages, pages - len(joined))
            if not count:
                break
            with pymupdf.open(store.files.path(document.content)) as source:
                joined.insert_pdf(source, to_page=count - 1, links=False, annots=False, widgets=False)
            own = store.passages.tree(document.content_id).blocks
            blocks += [_moved(block, before) for block in own if block.last_page <= count]
        profile = Profile("", tuple(tuple(page.rect[2:]) for page in joined), ("",) * pages)
        edited = [_edited(block, rng) for block in blocks if rng.random() > EDITED / 5]
        for name, own in ((OLD, blocks), (NEW, edited)):
            joined.save(_store(library, name, assemble(own, profile)))


def _moved(block, pages):
    placed = tuple(replace(line, page=line.page + pages) for line in block.placed)
    return replace(block, placed=placed, table=block.table and block.table + 1000 * pages)


def _edited(block, rng):
    """A word gives way to a figure of its length, so that the positions of the lines hold."""
    word = rng.choice(block.text.split())
    is_edited = rng.random() < EDITED and not block.cells
    return replace(block, text=block.text.replace(word, "7" * len(word), is_edited))


def _add_register(library, rows):
    rng, pages = random.Random(0), rows // ROWS_A_PAGE
    headers = "Shipment", "Port", "Status", "Sailed", "Weight (kg)"
    ports = "Aberdeen", "Bilbao", "Cork", "Durban", "Esbjerg", "Fremantle", "Gdynia"

    def row(number, cells):
        page, line = divmod(number, ROWS_A_PAGE)
        text, box = row_text(cells), (40, 20 + 16 * line, 550, 34 + 16 * line)
        return Block("row", text, (Placed(0, len(text), page + 1, box),), cells=cells, table=1)

    blocks = [row(0, tuple(Value("", header) for header in headers))]
    for number in range(rows):
        sailed = f"{rng.randint(2022, 2025)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        status, weight = rng.choice(["Delivered", "Delayed", "Lost"]), f"{rng.uniform(1, 90_000):,.1f}"
        texts = f"SH-{number}", rng.choice(ports), status, sailed, weight
        blocks.append(row(number, tuple(map(Value, headers, texts, strict=True))))
    with pymupdf.open() as blank:
        for _ in range(pages):
            blank.new_page()
        blank.save(_store(library, REGISTER, assemble(blocks, Profile("", (A4,) * pages, ("",) * pages))))


def _store(library, name, read):
    """Returns where its PDF belongs. It states no version, so that copies make no families."""
    store, content = library._store, hashlib.sha256(name.encode()).hexdigest()
    content_id = store.add_content(content, replace(read, edition=b""))
    store.catalog.insert(library.home / name, None, content_id)
    for language in {passage.language for passage in read.passages}:
        store.contents.mark_embedded([content_id], language)
    return store.files.path(content)
