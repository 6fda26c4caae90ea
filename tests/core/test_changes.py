"""What changed between two versions."""

import csv
import json

import pymupdf
import pytest
from click.testing import CliRunner

from pincite import Piece, UsageError
from pincite.cli.main import main
from pincite.documents import jobs
from pincite.documents.structure.model import Tree
from pincite.versions.differences import differences
from support.contracts import contract, contract_pdf, edited
from support.pdfs import drawn_pdf, html_pdf, table_page, text_pdf

OLD = "1. The rent is £1,200 a month.\n2. The Tenant may keep a cat.\n3. Keys are returned on the last day."
NEW = "1. The rent is £1,340 a month.\n2. The Tenant may not keep a cat.\n3. Keys are returned on the last day."


def changes(old, new):
    return differences(*(Tree.decoded(jobs.read(str(file)).tree) for file in (old, new))).changes


def redlines(old, new):
    return [change.written(Piece.in_brackets) for change in changes(old, new)]


@pytest.mark.parametrize(("seed", "paper"), [(3, "a5"), (4, "letter")])
def test_planted_edits_are_found_in_another_page_size_and_nothing_else(tmp_path, seed, paper):
    original = contract(seed, 48)
    revised, planted = edited(original, seed + 100)
    found = list(
        changes(
            contract_pdf(tmp_path / "old.pdf", original, "a4", "Supply Agreement, first issue"),
            contract_pdf(tmp_path / "new.pdf", revised, paper, "Supply Agreement, second issue"),
        )
    )
    hits = [c for c in found if any(c.kind == kind and text in (c.new or c.old).text for kind, text in planted)]
    assert hits == found
    assert 0.98 * len(planted) <= len(hits) <= len(planted)
    assert {change.kind for change in found} == {"added", "removed", "changed", "moved"}


def test_words_are_marked_and_figures_and_negations_stand_out(tmp_path):
    old = text_pdf(tmp_path / "old.pdf", f"{OLD}\n4. The door is painted green outside.")
    new = text_pdf(tmp_path / "new.pdf", f"{NEW}\n4. The door is painted blue outside.")
    assert redlines(old, new) == [
        "1. The rent is [-£1,200-] {+£1,340+} a month.",
        "2. The Tenant may {+not+} keep a cat.",
        "4. The door is painted [-green-] {+blue+} outside.",
    ]
    assert [change.is_weighty for change in changes(old, new)] == [True, True, False]


def test_a_reference_that_follows_the_renumbering_is_no_change(tmp_path):
    clauses = ["Rent is due on the first day.", "Late rent under clause {} costs 1 crown a day."]
    old = text_pdf(tmp_path / "old.pdf", f"1. {clauses[0]}\n2. {clauses[1].format(1)}")
    new = text_pdf(tmp_path / "new.pdf", f"1. The flat is let empty.\n2. {clauses[0]}\n3. {clauses[1].format(2)}")
    assert redlines(old, new) == ["{+1. The flat is let empty.+}"]


@pytest.mark.parametrize(
    ("was", "now"), [("Version 2", "Version 3"), ("2.5 mg is given daily.", "3.5 mg is given daily.")]
)
def test_a_figure_that_opens_a_block_is_not_taken_for_its_number(tmp_path, was, now):
    old, new = (
        html_pdf(tmp_path / f"{n}.pdf", f"<h1>Plan</h1><p>Read this first.</p><p>{text}</p>")
        for n, text in enumerate((was, now))
    )
    assert [(change.old.text, change.new.text) for change in changes(old, new)] == [(was, now)]


def test_a_cell_changes_and_a_tick_goes_to_another_column(tmp_path):
    head, same = ["Test", "Week 1", "Week 2"], ["Pulse", "X", "X"]
    old = drawn_pdf(tmp_path / "old.pdf", table_page([head, same, ["Blood", "5 ml", "5 ml"], ["Scan", "X", ""]]))
    new = drawn_pdf(tmp_path / "new.pdf", table_page([head, same, ["Blood", "5 ml", "8 ml"], ["Scan", "", "X"]]))
    assert redlines(old, new) == [
        "Test: Blood | Week 1: 5 ml | Week 2: [-5-] {+8+} ml",
        "Test: Scan | [-Week 1: X-] {+Week 2: X+}",
    ]


def test_the_command_prints_a_line_for_each_change(library, tmp_path):
    library.add(text_pdf(tmp_path / "old.pdf", OLD), text_pdf(tmp_path / "new.pdf", NEW))
    lines = CliRunner().invoke(main, ["diff", "old.pdf", "new.pdf", "--json"]).stdout.splitlines()
    assert len(lines) == 2
    assert json.loads(lines[0]) == {
        "kind": "changed",
        "heading": "",
        "old": "1. The rent is £1,200 a month.",
        "new": "1. The rent is £1,340 a month.",
        "old_page": 1,
        "new_page": 1,
    }
    assert "No wording differs" in CliRunner().invoke(main, ["diff", "old.pdf", "old.pdf"]).stdout
    assert CliRunner().invoke(main, ["diff", "old.pdf", "missing.pdf"]).exit_code == 2


def test_an_edited_file_is_compared_with_what_it_replaced_while_that_is_kept(library, tmp_path):
    library.add(text_pdf(tmp_path / "lease.pdf", OLD))
    library.add(text_pdf(tmp_path / "lease.pdf", NEW))
    assert library.versions.since_edit("lease.pdf").summary == "2 changed."
    assert "1,200" in library.ask("What changed in the lease?").text
    library.empty_removed()
    with pytest.raises(UsageError, match="No earlier version"):
        library.versions.since_edit("lease.pdf")


def test_exports_keep_the_documents_text_as_text(library, tmp_path):
    library.add(text_pdf(tmp_path / "old.pdf", OLD), text_pdf(tmp_path / "new.pdf", f"{NEW}\n=SUM(A1) <b>x</b>"))
    redline = library.versions.changes("old.pdf", "new.pdf")
    for ending in ("md", "csv", "pdf"):
        library.export.changes(redline, tmp_path / f"changes.{ending}")
    markdown = (tmp_path / "changes.md").read_text("utf-8")
    assert "<del>**£1,200**</del> <ins>**£1,340**</ins>" in markdown
    assert "<b>" not in markdown
    assert list(csv.reader((tmp_path / "changes.csv").read_text("utf-8-sig").splitlines()))[-1][3].startswith("'=SUM")
    with pymupdf.open(tmp_path / "changes.pdf") as pdf:
        assert all(text in pdf[0].get_text() for text in ("£1,200 £1,340", "<b>x</b>"))
    with pytest.raises(UsageError, match="one of your documents"):
        library.export.changes(redline, tmp_path / "old.pdf")
