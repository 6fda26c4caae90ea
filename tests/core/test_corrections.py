import csv
import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from pincite import Library, UsageError
from pincite.cli.main import main
from pincite.documents import jobs
from support.pdfs import text_pdf
from support.versions import hire

ADULT = "Adults take 20 mg of velmorin once a day. That is the adult dose."
ELDERLY = "Adults over 80 take a dose of 10 mg of velmorin once a day."
CHILD = "Children take 5 mg of velmorin once a day. That is the dose for a child."
OBSCURE = "Cool and dry suits the zorblax carton best."
QUESTION = "What is the adult dose of velmorin?"


@pytest.fixture(scope="module")
def indexed(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaflet")
    with Library(folder / "home") as library:
        library.add(text_pdf(folder / "leaflet.pdf", ADULT, ELDERLY, CHILD, OBSCURE))
        library.save_settings(replace(library.settings, use_model=False))
    return folder / "home"


@pytest.fixture
def library(indexed, tmp_path):
    with Library(shutil.copytree(indexed, tmp_path / "home")) as opened:
        yield opened


def choose(library, question, page):
    answer = library.ask(question)
    library.corrections.mark(answer, library.ask(f"page {page}").evidence[0])
    return answer


def test_the_chosen_passage_goes_first_with_its_label_and_no_band(library):
    choose(library, QUESTION, 4)
    answer = library.ask("what is the adult dose of Velmorin")
    assert (answer.evidence[0].page, answer.evidence[0].chosen_for) == (4, QUESTION)
    assert f"Your choice, for “{QUESTION}”:\n“{OBSCURE}” [1]\nThe search also found:" in answer.text
    assert "20 mg" in answer.text
    assert answer.band is None


def test_a_choice_that_the_search_agrees_with_keeps_its_confidence(library):
    before = choose(library, "What is the dose for a child?", 3)
    after = library.ask(before.question)
    assert after.confidence == before.confidence
    assert after.text.count("Children take 5 mg") == 1


def test_a_refused_question_gets_the_chosen_passage_but_only_in_the_same_words(library):
    assert choose(library, "Where do I keep it?", 4).refused
    assert [entry.text for entry in library.ask("Where do I keep it?").cited] == [OBSCURE]
    assert library.ask("Where should I keep it?").refused


def test_other_words_get_the_choice_and_another_question_does_not(library):
    before = library.ask("How much velmorin should an adult take?")
    choose(library, QUESTION, 1)
    reworded = library.ask(before.question)
    assert (reworded.evidence[0].page, reworded.evidence[0].chosen_for) == (1, QUESTION)
    assert reworded.confidence in (before.confidence, None)
    settings = replace(library.settings, threshold=0.0)
    child = library.ask("What is the child's dose of velmorin?", settings=settings)
    assert 1 in [entry.page for entry in child.evidence]
    assert child.cited[0].page == 3
    assert "Your choice" not in child.text


def test_the_choice_stands_before_a_models_answer(indexed, tmp_path, ollama):
    ollama.reply = ["Adults take 20 mg of velmorin once a day [1]."]
    with Library(shutil.copytree(indexed, tmp_path / "home")) as library:
        choose(library, QUESTION, 4)
        answer = library.ask(QUESTION, settings=replace(library.settings, use_model=True))
    assert answer.kind == "model"
    assert answer.text.endswith(
        f"“{OBSCURE}” [1]\nThe search also found:\nAdults take 20 mg of velmorin once a day. [2]"
    )
    assert answer.as_json()["evidence"][0]["page"] == 4


def test_a_choice_for_a_follow_up_belongs_to_the_question_in_full(library):
    follow_up = library.ask("And for children?", conversation=library.ask(QUESTION).conversation)
    library.corrections.mark(follow_up, library.ask("page 4").evidence[0])
    assert "Your choice" not in library.ask("And for children?").text
    assert "Your choice" in library.ask("And for children?", conversation=library.ask(QUESTION).conversation).text


def test_a_passage_marked_wrong_is_left_out_until_the_dislike_is_withdrawn(library):
    first = library.ask(QUESTION)
    (n,) = [entry.n for entry in first.evidence if entry.page == 1]
    library.feedback.rate(first.id, "dislike", wrong=[n])
    assert library.feedback.reactions(first.conversation)[first.id].wrong == (n,)
    second = library.ask(QUESTION)
    assert 1 not in [entry.page for entry in (*second.evidence, *second.nearest)]
    assert (second.confidence or 0) <= first.confidence
    assert second.own_notes == (
        "Left out, since you marked it as wrong for this question: a passage of leaflet.pdf, page 1.",
    )
    assert 1 in [entry.page for entry in library.ask("How much velmorin should an adult take?").cited]
    library.feedback.rate(first.id, None)
    assert library.ask(QUESTION).text == first.text


def test_a_choice_survives_a_new_reading_a_deleted_conversation_and_a_backup(library, tmp_path):
    library.history.delete(choose(library, QUESTION, 4).conversation)
    (document,) = library.documents()
    retypeset = text_pdf(tmp_path / "again.pdf", "A cover.", ADULT, ELDERLY, CHILD, OBSCURE)
    library._store.revise_content(document.content_id, jobs.read(str(retypeset)))
    library.back_up(tmp_path / "backup.zip")
    Library.restore(tmp_path / "backup.zip", tmp_path / "restored")
    with Library(tmp_path / "restored") as restored:
        chosen = restored.ask(QUESTION).evidence[0]
    assert (chosen.text, chosen.page, chosen.marks[0].page) == (OBSCURE, 5, 5)


def test_a_choice_lapses_with_its_version_and_is_erased_with_its_document(library, tmp_path):
    library.remove("leaflet.pdf")
    library.add(text_pdf(tmp_path / "leaflet.pdf", ADULT, OBSCURE))
    answer = choose(library, QUESTION, 2)
    library.add(text_pdf(tmp_path / "leaflet.pdf", ADULT, OBSCURE, CHILD))
    assert "Your choice" not in library.ask(QUESTION).text
    assert [(one.passage.document, one.lapsed) for one in library.corrections.all()] == [("leaflet.pdf", True)]
    with pytest.raises(UsageError, match="changed or removed"):
        library.corrections.mark(answer, answer.evidence[0])
    library.remove("leaflet.pdf", with_answers=True)
    assert library.corrections.all() == []
    assert not any(b"zorblax" in file.read_bytes() for file in library.home.glob("library.db*"))


def test_a_choice_gives_way_to_a_later_version_beside_it(library, tmp_path):
    library.add(hire(tmp_path / "old.pdf"))
    answer = library.ask("What is the hire fee?")
    library.corrections.mark(answer, answer.cited[0])
    library.add(hire(tmp_path / "new.pdf", "Renewed on 5 May 2025.", fee=320))
    both = library.ask(answer.question)
    assert both.cited[0].document == "new.pdf"
    assert "set aside" in both.own_notes[0]
    assert library.ask(answer.question, documents=["old.pdf"]).evidence[0].chosen_for


def test_the_command_lists_exports_and_undoes(library, tmp_path):
    choose(library, "=" + QUESTION, 3)
    choose(library, "=" + QUESTION, 2)  # in place of the first

    def run(*arguments):
        return CliRunner().invoke(main, ["corrections", *map(str, arguments)])

    listed = json.loads(run("--json").stdout)
    assert (listed["verdict"], listed["document"], listed["page"], listed["text"]) == (
        "right",
        "leaflet.pdf",
        2,
        ELDERLY,
    )
    run("--export", tmp_path / "made.csv")
    (row,) = csv.DictReader((tmp_path / "made.csv").read_text("utf-8-sig").splitlines())
    assert (row["question"], row["text"]) == ("'=" + QUESTION, ELDERLY)
    assert run("--undo", listed["id"]).stdout == ""
    assert run("--undo", listed["id"]).exit_code == 2
