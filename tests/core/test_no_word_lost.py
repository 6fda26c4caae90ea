"""PINCITE_SEEDS=50 runs the long form."""

import os
import random
import re
from collections import Counter
from functools import cache

import pymupdf
import pytest

from pincite.documents import jobs
from pincite.documents.locating import marked_boxes
from support.office_files import HIDDEN, WORD, WRITERS, made_up
from support.sources import blocks, pages_path, written

SEEDS = range(int(os.environ.get("PINCITE_SEEDS", 2)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suffix", WRITERS)
def test_every_visible_word_is_in_the_tree_once_and_highlighted_where_it_stands(tmp_path, suffix, seed):
    parts = made_up(f"{suffix}{seed}")
    file = written(tmp_path / f"a{suffix}", WRITERS[suffix](parts))
    tree, visible = blocks(file), Counter(WORD.findall(str(parts)))
    texts = [text for block in tree for text in [cell.text for cell in block.cells] or [block.text]]
    assert Counter(WORD.findall(" ".join(texts))) == visible
    assert HIDDEN not in " ".join(texts)
    assert all(block.kind != "furniture" for block in tree if WORD.search(block.text))

    with pymupdf.open(pages_path(file)) as pages:
        shown = "".join("".join(page.get_text().split()) for page in pages)
    assert set(WORD.findall(shown)) == set(visible)

    words_on = cache(lambda page: jobs.page_words(pages_path(file), page))
    for block in random.Random(seed).sample(tree, min(12, len(tree))):
        for found in list(WORD.finditer(block.text))[-1:]:
            if not re.search(r"z[,|]|\|[Ww]", block.text):  # words that no space parts are highlighted together
                (mark,) = block.marks(*found.span())
                boxes = marked_boxes(words_on(mark.page), [mark])
                assert [word.text.rstrip(".") for word in words_on(mark.page) if word.box in boxes] == [found[0]]
