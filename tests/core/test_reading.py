from itertools import groupby

import pymupdf
import pytest

from pincite.documents import jobs
from pincite.documents.locating import marked_boxes
from pincite.documents.page.glyphs import clean
from pincite.encoders.catalog import MAX_TOKENS, RERANKER
from pincite.text.sentences import sentences
from pincite.text.terms import terms
from support.pdfs import html_pdf, lines_pdf, save, text_pdf


def passages(path):
    return jobs.read(str(path)).passages


def all_text(path):
    return "\n".join(passage.text for passage in passages(path))


def highlighted(path, passage):
    """The words that PyMuPDF itself finds under a passage's highlights."""
    found = []
    with pymupdf.open(path) as document:
        for number, marks in groupby(passage.marks, key=lambda mark: mark.page):
            page, ours = document[number - 1], jobs.page_words(str(path), number)
            theirs = [((w[0] + w[2]) / 2, (w[1] + w[3]) / 2, w[4]) for w in page.get_text("words")]
            for box in (box for mark in marks for box in marked_boxes(ours, [mark])):
                left, top, right, bottom = pymupdf.Rect(box) * page.derotation_matrix
                found += [clean(word) for x, y, word in theirs if left <= x < right and top <= y < bottom]
    return " ".join(found)


def test_passages_follow_headings_and_know_their_path(tmp_path):
    path = html_pdf(
        tmp_path / "a.pdf",
        "<h1>Kettle Manual</h1><p>Read this before use, and keep it.</p>"
        "<h2>1 Care</h2><h3>1.1 Descaling</h3><p>Use citric acid every month, then rinse twice.</p>"
        "<h3>1.2 Filter</h3><p>Rinse the filter weekly.</p><h2>2 Faults</h2><p>Unplug the kettle first.</p>",
    )
    headings = [passage.heading.removeprefix("Kettle Manual › ") for passage in passages(path)]
    assert headings == ["Kettle Manual", "1 Care › 1.1 Descaling", "1 Care › 1.2 Filter", "2 Faults"]
    assert jobs.read(str(path)).profile.title == "Kettle Manual"


def test_headings_in_body_type_come_from_numbering_and_bookmarks(tmp_path):
    path = text_pdf(
        tmp_path / "a.pdf",
        "3.1 Late Payment\nInterest is due.\nEnding the lease\nGive notice in writing.",
    )
    with pymupdf.open(path) as document:
        document.set_toc([[1, "Ending the lease", 1]])
        save(document, tmp_path / "b.pdf")
    assert [p.heading.split(" › ")[-1] for p in passages(tmp_path / "b.pdf")] == [
        "3.1 Late Payment",
        "Ending the lease",
    ]


def test_administrative_matter_is_dropped_and_the_title_page_kept(tmp_path):
    contents = "Table of Contents\n" + "\n".join(
        f"{name} {'.' * 40} {n}" for n, name in enumerate(["Dosing", "Storage"], 3)
    )
    notice = "This document is confidential and must not be disclosed without written consent."
    path = text_pdf(
        tmp_path / "a.pdf",
        f"Sponsor: Example Ltd\n{notice}\nSignature: ______________ Date: ________",
        contents,
        "The dose is 5 mg.",
        "Keep it dry.",
        header="Protocol 77 Version 2",
    )
    assert all_text(path) == "Sponsor: Example Ltd\nThe dose is 5 mg.\nKeep it dry."


def test_content_that_resembles_administrative_matter_is_kept(tmp_path):
    prices = "\n".join(
        f"Room {name} {'.' * 40} {price}" for name, price in zip("ABCDEF", range(50, 110, 10), strict=True)
    )
    assert "Room C" in all_text(text_pdf(tmp_path / "prices.pdf", prices))
    doses = [f"Dose {dose} mg\nFor patients in group {group}." for dose, group in ((10, "A"), (20, "B"), (30, "C"))]
    assert all(f"Dose {dose} mg" in all_text(text_pdf(tmp_path / "doses.pdf", *doses)) for dose in (10, 20, 30))


