import csv
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date

import openpyxl
import pymupdf
import pytest
from click.testing import CliRunner

from pincite import Library, Question, Settings, UsageError
from pincite.cli.main import main
from pincite.store import schema
from pincite_resources import SAMPLE
from support.pdfs import text_pdf

RENT, NOTICE = "How much is the monthly rent?", "How long is the notice period?"


def lease(folder, name, rent):
    return text_pdf(folder / name, f"The monthly rent is {rent} euros. The notice period is three months.")


@pytest.fixture
def leases(library, tmp_path):
    library.save_settings(Settings(use_model=False))
    library.add(lease(tmp_path, "alder.pdf", 731), lease(tmp_path, "birch.pdf", 842))
    return library


@pytest.fixture
def grid(leases):
    return leases.compare([RENT, NOTICE])[0].conversation


def cells(library, grid):
    return list(library.grids.get(grid).cells())


def pdf_text(file):
    with pymupdf.open(file) as pack:
        return " ".join(" ".join(page.get_text(flags=0).split()) for page in pack)


def test_a_grid_is_filled_a_question_at_a_time_and_goes_on_after_a_stop(leases):
    stop = threading.Event()
    (first,) = leases.compare(
        [RENT, NOTICE, "What is the boiling point of xenon?"], on_answer=lambda _: stop.set(), stop=stop
    )
    assert [cell.is_due for cell in cells(leases, first.conversation)] == [False] + [True] * 5
    rest = leases.fill(first.conversation)
    assert [(one.question, one.document) for one in rest[:2]] == [(RENT, "birch.pdf"), (NOTICE, "alder.pdf")]
    alder, birch, *_, xenon = cells(leases, first.conversation)
    assert ("731" in alder.text, "842" in birch.text, alder.pages, bool(alder.band)) == (True, True, (1,), True)
    assert (xenon.text, xenon.band, xenon.pages) == ("Not found", None, ())
    assert leases.fill(first.conversation) == []


def test_an_added_document_fills_only_its_row_and_a_checklist_asks_the_next(leases, grid, tmp_path):
    leases.add(lease(tmp_path, "cedar.pdf", 953))
    leases.grids.add(grid, [Question(RENT)], ["cedar.pdf", "alder.pdf"])
    assert [one.document for one in leases.fill(grid)] == ["cedar.pdf"] * 2
    leases.checklists.save("Leases", [column.question for column in leases.grids.get(grid).columns])
    with pytest.raises(UsageError, match="already"):
        leases.checklists.save("leases", [Question(RENT)])
    assert [one.question for one in leases.compare(leases.checklists.get("Leases"), documents=["cedar.pdf"])] == [
        RENT,
        NOTICE,
    ]


def test_reviews_survive_a_refill_and_say_when_their_document_is_replaced(leases, grid, tmp_path):
    rent, _, notice, _ = cells(leases, grid)
    leases.grids.verify(rent.answer.id)
    leases.grids.correct(notice.answer.id, "Six months")
    assert [one.document for one in leases.fill(grid, again=cells(leases, grid))] == ["birch.pdf"] * 2
    assert [cell.status for cell in cells(leases, grid)] == ["Verified", "", "Corrected", ""]

    leases.add(lease(tmp_path, "alder.pdf", 999), lease(tmp_path, "birch.pdf", 555))
    assert cells(leases, grid)[1].status == "From an earlier version"
    leases.fill(grid)
    rent, other, notice, _ = cells(leases, grid)
    assert (rent.status, "731" in rent.text, "999" in rent.latest.text) == (
        "Verified on an earlier version",
        True,
        True,
    )
    assert (notice.status, notice.text, notice.band) == ("Corrected on an earlier version", "Six months", None)
    assert (other.status, "555" in other.text) == ("", True)
    leases.export.conversation(grid, tmp_path / "grid.csv")
    assert "Verified on an earlier version" in (tmp_path / "grid.csv").read_text("utf-8")
    leases.grids.verify(rent.latest.id)
    assert (cells(leases, grid)[0].status, "999" in cells(leases, grid)[0].text) == ("Verified", True)


def test_a_column_that_is_removed_during_a_fill_is_not_asked(leases):
    grid = leases.grids.create([Question(RENT), Question(NOTICE)], ["alder.pdf"])
    second = leases.grids.get(grid).columns[1].id
    assert len(leases.fill(grid, on_answer=lambda _: leases.grids.remove(columns=[second]))) == 1


