import re
import tempfile
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from pincite import Settings
from pincite.answers.markers import take_markers
from pincite.documents import jobs
from pincite.documents.locating import marked_boxes
from pincite.documents.page.boxes import holds
from pincite.search.cut import cut, cutoff, gate
from pincite.text.sentences import sentence_spans
from support.pdfs import html_pdf

seeded = settings(derandomize=True, deadline=None, database=None)
WORDS = "the valve opens at 0.5 bar when naïve staff offer 30 µg of fluid (not more) and file form E047".split()  # noqa: SIM905
blocks = st.tuples(st.sampled_from(["p", "p", "li", "h3"]), st.lists(st.integers(1, 30), min_size=1, max_size=25))


def as_html(drawn):
    """Each sentence has a word of its own, so that none is taken for a running header."""
    count = 0
    for tag, lengths in drawn:
        sentences = []
        for length in lengths[: 1 if tag == "h3" else None]:
            count += 1
            words = (WORDS[(count * 7 + n) % len(WORDS)] for n in range(length))
            sentences.append(f"Item{''.join(chr(97 + int(digit)) for digit in str(count))} {' '.join(words)}.")
        yield f"<{tag}>{' '.join(sentences)}</{tag}>"


@settings(seeded, max_examples=30)
@given(st.lists(blocks, min_size=1, max_size=12))
def test_passages_lose_no_text_and_their_positions_map_back(drawn):
    html = list(as_html(drawn))
    with tempfile.TemporaryDirectory() as folder:
        path = str(html_pdf(Path(folder) / "a.pdf", "".join(html)))
        read = jobs.read(path)
        words = {page: jobs.page_words(path, page) for page in range(1, len(read.profile.sizes) + 1)}
    plain = lambda text: re.sub("[•●]", "", text).split()  # noqa: E731
    assert plain(" ".join(p.text for p in read.passages)) == re.sub("<.*?>", " ", "".join(html)).split()
    for passage in read.passages:
        boxes = [(mark.page, box) for mark in passage.marks for box in marked_boxes(words[mark.page], [mark])]
        assert [
            word.text for page, box in boxes for word in words[page] if holds(box, word.box)
        ] == passage.text.split()


@seeded
@given(st.text(alphabet="ab A.!?\n[1] 。", max_size=60))
def test_sentences_cover_their_text(text):
    assert "".join(text[start:end] for start, end in sentence_spans(text)) == text


@settings(seeded, max_examples=300)
@given(
    st.lists(st.tuples(st.floats(0, 1), st.integers(1, 15)), max_size=30),
    st.builds(
        Settings,
        threshold=st.floats(0, 1),
        cut_multiplier=st.floats(1, 10),
        min_sources=st.integers(1, 5),
        max_sources=st.integers(5, 12),
    ),
)
def test_the_cut_keeps_its_rules(found, chosen):
    ranked = [
        SimpleNamespace(relevance=r, source=page, reason="", kept=False) for r, page in sorted(found, reverse=True)
    ]
    limit = cut(gate(ranked, chosen), chosen)
    passed, kept = [c for c in ranked if c.relevance >= chosen.threshold], [c for c in ranked if c.kept]
    sources = {candidate.source for candidate in kept}
    assert all(candidate.reason for candidate in ranked)
    assert kept[:1] == passed[:1]
    assert all(candidate.relevance >= chosen.threshold for candidate in kept)
    assert limit == (cutoff(1 - passed[0].relevance, chosen) if passed else None)
    assert (
        min(chosen.min_sources, len({candidate.source for candidate in passed})) <= len(sources) <= chosen.max_sources
    )
    assert all(c.kept or len(sources) == chosen.max_sources for c in passed if 1 - c.relevance <= limit)
    assert all(1 - c.relevance <= limit + 1e-9 for c in kept) or len(sources) <= chosen.min_sources


@settings(seeded, max_examples=300)
@given(
    st.lists(st.integers(0, 14), min_size=1, max_size=4),
    st.sampled_from(["][", ",", ", ", "; ", "] ["]),
    st.integers(1, 10),
    st.integers(1, 5),
)
def test_markers_are_taken_out_and_only_real_sources_kept(numbers, between, sources, place):
    words = ["The", "dose", "is", "5", "mg"]
    written = " ".join([*words[:place], f"[{between.join(map(str, numbers))}]", *words[place:]])
    assert take_markers(written, sources) == (" ".join(words), tuple(sorted({n for n in numbers if 1 <= n <= sources})))


@seeded
@given(st.text(alphabet="[]()0123456789,-– source", max_size=40), st.integers(0, 10))
def test_any_text_gives_markers_in_order_and_in_range(written, sources):
    cited = take_markers(written, sources)[1]
    assert all(a < b for a, b in pairwise([0, *cited, sources + 1]))