def test_hyphens_ligatures_and_signs_are_read_as_printed(tmp_path):
    path = lines_pdf(
        tmp_path / "a.pdf", ["A low dose comes first, and the treat-", "ment then moves on from the low-", "dose arm."]
    )
    assert all_text(path) == "A low dose comes first, and the treatment then moves on from the low-dose arm."
    path = html_pdf(tmp_path / "b.pdf", "<p>Efficient if ≥ 1.5 x 10<sup>9</sup>/L at 0.5 µg.</p>")
    assert all_text(path) == "Efficient if ≥ 1.5 x 10⁹/L at 0.5 µg."
    assert clean("\uf0b3 5\x00 \ud800mg") == "≥ 5 mg"


def test_columns_are_read_one_after_the_other(tmp_path):
    left, right = "The left column is about apples. " * 6, "The right column is about pears. " * 6
    with pymupdf.open() as document:
        page = document.new_page()
        page.insert_textbox((72, 200, 280, 500), left)
        page.insert_textbox((310, 200, 520, 500), right)
        path = save(document, tmp_path / "a.pdf")
    assert all_text(path).split() == (left + right).split()


def test_a_blank_page_is_not_called_unreadable(tmp_path):
    path = text_pdf(tmp_path / "a.pdf", "First page.", "", "Third page.", header="Running header")
    assert jobs.read(str(path)).unreadable_pages == []


def test_highlights_cover_just_their_passage_across_lines_and_pages(tmp_path):
    text = " ".join(f"The official fifth finding number {n} is fine." for n in range(160))
    path = text_pdf(tmp_path / "a.pdf", text)
    found = passages(path)
    assert " ".join(passage.text for passage in found) == text
    assert any(passage.last_page > passage.page for passage in found)
    assert [highlighted(path, passage) for passage in found] == [passage.text for passage in found]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_highlights_follow_a_rotated_page(tmp_path, rotation):
    path = lines_pdf(
        tmp_path / "a.pdf", ["The table lies on its side and", "is still read in order."], rotation=rotation
    )
    (passage,) = passages(path)
    assert highlighted(path, passage) == passage.text == "The table lies on its side and is still read in order."
    assert passage.marks[0].box[0] == pytest.approx(72, abs=1)


@pytest.mark.parametrize("unit", ["1.5;2,7 ", "QUZAXOJ-kuvewiq ", "药物剂量很高", "word "])
def test_no_passage_overflows_the_encoder(tmp_path, encoders, unit):
    tokenizer = encoders._model(RERANKER)._model.model.tokenizer
    found = passages(text_pdf(tmp_path / "a.pdf", f"{unit} " * 500))
    assert max(len(tokenizer.encode(passage.with_heading).ids) for passage in found) < MAX_TOKENS - 60


def test_finding_ignores_case_ligatures_and_line_breaks(tmp_path):
    path = lines_pdf(tmp_path / "a.pdf", ["Nothing here."], ["It needs treat-", "ment now."])
    ((page, boxes),) = jobs.find(str(path), [1, 2], "Treatment NOW")
    assert (page, len(boxes)) == (2, 2)
    assert jobs.find(str(text_pdf(tmp_path / "b.pdf", "An efficient office.")), [1], "efficient")


def test_terms_keep_codes_decimals_and_acronyms():
    assert terms("WHO says it: E-047, 14.3b and 1,500 doses of 0.5mg") == [
        "_who", "say", "e", "047", "e047", "14.3b", "1500", "dose", "0.5", "mg"
    ]  # fmt: skip


def test_sentences_end_where_a_reader_would_end_them():
    text = "Take 0.5 mg, e.g. Aspirin. [1] Add vitamin K. See Fig. 2.\n1. Stop."
    assert sentences(text) == ["Take 0.5 mg, e.g. Aspirin. [1]", "Add vitamin K.", "See Fig. 2.", "1. Stop."]
