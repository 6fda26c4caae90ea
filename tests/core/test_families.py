"""Which documents are versions of one another, and in which order."""

import json
import random

import pytest
from click.testing import CliRunner

from pincite import Library
from pincite.cli.main import main
from pincite.documents import jobs
from pincite.documents.edition.model import Edition
from pincite.documents.edition.sketch import sketch_of
from pincite.store.store import Store
from pincite.versions.grouping import group, neighbours
from pincite.versions.versions import Versions
from support.pdfs import html_pdf
from support.versions import hire, leave, page, sales


def families(*files):
    """Stored as they are read, without vectors."""
    store = Store(files[0].parent / "store")
    for file, entry in zip(files, store.catalog.enqueue(files, None), strict=True):
        content_id = store.add_content(file.name, jobs.read(str(file)))
        with store.sqlite.transaction() as db:
            db.execute("UPDATE entries SET content_id = ?, waiting = 0 WHERE id = ?", [content_id, entry])
    found = standings(Versions(store))
    store.sqlite.close()
    return found


def standings(versions):
    return [{v.document.path.stem: family.standing(v) for v in family.versions} for family in versions.families()]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Effective 1 June 2021.", "Effective from March 3, 2024."),
        ("Version 1.9", "Version 1.10"),
        ("Second edition", "Third edition"),
        ("Revision B. Approved by Ann Oakes.", "Revision C. Approved by Tom Pike."),
        ("Issued 2022-04-01. Next review due 1 April 2030.", "Last updated: October 2023"),
        ("In force from 1 May 2020.", "This policy supersedes the policy of 1 May 2020."),
        ("Internal. Last reviewed: March 2022", "Confidential</p><p>Adopted 9 May 2024"),
        ("Version 1, approved by Ann Oakes", "Version 2, approved by Tom Pike"),
        ("For all staff.", "For all staff. It replaces the earlier policy."),
    ],
)
def test_the_order_is_what_they_state_and_not_their_names(tmp_path, older, newer):
    found = families(leave(tmp_path / "old.pdf", newer, 28), leave(tmp_path / "new.pdf", older, 25))
    assert found == [{"new": "superseded", "old": "current"}]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("For all staff.", "For all staff."),
        ("Version 2, effective 1 May 2024.", "Version 3, effective 1 May 2022."),
        ("Effective 03/04/2024.", "Effective 04/03/2024."),
        ("Version 2", "Version 3, draft"),
        ("For all staff.", "For all staff. The firm replaces lost badges."),
    ],
)
def test_an_order_that_is_not_stated_plainly_is_unclear(tmp_path, one, other):
    found = families(leave(tmp_path / "a.pdf", one, 25), leave(tmp_path / "b.pdf", other, 28))
    assert found == [{"a": "order unclear", "b": "order unclear"}]


@pytest.mark.parametrize("title", ["Leave Policy ({1})", "Leave Charter Version {0}, {1}"])
def test_a_month_in_the_title_of_rules_tells_their_version(tmp_path, title):
    months = enumerate(["March 2022", "June 2024"], 1)
    files = [leave(tmp_path / f"{n}.pdf", "For all staff.", 24 + n, title.format(n, month)) for n, month in months]
    assert families(*files) == [{"1": "superseded", "2": "current"}]


def test_a_span_of_years_in_the_title_tells_the_version(tmp_path):
    years = enumerate(["2023/24", "2024-2025"], 1)
    files = [leave(tmp_path / f"{n}.pdf", "For all staff.", 24 + n, f"Leave Policy {span}") for n, span in years]
    assert families(*files) == [{"1": "superseded", "2": "current"}]


def test_a_notice_of_change_is_an_amendment(tmp_path):
    notice = page("Notice of change to your Van Hire Agreement", "The hire fee rises from 300 to 330 euros a month.")
    assert families(hire(tmp_path / "a.pdf"), html_pdf(tmp_path / "b.pdf", notice)) == [
        {"a": "current", "b": "amendment"}
    ]


def test_a_renewal_is_known_however_its_opening_lines_are_broken(tmp_path):
    lines = "Dated 5 May {}.", "Tenant: Ivo Marr", "Home: Wren Court"
    run_on, apart = (
        " ".join(lines).format(2023),
        "</p><ul><li>".join(lines).format(2025).replace("Home", "</li><li>Home"),
    )
    found = families(leave(tmp_path / "a.pdf", run_on, 25, "Lease"), leave(tmp_path / "b.pdf", apart, 28, "Lease"))
    assert found == [{"a": "superseded", "b": "current"}]


def test_copies_of_a_template_for_other_parties_are_not_versions(tmp_path):
    assert families(
        hire(tmp_path / "tarn.pdf"),
        hire(tmp_path / "moss.pdf", "Dated 9 July 2024. It replaces all earlier agreements.", "Moss Florists", 350),
        hire(tmp_path / "tarn2.pdf", "Renewed on 5 May 2025.", fee=320),
    ) == [{"tarn": "superseded", "tarn2": "current"}]


def test_a_party_written_out_in_full_is_the_same_party(tmp_path):
    old = hire(tmp_path / "a.pdf", hirer="Tarn Ltd of Mill St")
    new = hire(tmp_path / "b.pdf", "Renewed on 5 May 2025.", "Tarn Limited of Mill Street", 320)
    assert families(old, new) == [{"a": "superseded", "b": "current"}]


