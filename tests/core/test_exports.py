import csv

import pymupdf
import pytest
from markdown_it import MarkdownIt

from pincite import HELD_BACK, PinciteError, UsageError
from pincite_resources import SAMPLE
from support.pdfs import text_pdf

DOSE = "What is the starting dose of velorastat?"
TRICKY = "The rent is 900 euros | <b>bold</b> ![x](y.png) *now*."


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_an_evidence_pack_shows_the_highlighted_excerpts_and_the_held_back_mark(sample, ollama, tmp_path):
    ollama.reply = ["The starting dose is 40 mg. It is later raised to 999 mg."]
    answer = sample.ask(DOSE)
    sample.export.answer(answer.id, tmp_path / "pack.PDF")
    with pymupdf.open(tmp_path / "pack.PDF") as pack:
        text = " ".join(" ".join(page.get_text(flags=0).split()) for page in pack)
        (image,) = pack[0].get_images()
        colours = pymupdf.Pixmap(pack, image[0]).color_count(colors=True)
    assert all(part in text for part in (DOSE, HELD_BACK, f"{SAMPLE.name}, page 2", answer.band.name))
    assert "999" not in text
    assert colours[b"\xff\xff\x00"] > 1000


def test_a_pack_outlives_its_document(sample, tmp_path):
    sections = sample.sections(SAMPLE.name)
    sample.remove(SAMPLE.name)
    sample.export.conversation(sections[0].conversation, tmp_path / "pack.pdf")
    with pymupdf.open(tmp_path / "pack.pdf") as pack:
        assert "changed or removed" in pack[0].get_text()


def test_document_text_stays_text_in_every_format(library, ollama, tmp_path):
    ollama.reply = [TRICKY]
    library.add(text_pdf(tmp_path / "=cmd().pdf", TRICKY), text_pdf(tmp_path / "b.pdf", "Boil the egg."))
    first, _ = library.compare("How much is the rent?")
    library.feedback.rate(first.id, "dislike", "Wrong", "@SUM(A1)")
    for ending in ("md", "csv", "pdf"):
        library.export.conversation(first.conversation, tmp_path / f"out.{ending}")
    library.export.feedback(tmp_path / "feedback.csv")

    page = MarkdownIt().enable("table").render((tmp_path / "out.md").read_text("utf-8"))
    assert "900 euros | &lt;b&gt;bold&lt;/b&gt; ![x](y.png) *now*." in page
    assert (page.count("<td>"), "<img" in page, "<em>" in page) == (8, False, False)
    assert [(row["document"], row["band"]) for row in rows(tmp_path / "out.csv")] == [
        ("'=cmd().pdf", first.band.name),
        ("b.pdf", ""),
    ]
    assert rows(tmp_path / "feedback.csv")[0]["correction"] == "'@SUM(A1)"
    with pymupdf.open(tmp_path / "out.pdf") as pack:
        assert "<b>bold</b>" in pack[0].get_text()


def test_a_bad_target_is_refused_and_no_document_is_overwritten(library, tmp_path):
    own = text_pdf(tmp_path / "a.pdf", TRICKY)
    library.add(own)
    answer, before = library.ask("How much is the rent?"), own.read_bytes()
    for target, error in (
        (own, UsageError),
        (tmp_path / "a.docx", UsageError),
        (tmp_path / "no" / "a.md", PinciteError),
    ):
        with pytest.raises(error):
            library.export.answer(answer.id, target)
    assert own.read_bytes() == before