def test_a_title_of_a_key_section_is_taken_for_that_section(sample):
    (answer,) = sample.compare([sample.question("sample size")])
    assert sample.grids.get(answer.conversation).columns[0].question == Question("Sample size", is_section=True)
    assert "240 participants" in answer.text


def test_exports_have_pages_and_corrections_and_text_stays_text(leases, grid, tmp_path):
    leases.grids.correct(cells(leases, grid)[0].answer.id, "=1+1 <b>\x07")
    leases.grids.add(grid, [Question("=Is it 💊 or 🧪?")])
    for ending in ("xlsx", "csv", "pdf"):
        leases.export.conversation(grid, tmp_path / f"grid.{ending}")
    book = openpyxl.load_workbook(tmp_path / "grid.xlsx")
    assert [cell.value for cell in book["Grid"][2]][:4] == ["alder.pdf", "=1+1 <b> ", "page 1", "Corrected"]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    with (tmp_path / "grid.csv").open(encoding="utf-8-sig", newline="") as stream:
        first = next(csv.DictReader(stream))
    assert (first["answer"][:5], first["band"], first["pages"], first["review"][:9]) == (
        "'=1+1",
        "",
        "page 1",
        "Corrected",
    )
    text = pdf_text(tmp_path / "grid.pdf")
    assert [part for part in ("Corrected to: =1+1 <b>", "💊", "[test tube]", "Not asked yet") if part not in text] == []


def test_a_kept_list_is_one_pack_in_its_order_and_outlives_the_conversation(leases, tmp_path):
    answer, kept = leases.ask(RENT, documents=["alder.pdf"]), leases.kept.create("For Monday")
    first = leases.kept.keep_answer(kept, answer.id, "Ask the agent")
    assert leases.kept.keep_answer(kept, answer.id) == first
    second = leases.kept.keep_passage(kept, leases.ask(NOTICE, documents=["birch.pdf"]).cited[0])
    leases.kept.order([second, first])
    leases.feedback.rate(answer.id, "dislike", "Wrong", "It is 750 since May")
    leases.history.delete(answer.conversation)
    assert [item.objection for item in leases.kept.get(kept).items] == ["", "It is 750 since May"]

    leases.export.kept(kept, tmp_path / "pack.pdf")
    text, today = pdf_text(tmp_path / "pack.pdf"), date.today()
    in_order = [
        "For Monday",
        f"{today:%B %Y}",
        "From birch.pdf, page 1",
        RENT,
        "Correction: It is 750",
        "Ask the agent",
    ]
    in_order += ["[1] alder.pdf, page 1", "Version: ", f"Added: {today}", answer.cited[0].content, "Page 1 of 1"]
    assert sorted(in_order, key=text.index) == in_order
    leases.add(lease(tmp_path, "alder.pdf", 999))
    assert ["replaced" in item.warning for item in leases.kept.get(kept).items] == [False, True]


def test_all_of_it_is_in_a_backup(leases, grid, tmp_path):
    answer = cells(leases, grid)[0].answer
    leases.grids.correct(answer.id, "750")
    leases.checklists.save("Leases", [Question(RENT)])
    leases.kept.keep_answer(kept := leases.kept.create(), answer.id, "Ask the agent")
    leases.back_up(tmp_path / "backup.zip")
    Library.restore(tmp_path / "backup.zip", tmp_path / "other")
    with Library(tmp_path / "other") as restored:
        assert [cell.text for cell in cells(restored, grid)] == [cell.text for cell in cells(leases, grid)]
        assert restored.kept.get(kept) == leases.kept.get(kept)
        assert restored.checklists.get("Leases") == [Question(RENT)]


def test_erasing_a_document_with_its_answers_leaves_neither_its_text_nor_its_name(leases, grid):
    alder, birch, *_ = cells(leases, grid)
    leases.grids.correct(alder.answer.id, "731 euros and heating")
    leases.grids.correct(birch.answer.id, "More than in alder.pdf")
    leases.grids.add(grid, [Question("Is it dearer than alder.pdf?")])
    leases.history.rename(grid, "About alder.pdf")
    leases.checklists.save("Like alder.pdf", [Question("Is it like alder.pdf?")])
    kept = leases.kept.create("On alder.pdf")
    leases.kept.keep_answer(kept, alder.answer.id)
    leases.kept.keep_passage(kept, alder.answer.cited[0])
    leases.kept.keep_answer(kept, birch.answer.id, "See alder.pdf")
    leases.remove("alder.pdf", with_answers=True)

    assert [row.name for row in leases.grids.get(grid).rows] == ["birch.pdf"]
    assert [(item.note, item.review.correction) for item in leases.kept.get(kept).items] == [
        ("See [erased]", "More than in [erased]")
    ]
    stored = b"".join(file.read_bytes() for file in leases.home.rglob("*") if file.is_file())
    assert (b"alder" in stored, b"731 euros" in stored) == (False, False)


