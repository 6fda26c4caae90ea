"""Answers say which version is speaking, and show disagreements."""

import pytest

from pincite import Library, Settings
from pincite.grids.model import in_brief
from support.pdfs import html_pdf
from support.versions import hire, leave, page, sales

QUOTING = Settings(use_model=False)
FEE, HOLIDAY = "What is the hire fee?", "How many days of paid holiday do staff get?"


def ask(library, question, **options):
    return library.ask(question, settings=QUOTING, **options)


def comes_before(answer, current, outdated):
    return current in answer.text.partition(outdated)[0] and outdated in answer.text


@pytest.fixture(scope="module")
def hires(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hires")
    with Library(folder / "home") as library:
        library.add(
            hire(folder / "new.pdf", "Renewed on 5 May 2025.", fee=320, abroad="must stay within the county"),
            hire(folder / "old.pdf"),
        )
        yield library


def test_the_current_version_answers_and_the_earlier_follows(hires):
    answer = ask(hires, FEE)
    assert comes_before(answer, "320 euros", "300 euros")
    (conflict,) = answer.as_json()["conflicts"]
    assert (conflict["document"], conflict["page"]) == ("old.pdf", 1)
    assert conflict["text"] in answer.evidence[conflict["n"] - 1].text
    assert not any("disagree" in reason for reason in answer.reasons)
    assert hires.history.answer(answer.id).conflicts == answer.conflicts


def test_a_cell_says_that_it_is_superseded_and_a_settled_answer_shows_no_disagreement(hires):
    grid = hires.compare([FEE, "How often is the van serviced?"], settings=QUOTING)[0].conversation
    marked = [cell for cell in hires.grids.get(grid).cells() if cell.text.startswith("Superseded: ")]
    assert [(cell.row.name, cell.column.question.text) for cell in marked] == [("old.pdf", FEE)]
    assert "disagree" not in in_brief(ask(hires, FEE))


def test_key_sections_and_found_documents_tell_of_a_newer_version(hires):
    found = {answer.document: answer for answer in hires.find_documents("hire fee", settings=QUOTING)}
    assert (found["old.pdf"].is_superseded, found["new.pdf"].notes) == (True, ())
    assert all("newer new.pdf" in " ".join(answer.notes) for answer in hires.sections("old.pdf"))


def test_erasing_a_newer_version_spares_the_work_on_the_earlier_one(library, tmp_path):
    library.add(leave(tmp_path / "a.pdf", "Version 1", 25), leave(tmp_path / "zanzibar.pdf", "Version 2", 28))
    (answer,) = library.compare(HOLIDAY, documents=["a.pdf"], settings=QUOTING)
    library.grids.correct(answer.id, "Five weeks")
    library.kept.keep_answer(kept := library.kept.create("Leave"), answer.id, note="Ask Pat")
    library.remove("zanzibar.pdf", with_answers=True)
    assert [cell.text for cell in library.grids.get(answer.conversation).cells()] == ["Five weeks"]
    assert [item.note for item in library.kept.get(kept).items] == ["Ask Pat"]
    assert not any(b"zanzibar" in file.read_bytes() for file in library.home.rglob("*") if file.is_file())


def test_what_did_not_change_raises_no_conflict(hires):
    answer = ask(hires, "How often is the van serviced?")
    assert "6 months" in answer.text
    assert (answer.conflicts, {entry.document for entry in answer.cited}) == ([], {"new.pdf"})


def test_a_question_in_the_old_words_gets_the_new_rule_first(hires):
    assert comes_before(ask(hires, "Can I go abroad?"), "within the county", "van abroad")


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("What was the hire fee in 2023?", {}),
        ("What was the hire fee on 1 January 2025?", {}),
        ("What was the hire fee under the old agreement?", {}),
        (FEE, {"documents": ["old.pdf"]}),
    ],
)
def test_an_earlier_version_that_is_asked_for_answers_with_a_note(hires, question, options):
    answer = ask(hires, question, **options)
    assert "300 euros" in answer.text
    assert "320" not in answer.text
    assert any("newer new.pdf" in note for note in answer.notes)


@pytest.mark.parametrize("question", ["What changed?", "How do the two agreements differ?", "What is new since 2023?"])
def test_what_changed_lists_the_changes_alone(hires, question):
    answer = ask(hires, question)
    assert (answer.kind, answer.confidence) == ("changes", None)
    assert all(text in answer.text for text in ("320 euros", "300 euros", "county"))
    assert "diesel" not in answer.text


def test_a_difference_between_two_things_is_no_comparison_of_versions(hires):
    assert ask(hires, "What is the difference between the fee and the fuel?").kind != "changes"
    assert "county" not in ask(hires, "What changed about the fee?").text