def test_a_party_that_is_only_named_in_passing_keeps_two_agreements_apart(tmp_path):
    def tenancy(name, opening):
        terms = {"Rent": "The rent is paid monthly by bank transfer.", "Garden": "The lawn is mown in summer."}
        return html_pdf(tmp_path / f"{name}.pdf", page("Tenancy", f"{opening} We let the flat to {name}.", **terms))

    later = "Version 2, dated 9 June 2025. It replaces any earlier agreement."
    assert families(tenancy("Ivan", "Version 1, dated 2 May 2023."), tenancy("Mei", later)) == []


def test_a_protocol_keeps_its_family_when_its_sponsor_changes(tmp_path):
    covers = [f"Protocol number: VX-204.</p><p>Version {n}</p><p>{name} Ltd" for n, name in ((1, "Arlo"), (2, "Bexa"))]
    files = [leave(tmp_path / f"{n}.pdf", cover, 25, "Study Protocol") for n, cover in enumerate(covers, 1)]
    assert families(*files) == [{"1": "superseded", "2": "current"}]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Sales Report Q1 2024", "Issued 5 April 2024."), ("Sales Report Q2 2024", "Issued 5 July 2024.")),
        (("Trading Update", "For the first quarter of 2024."), ("Trading Update", "For the second quarter of 2024.")),
        (("Annual Report 2023", "Version 1"), ("Annual Report 2024", "Version 2")),
        (("Minutes of the Board", "Dated 4 March 2024."), ("Minutes of the Board", "Dated 8 April 2024.")),
        (("Northern Shops", "Published 4 March 2024."), ("Northern Shops", "Published 8 April 2024.")),
        (("Sales Policy, France", "Effective 1 May 2023."), ("Sales Policy, Spain", "Effective 1 May 2024.")),
        (
            ("Fire Procedure", "Leeds depot</p><p>Issued 3 May 2023"),
            ("Fire Procedure", "Bath office</p><p>Issued 2024"),
        ),
        (("Fire Procedure", "Leeds depot, version 1"), ("Fire Procedure", "Bath office, version 2")),
        (("Trading", "For the three months to 31 March 2025"), ("Trading", "For the three months to 30 June 2025")),
        (("Manual</h1><h2>K200", "Revised May 2022."), ("Manual</h1><h2>K35", "Revised 2024.")),
        (("Rules for Flat 3", "Effective 1 May 2023."), ("Rules for Flat 4", "Effective 1 May 2024.")),
    ],
)
def test_other_periods_and_places_are_not_versions(tmp_path, one, other):
    assert families(sales(tmp_path / "a.pdf", *one, 12), sales(tmp_path / "b.pdf", *other, 14)) == []


def test_an_amendment_joins_only_the_document_that_it_names(tmp_path):
    def amendment(name, opening):
        return html_pdf(
            tmp_path / name, page("Addendum to the Van Hire Agreement", opening) + "<p>Clause 3 is deleted.</p>"
        )

    assert families(
        hire(tmp_path / "tarn.pdf"),
        hire(tmp_path / "moss.pdf", hirer="Moss Florists"),
        amendment("named.pdf", "Made on 2 June 2024 between Fennick Motors and Moss Florists."),
        amendment("unnamed.pdf", "Made on 3 June 2024."),
    ) == [{"moss": "current", "named": "amendment"}]


def test_what_the_user_arranges_lasts_through_a_restart_an_edit_and_a_new_version(library, tmp_path):
    library.add(leave(tmp_path / "a.pdf", "Version 1", 25), leave(tmp_path / "b.pdf", "Version 2", 26))
    assert CliRunner().invoke(main, ["versions", "--arrange", "b.pdf", "a.pdf"]).exit_code == 0
    library.add(leave(tmp_path / "a.pdf", "Version 1", 27))
    with Library() as again:
        assert standings(again.versions) == [{"b": "superseded", "a": "current"}]
    library.add(leave(tmp_path / "c.pdf", "Version 3", 28))
    assert standings(library.versions) == [{"b": "superseded", "a": "superseded", "c": "current"}]
    listed = json.loads(CliRunner().invoke(main, ["versions", "--split", "c.pdf", "--json"]).stdout)
    assert [version["document"] for version in listed["versions"]] == ["b.pdf", "a.pdf"]
    library.remove("a.pdf")
    assert library.versions.families() == []


def test_two_thousand_documents_are_not_compared_pair_by_pair():
    rng = random.Random(1)
    words = [f"w{n}" for n in range(5000)]
    template, editions = rng.choices(words, k=200), {}
    for n in range(1000):
        text = template if n % 2 else rng.choices(words, k=200)
        title, party = frozenset(["lease" if n % 2 else f"t{n}"]), frozenset([f"p{n}"])
        for number in (1, 2):
            sketch = sketch_of([*text, *rng.choices(words, k=20)])
            editions[2 * n + number] = Edition(
                sketch, title, parties=party, names=party, numbers={"version": str(number)}
            )
    assert len(neighbours(editions)) < 15 * len(editions)
    assert sorted(map(sorted, group(editions, {}).families)) == [[2 * n + 1, 2 * n + 2] for n in range(1000)]