def test_a_row_outlives_a_document_that_is_removed_without_its_answers(leases, grid):
    leases.remove("alder.pdf")
    cell = cells(leases, grid)[0]
    assert (cell.row.name, cell.row.document, "731" in cell.text, cell.is_due) == ("alder.pdf", None, True, False)


def test_a_comparison_from_before_there_were_grids_opens_as_one(sample, tmp_path):
    asked = sample.compare("What is the starting dose?", settings=Settings(use_model=False))
    section = sample.compare("Sample size", as_section=True)
    sample.close()
    home = shutil.copytree(sample.home, tmp_path / "earlier")
    with closing(sqlite3.connect(home / "library.db")) as db:
        tables = "grid_cells grid_rows grid_columns reviews checklist_questions checklists kept_items kept_lists"
        db.executescript(
            "DROP TRIGGER keep_last_word; ALTER TABLE contents DROP added_at;"
            + "".join(f"DROP TABLE {table};" for table in tables.split())
            + f"DELETE FROM _sqlite_migrations WHERE name = '{schema.m006_grids_and_kept_lists.__name__}'"
        )
    with Library(home) as library:
        for (answer,), is_section in ((asked, False), (section, True)):
            (cell,) = cells(library, answer.conversation)
            assert (cell.answer, cell.row.document.name, cell.status, cell.is_due) == (answer, SAMPLE.name, "", False)
            assert cell.column.question == Question(answer.question, is_section)


def test_long_words_and_many_rows_stay_on_the_pages_of_a_pack(library, tmp_path):
    library.add(*(lease(tmp_path, f"{'lease' * 12}{number}.pdf", 700 + number) for number in range(4)))
    answers = library.compare([RENT, NOTICE, "Is a dog allowed?", "x" * 300], settings=Settings(use_model=False))
    for answer in answers[:4]:
        library.grids.correct(answer.id, "A long correction. " * 400 + "END")
    library.export.conversation(answers[0].conversation, tmp_path / "grid.pdf")
    with pymupdf.open(tmp_path / "grid.pdf") as pack:
        turned = [page for page in pack if page.rect.width > page.rect.height]
        assert all(word[2] < page.rect.width - 50 for page in turned for word in page.get_text("words"))
        assert all("Document" in page.get_text() for page in turned)
    assert pdf_text(tmp_path / "grid.pdf").count("END") == 4


def test_the_command_line_fills_reviews_keeps_and_goes_on(leases, tmp_path):
    def run(*arguments, code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == code
        return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.output

    first, second = run("compare", RENT, NOTICE, "--document", "alder.pdf", "--json")
    grid = first["conversation"]
    assert [one["document"] for one in run("compare", "--grid", grid, "--document", "birch.pdf", "--json")] == [
        "birch.pdf"
    ] * 2
    shown = run("grid", grid, "--verify", first["id"], "--correct", second["id"], "Six months", "--json")
    assert [(one["status"], one["pages"]) for one in shown[::2]] == [("Verified", [1]), ("Corrected", [1])]
    assert run("checklists", "--save", "Leases", grid, "--json") == [{"name": "Leases", "questions": [RENT, NOTICE]}]
    assert f"== {NOTICE} | birch.pdf" in run("compare", "--checklist", "Leases", "--document", "birch.pdf")
    run("keep", second["id"], "--note", "Ask the agent")
    (kept,) = run("kept", "--json")
    run("export", tmp_path / "pack.md", "--kept", kept["id"])
    assert "Corrected to: Six months\n\nNote: Ask the agent" in (tmp_path / "pack.md").read_text("utf-8")
    for wrong in (["compare"], ["compare", RENT, " "], ["grid", 99], ["grid", grid, "--verify", 99], ["keep", 99]):
        run(*wrong, code=2)


def test_a_pack_names_the_version_that_its_source_states(library, tmp_path):
    file = tmp_path / "terms.md"
    file.write_text("# Lease terms\n\nVersion 2, 1 March 2024\n\nThe monthly rent is 731 euros.\n")
    library.add(file)
    (answer,) = library.compare(RENT, settings=Settings(use_model=False))
    library.export.conversation(answer.conversation, tmp_path / "pack.pdf")
    assert "terms.md Version: version 2 of 1 March 2024" in pdf_text(tmp_path / "pack.pdf")