def test_what_changed_goes_to_the_family_that_is_named(library, tmp_path):
    library.add(
        leave(tmp_path / "a.pdf", "Version 1", 25),
        leave(tmp_path / "b.pdf", "Version 2", 28),
        hire(tmp_path / "c.pdf"),
        hire(tmp_path / "d.pdf", "Renewed on 5 May 2025.", fee=320),
        html_pdf(tmp_path / "guideline.pdf", page("Asthma Guideline", "The inhaler advice has changed.")),
    )
    assert ask(library, "What changed in the policy?").document == "b.pdf"
    assert ask(library, "What changed in the agreement?").document == "d.pdf"
    assert ask(library, "What changed from a.pdf to c.pdf?").document == "c.pdf"
    assert ask(library, "What changed in the guideline?").kind != "changes"
    assert "Say which you mean" in ask(library, "What changed?").text


def test_a_model_sees_only_the_current_version(ollama, tmp_path, library):
    library.add(leave(tmp_path / "a.pdf", "Version 1", 25), leave(tmp_path / "b.pdf", "Version 2", 28))
    ollama.reply = ["Staff get 28 days of paid holiday a year [1]."]
    answer = library.ask(HOLIDAY)
    assert answer.kind == "model"
    assert comes_before(answer, "28 days", "25 days")
    assert "25 days" not in str(ollama.requests)


def test_an_unclear_order_shows_both_until_the_user_sets_it(library, tmp_path):
    library.add(leave(tmp_path / "a.pdf", "For all staff.", 25), leave(tmp_path / "b.pdf", "For all staff.", 28))
    answer = ask(library, HOLIDAY)
    assert (answer.text.count("25 days"), answer.text.count("28 days"), len(answer.conflicts)) == (1, 1, 1)
    assert answer.confidence <= 0.74
    assert any("order of these versions is unclear" in note for note in answer.notes)
    library.versions.arrange(["b.pdf", "a.pdf"])
    assert comes_before(ask(library, HOLIDAY), "25 days", "28 days")


def test_other_parties_and_periods_neither_hide_nor_contradict_each_other(library, tmp_path):
    library.add(
        hire(tmp_path / "a.pdf"),
        hire(tmp_path / "b.pdf", "Dated 9 July 2024.", "Moss Florists", 350),
        sales(tmp_path / "c.pdf", "Sales Report Q1 2024", "Issued 5 April 2024.", 12),
        sales(tmp_path / "d.pdf", "Sales Report Q2 2024", "Issued 5 July 2024.", 14),
    )
    both = ask(library, FEE)
    assert {entry.document for entry in both.evidence} == {"a.pdf", "b.pdf"}
    assert (both.short, "a.pdf says" in both.text, "b.pdf says" in both.text) == (None, True, True)
    assert both.conflicts == ask(library, "What was the revenue?").conflicts == []
    for question, shows, never in (
        ("What is the hire fee for Tarn Bakery?", "300", "350"),
        ("What is Moss Florists' hire fee?", "350", "300"),
        ("What was the revenue in the first quarter?", "12 million", "14 million"),
        ("What was the revenue in Q2 2024?", "14 million", "12 million"),
    ):
        text = ask(library, question).text
        assert (shows in text, never in text) == (True, False), question


@pytest.mark.parametrize(
    "wording",
    [
        "<p>In section 1, replace “25 days” with “30 days”.</p>",
        "<p>The words “30 days” are substituted for “25 days”.</p>",
        "<p>Paid holiday is increased from 25 to 30 days a year.</p>",
        "<p>Section 1 is replaced by the following:</p><p>Every employee has 30 days off with pay.</p>",
    ],
)
def test_an_amendment_speaks_before_the_clause_that_it_amends(library, tmp_path, wording):
    amendment = page("First Amendment to the Leave Policy", "Effective 1 May 2024.") + wording
    library.add(
        leave(tmp_path / "policy.pdf", "Effective 1 May 2020.", 25),
        html_pdf(tmp_path / "amendment.pdf", f"{amendment}<p>Section 2 remains unchanged.</p>"),
    )
    answer = ask(library, HOLIDAY)
    assert comes_before(answer, "30 days", "25 days")
    assert answer.cited[0].document == "amendment.pdf"
    assert [conflict.document for conflict in answer.conflicts] == ["policy.pdf"]
    assert comes_before(ask(library, "What does section 1 say?"), "30 days", "25 days")
    assert ask(library, "When is a doctor's note needed?").conflicts == []
    assert "30" not in ask(library, "How many days of paid holiday did staff get in 2022?").text


