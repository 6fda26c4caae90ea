from dataclasses import replace

import docx
import pytest

from pincite import Library, Settings
from pincite.answers.quotes import quote
from pincite.documents.model import Passage
from pincite.encoders.catalog import NEEDED_FOR
from pincite.locations import models_folder
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate, Standing
from pincite.search.phrasing import is_personal, search_text
from pincite_resources import SAMPLE_QUESTIONS
from support.pdfs import text_pdf, with_unreadable_pages

QUOTES = Settings(use_model=False)
UNGATED = replace(QUOTES, threshold=0)


def quoted(text, shares, heading="", lead_in=""):
    lines = text.split("\n")
    standing = Standing(heading, ((-1, lead_in),) if lead_in else ())
    passage = Passage(1, 1, heading, text, (), tuple(range(len(lines))), lead_in)
    return quote([Candidate(1, None, passage, None, shares=shares, standings=(standing,) * len(lines))])[0].text


def test_a_quote_marks_what_it_leaves_out_and_keeps_the_documents_order():
    assert quoted("Oil it. Wait. Close it.", {"Close it.": 0.7, "Oil it.": 0.3}) == "“Oil it. […] Close it.”"


def test_an_item_keeps_the_condition_that_opens_its_lead_in():
    lead_in = "When measuring at home, take the average. Keep it:"
    text = f"Measure often.\n{lead_in}\n• below 135 if under 80\n• below 145 if over 80"
    assert quoted(text, {"• below 145 if over 80": 1}) == f"“{lead_in} […]\n• below 145 if over 80”"


POLICY = """# Cars

Staff with two years of service may hire:

- in winter only:
    - a four-wheel drive, up to 95 euros a day
    - snow chains
- a compact car, up to 50 euros a day

None of this applies to training trips.
"""


def test_an_item_keeps_its_own_lead_ins_and_the_exception_after_its_list(library, tmp_path):
    (tmp_path / "policy.md").write_text(POLICY)
    library.add(tmp_path / "policy.md")
    entry = library.debug("What is the limit for a compact car?", settings=UNGATED).evidence[0]

    def quoting(item):
        return quote([replace(entry, in_list=False, shares={item: 1})])[0].text

    inner, outer = quoting("• snow chains"), quoting("• a compact car, up to 50 euros a day")
    assert all("two years of service" in text and "training trips" in text for text in (inner, outer))
    assert ("in winter only" in inner, "in winter only" in outer) == (True, False)


def test_a_comment_does_not_pass_for_the_documents_own_text(library, tmp_path):
    document = docx.Document()
    rule = document.add_paragraph("Either party may leave after 90 days.")
    document.add_comment(rule.runs, "An old draft. The notice period for termination is 30 days.", author="Buyer")
    document.save(tmp_path / "supply.docx")
    library.add(tmp_path / "supply.docx")
    answer = library.ask("What is the notice period for termination?", settings=QUOTES)
    assert "after 90 days.\nComment by Buyer: An old draft." in answer.text
    assert (answer.short, answer.band.name) == (None, "Fair")


def test_a_rule_keeps_its_exception():
    text = "Dogs are banned. However, guide dogs may enter. Cats are too."
    assert quoted(text, {"Dogs are banned.": 1}) == "“Dogs are banned. However, guide dogs may enter.”"


def test_an_item_or_a_row_is_quoted_with_what_it_stands_under():
    items, shares = "• infants\n• drivers", {"• drivers": 1}
    assert quoted(f"Do not give to:\n{items}", shares) == "“Do not give to: […]\n• drivers”"
    assert quoted(items, shares, lead_in="Do not give to:") == "“Do not give to: […]\n• drivers”"
    assert quoted(items, shares, heading="Exclusion criteria") == "Exclusion criteria: “• drivers”"
    row = "Weight: 5 kg | Dose: 10 mg"
    assert quoted(row, {row: 1}, heading="Dose for cats") == f"Dose for cats: “{row}”"


@pytest.mark.parametrize(
    ("question", "text", "lacks"),
    [
        ("How many doses are given?", "Doses are reviewed for safety.", True),
        ("How many doses are given?", "Twenty doses are given.", False),
        ("When was it signed?", "It may be signed by either party.", True),
        ("When was it signed?", "It was signed in May.", False),
        ("What is the dose?", "40 mg", False),
        ("How many doses are given?", "4.2 Doses are reviewed.", True),
        ("What is the price?", "The price is 500 zł.", False),
    ],
)
def test_a_value_is_told_by_its_form(question, text, lacks):
    assert lacks_asked_value(question, text) == lacks


def test_a_question_is_not_misread_by_its_surface():
    assert search_text("What is the max. return period?") == "What is the max. return period?"
    assert (is_personal("How long is phase I?"), is_personal("Can I drive?")) == (False, True)


def test_one_fact_has_a_short_answer_within_the_quote_and_a_list_has_none(sample):
    answer = sample.ask(SAMPLE_QUESTIONS[0], settings=QUOTES)
    assert "40 mg" in answer.short
    assert answer.short in answer.text
    assert sample.ask(SAMPLE_QUESTIONS[1], settings=QUOTES).short is None


def test_a_name_that_the_documents_never_use_is_said_first(library, tmp_path):
    library.add(
        text_pdf(tmp_path / "a.pdf", "The dose of mitotane is 500 mg."),
        text_pdf(tmp_path / "b.pdf", "Store cisplatin."),
    )
    answer = library.ask("What is the dose of etoposide?", settings=UNGATED)
    assert answer.text.startswith("The word 'etoposide' does not appear in these documents. The closest is")
    assert (answer.confidence < 0.75, answer.short) == (True, None)
    assert library.ask("What is the dose of cisplatin?", settings=UNGATED).preface == ""
    assert "'cisplatin'" in library.ask("What is the dose of cisplatin?", documents=["a.pdf"]).preface


def test_no_word_is_said_to_be_absent_from_pages_that_were_not_read(library, tmp_path):
    library.add(with_unreadable_pages(tmp_path / "a.pdf", "The dose of mitotane is 500 mg.", count=1))
    answer = library.ask("What is the dose of etoposide?", settings=UNGATED)
    assert "in what could be read of this document" in answer.preface
    assert any("a.pdf (page 2)" in note for note in answer.notes)


def test_without_the_reader_an_answer_is_fair_at_best_and_says_why(sample_home, tmp_path, monkeypatch):
    (folder := tmp_path / "models").mkdir()
    for encoder in NEEDED_FOR["english"]:
        (folder / encoder.name).symlink_to(models_folder() / encoder.name)
    monkeypatch.setenv("PINCITE_MODELS", str(folder))
    with Library(may_download=False) as library:
        answer = library.ask(SAMPLE_QUESTIONS[0], settings=QUOTES)
    assert "40 mg" in answer.text
    assert (answer.band.name, answer.short) == ("Fair", None)
    assert "reading model is not installed" in " ".join(answer.reasons)


def test_no_short_answer_is_marked_among_rival_figures(library, tmp_path):
    adult = "Adults take 20 mg of velmorin once a day. That is the adult dose."
    library.add(text_pdf(tmp_path / "a.pdf", adult, "Adults over 80 take a dose of 10 mg of velmorin once a day."))
    answer = library.ask("What is the adult dose of velmorin?", settings=Settings(use_model=False))
    assert ("20 mg" in answer.text, "10 mg" in answer.text, answer.short) == (True, True, None)
