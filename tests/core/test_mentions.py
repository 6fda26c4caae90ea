import json
import shutil

import pytest
from click.testing import CliRunner

from pincite import Library, UsageError
from pincite.cli.main import main
from pincite.documents.page.boxes import holds
from pincite.text.phrases import Phrase
from support.pdfs import html_pdf, lines_pdf
from support.scans import scanned

LABEL = """<h1>Warnings</h1><p>Use less in Hepatic Impairment. Stop in severe hepatic impairment.</p>
<h2>Doses</h2><table><tr><th>Patient group</th><th>Daily dose</th></tr>
<tr><td>Adults</td><td>20 mg</td></tr><tr><td>Children</td><td>2.5 mg</td></tr></table>
<h1>Storage</h1><p>Keep it cold. To be or not to be shaken is up to you.</p>"""


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("hepatic impairment", "HEPATIC\nimpairment; hepatic impairments", ["HEPATIC\nimpairment"]),
        ("rent", "current rent, rental", ["rent"]),
        ("follow-up", "followup, follow up, follow‐up", ["followup", "follow up", "follow‐up"]),
        ("the rapist", "therapist", []),
        ("5 mg", "2.5 mg, 15 mg, 5mg, 5 mg", ["5mg", "5 mg"]),
        ("1-5", "15 or 1–5", ["1–5"]),
        ("section 4", "section 4.2, section 41 and section 4.", ["section 4"]),
        ("“tenant's ofﬁce”", "the tenant’s office", ["tenant’s office"]),
        ("a.* (b", "ab (b a.* (b", ["a.* (b"]),
        ("休暇", "年次休\n暇は", ["休\n暇"]),
    ],
)
def test_a_phrase_is_whole_words_however_they_are_set(phrase, text, found):
    assert [text[start:end] for start, end in Phrase(phrase).spans_in(text)] == found


@pytest.fixture(scope="module")
def indexed(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    (folder / "label.html").write_text(LABEL)
    pages = [
        "Patients with mild hepatic impair-\nment were studied.",
        "Impairment was rare.",
        "None had hepatic\nimpairment.",
    ]
    with Library(folder / "home") as library:
        library.add(folder / "label.html", lines_pdf(folder / "study.pdf", *(page.split("\n") for page in pages)))
    return folder / "home"


@pytest.fixture
def library(indexed, tmp_path):
    with Library(shutil.copytree(indexed, tmp_path / "home")) as opened:
        yield opened


def pages_of(library, phrase):
    return {own.document.name: [one.passage.page for one in own.found] for own in library.search(phrase)}


def test_every_mention_is_found_across_line_ends_with_its_own_words_marked(library):
    assert pages_of(library, "hepatic impairment") == {"label.html": [1, 1], "study.pdf": [1, 3]}
    (own,) = library.search("hepatic impairment", documents=["study.pdf"])
    first = own.found[0].passage
    boxes = library.pages.highlights(first.content, first.marks)[1]
    marked = [word.text for word in library.pages.words(first.content, 1) if any(holds(box, word.box) for box in boxes)]
    assert marked == ["hepatic", "impair-", "ment"]


def test_small_words_are_found_and_a_columns_header_counts_once(library):
    assert pages_of(library, "to be or not to be") == {"label.html": [1]}
    assert pages_of(library, "daily dose") == {"label.html": [1]}
    assert pages_of(library, "impairment hepatic") == {}


def test_a_running_header_is_found_although_no_passage_has_it(library, tmp_path):
    bodies = [
        f"<p>Strictly Embargoed</p><br><br><br><p>The {word} is here.</p>"
        for word in ("oak", "elm", "ash", "fir", "yew", "box")
    ]
    library.add(html_pdf(tmp_path / "headed.pdf", *bodies))
    assert "furniture" in [block.kind for block in library.text("headed.pdf")]
    assert pages_of(library, "strictly embargoed") == {"headed.pdf": [1, 2, 3, 4, 5, 6]}


def test_a_scan_is_searched_as_it_was_recognised(library, tmp_path):
    typed = lines_pdf(
        tmp_path / "typed.pdf", ["Descale the kettle every month with citric", "acid, and rinse it twice."]
    )
    library.add(scanned(typed, tmp_path / "scan.pdf"))
    assert pages_of(library, "citric acid") == {"scan.pdf": [1]}


@pytest.mark.parametrize("phrase", ["", "  ", "x" * 1001])
def test_no_phrase_and_too_long_a_one_are_refused(library, phrase):
    with pytest.raises(UsageError):
        library.search(phrase)


def test_the_command_gives_a_line_for_each_mention(library):
    result = CliRunner().invoke(main, ["search", "hepatic impairment", "--document", "label.html", "--json"])
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["document"], line["page"], line["text"]) for line in lines] == [
        ("label.html", 1, "Use less in Hepatic Impairment."),
        ("label.html", 1, "Stop in severe hepatic impairment."),
    ]


def test_asking_where_it_says_so_counts_them(library):
    answer = library.ask("Where does it say 'hepatic impairment'?")
    assert "study.pdf: 2 mentions" in answer.text
    assert (len(answer.cited), answer.confidence) == (4, None)
    assert "“liver failure” are not in the documents" in library.ask('Where does it say "liver failure"?').text


def test_the_outline_comes_from_the_tree(library):
    content = next(one.content for one in library.documents() if one.name == "label.html")
    assert [(one.title, one.depth) for one in library.reading.outline(content)] == [
        ("Warnings", 0),
        ("Doses", 1),
        ("Storage", 0),
    ]


def test_a_selection_is_running_text_and_widens_to_its_sentence_or_row(library):
    label, study = (one.content for one in sorted(library.documents(), key=lambda one: one.name))

    def passage(content, texts, **options):
        words = [word for word in library.pages.words(content, 1) if word.text in texts]
        return library.reading.passage(content, {1: words}, **options).text

    assert passage(study, ["hepatic", "impair-", "ment"]) == "hepatic impairment"
    assert passage(label, ["severe"], whole=True) == "Stop in severe hepatic impairment."
    assert passage(label, ["2.5"], whole=True) == "Patient group: Children | Daily dose: 2.5 mg"
