import pytest

from pincite import Library, Settings
from pincite.question.dates import bears
from pincite.text.dates import Date, dates_in
from pincite.text.figures import printed

QUOTES = Settings(use_model=False)
FILES = {
    "2025-03-04.md": "# Board meeting\n\nThe board decided to repaint the lobby.",
    "2025-04-03.md": "# Board meeting\n\nThe board decided to replace the boiler.",
    "minutes.md": "# Board meeting\n\nDate: 9 December 2025\n\nThe board decided to plant a hedge.",
    "diary.md": "# Site diary\n\n## 14/05/2025\n\nThe crew poured the slab.\n\n"
    "## 05/06/2025\n\nThe crew laid the drains.",
    "lift.md": "# Lift\n\nThe lift was inspected on Feb. 7th, 2024 by Norvik.\n\n"
    "# Crane\n\nThe crane was inspected on 2024-07-02 by Halden.",
    "events.csv": "Date,Event\n2022-02-11,Roof survey\n2022-06-20,Fire drill\n2022-09-02,Gate test\n",
    "log.txt": "1 March 2021\n\nThe keeper fed the otters.\n\n2 March 2021\n\nThe keeper fed the herons.\n",
    "van.md": "# Van\n\nThe van was serviced on 02/10/2023 by Torvik, who also changed all four of its tyres.",
}


@pytest.mark.parametrize(
    "text",
    [
        "3 April 2025",
        "April 3rd, 2025",
        "the 3rd of April, 2025",
        "03-Apr-25",
        "03APR2025",
        "notes_2025_04_03.md",
        "20250403",
    ],
)
def test_a_date_is_the_same_however_it_is_written(text):
    assert [one.readings for one in dates_in(text)] == [(Date(2025, 4, 3),)]


@pytest.mark.parametrize("text", ["clause 4.2.13", "31/02/2025", "you may 3 times", "the 2023-24 season", "Mayor 12"])
def test_what_only_looks_like_a_date_is_none(text):
    assert not dates_in(text)


@pytest.mark.parametrize(
    ("text", "mark", "shown"),
    [("$ (1,200)", ".", "−$1,200"), ("(4) %", ".", "−4%"), ("1 250,5 kg", ",", "1,250.5 kg"), ("140 (d)", ".", "140")],
)
def test_a_figure_is_read_with_its_sign_and_unit(text, mark, shown):
    assert str(printed(text).read(mark)) == shown


@pytest.mark.parametrize("text", ["<5", "3-4", "PU-104", "1.2.3", "12 (40%)", "(12"])
def test_what_is_not_one_exact_figure_is_none(text):
    assert printed(text) is None


@pytest.fixture(scope="module")
def ask(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dates")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    with Library(tmp_path_factory.mktemp("home")) as library:
        library.add(folder)
        yield lambda question, **options: library.ask(question, settings=QUOTES, **options)


@pytest.mark.parametrize(
    ("question", "shown", "never"),
    [
        ("What did the board decide on 3 April 2025?", "boiler", "lobby"),
        ("What did the board decide in March 2025?", "lobby", "boiler"),
        ("What did the board decide on 2025-12-09?", "hedge", "boiler"),
        ("What did the crew lay on June 5, 2025?", "drains", "slab"),
        ("What event was on 20 June 2022?", "Fire drill", "Roof"),
        ("What did the board decide in April?", "boiler", "lobby"),
        ("What happened on 14 May 2025?", "slab", "drains"),
        ("What did the keeper feed on 2021-03-02?", "herons", "otters"),
        ("What was inspected on 2 July 2024?", "crane", "Norvik"),
        ("What was inspected on 2024-02-07?", "lift", "Halden"),
    ],
)
def test_a_date_finds_its_file_heading_or_sentence(ask, question, shown, never):
    answer = ask(question)
    assert shown in answer.text
    assert never not in answer.text
    assert not answer.preface


def test_another_dates_text_is_no_good_answer(ask):
    answer = ask("What did the board decide on 4 August 2025?")
    assert answer.refused or answer.confidence <= 0.5
    assert "4 August 2025" in answer.with_citations()


def test_a_date_that_can_be_read_both_ways_is_said_to_be(ask):
    answer = ask("Who serviced the van on 2 October 2023?")
    assert "Torvik" in answer.text
    assert "02/10/2023" in answer.preface
    assert answer.confidence < 0.75


def test_a_month_without_its_year_is_no_other_date():
    assert bears("In July, the firm bought a rival. The year ended on June 30.", [Date(2023, 7)])
    assert not bears("In July 2022, the firm bought a rival.", [Date(2023, 7)])


def test_a_follow_up_replaces_the_date(ask):
    first = ask("What did the board decide on 3 April 2025?")
    assert "hedge" in ask("And in December 2025?", conversation=first.conversation).text