def test_a_models_answer_from_an_amended_clause_is_never_shown(library, ollama, tmp_path):
    amendment = page("Amendment to the Leave Policy", "In section 1, for “25” substitute “30”.")
    library.add(leave(tmp_path / "policy.pdf", "Effective 1 May 2020.", 25), html_pdf(tmp_path / "more.pdf", amendment))
    ollama.reply, drafts = ["Staff get 25 days of paid holiday a year [1]. ", "That is all."], []
    assert comes_before(library.ask(HOLIDAY, on_draft=drafts.append), "30 days", "25 days")
    assert not any("25" in draft.text for draft in drafts)


FILLER = "The trial is run at clinics in three countries, and is overseen by an independent committee. " * 6


@pytest.mark.parametrize(
    ("first", "second", "other", "disagree"),
    [
        ("Synopsis", "Sample_size", "The trial will enrol 260 participants.", True),
        ("Synopsis", "Sample_size", "A total of 260 participants will be enrolled in the trial.", True),
        ("Synopsis", "Sample_size", "The trial will enrol 240 participants.", False),
        ("Synopsis", "Sample_size", "The trial will enrol 60 participants in Norway.", False),
        ("Synopsis", "Sample_size", "The pilot trial will enrol 20 participants.", False),
        ("Adults", "Children", "The trial will enrol 60 participants.", False),
    ],
)
def test_a_synopsis_and_its_body(library, tmp_path, first, second, other, disagree):
    sections = {first: "The trial will enrol 240 participants.", "Oversight": FILLER, second: other}
    library.add(html_pdf(tmp_path / "trial.pdf", page("Trial of Velotrin", "A plan.", **sections)))
    answer = ask(library, "How many participants will be enrolled?")
    assert bool(answer.conflicts) == disagree
    assert not disagree or ("240" in answer.text and "260" in answer.text and answer.confidence <= 0.74)


@pytest.mark.parametrize(
    ("titles", "texts", "question", "disagree"),
    [
        (
            ("Staff Handbook", "Welcome Notes"),
            ("Staff must give 30 days of notice to resign.", "Staff must give 60 days of notice to resign."),
            "How much notice must staff give?",
            True,
        ),
        (
            ("Building Rules", "Residents' FAQ"),
            ("Residents may keep bicycles in the hallway.", "Residents may not keep bicycles in the hallway."),
            "Can I keep a bicycle in the hallway?",
            True,
        ),
        (
            ("Kettle Manual", "Toaster Manual"),
            ("The warranty lasts for 2 years.", "The warranty lasts for 3 years."),
            "How long does the warranty last?",
            False,
        ),
    ],
)
def test_two_documents_disagree_only_about_one_thing(library, tmp_path, titles, texts, question, disagree):
    others = ("Deliveries are left with the porter at the front gate.", "Parking permits come from the town hall.")
    for title, text, other in zip(titles, texts, others, strict=True):
        library.add(html_pdf(tmp_path / f"{title}.pdf", f"<h1>{title}</h1><p>{text}</p><p>{other}</p>"))
    answer = ask(library, question)
    assert bool(answer.conflicts) == disagree
    assert not disagree or (all(answer.text.count(text) == 1 for text in texts) and answer.confidence <= 0.74)


def test_a_renamed_version_is_not_passed_over_in_silence(library, tmp_path):
    library.add(
        leave(tmp_path / "a.pdf", "Effective 1 May 2020.", 25),
        leave(tmp_path / "b.pdf", "Effective 1 May 2024.", 28, "Absence Policy"),
    )
    library.add(hire(tmp_path / "c.pdf"), hire(tmp_path / "d.pdf", hirer="Moss Florists", abroad="must stay local"))
    holiday, abroad = ask(library, HOLIDAY), ask(library, "May the van be taken abroad?")
    assert holiday.cited[0].document == "b.pdf" or holiday.confidence <= 0.74
    assert "This is from c.pdf. Similar documents differ here: d.pdf." in abroad.notes
    assert holiday.conflicts == abroad.conflicts == []


def test_a_question_that_names_a_site_gets_its_document(library, tmp_path):
    library.add(leave(tmp_path / "a.pdf", "Leeds depot", 25), leave(tmp_path / "b.pdf", "Bath office", 28))
    text = ask(library, "How many days of paid holiday do staff get in Leeds?").text
    assert ("25 days" in text, "28 days" in text) == (True, False)


def test_a_version_number_names_one_of_two_like_documents_but_a_word_of_both_does_not(library, tmp_path):
    library.add(
        leave(tmp_path / "a.pdf", "Version 1", 25, "Holiday Policy"),
        leave(tmp_path / "b.pdf", "Version 2", 28, "Absence Policy"),
    )
    assert {entry.document for entry in ask(library, HOLIDAY).evidence} == {"a.pdf", "b.pdf"}
    assert [entry.document for entry in ask(library, f"{HOLIDAY[:-1]} under version 2?").cited] == ["b.pdf"]
