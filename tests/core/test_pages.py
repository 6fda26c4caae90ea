"""Order, doubt, tables without rules, signs, notes and page numbers."""

import random
import re
import string
import textwrap
from collections import Counter

import pymupdf
import pytest

from pincite.documents import jobs
from pincite.documents.model import Layout
from pincite.documents.structure.model import Tree
from support.pdfs import drawn_pdf, lines_pdf, remapped, table_page, text_pdf, with_unreadable_pages
from support.scans import picture_of

APPLES = (
    "Apples are picked in the autumn and stored in a cool and dark cellar, where they keep until they are sold at the "
    "market in spring. Bruised ones go to the press, and their juice is bottled within a week of the harvest."
)
PEARS = (
    "Pears are picked a little earlier and ripen on the kitchen shelf within some days, after which they must be "
    "eaten. Those that fall by themselves are left in the grass for the wasps and the hedgehogs to find."
)


def blocks(path, **options):
    return Tree.decoded(jobs.read(str(path), **options).tree).blocks


def texts(path, **options):
    return [block.text for block in blocks(path, **options) if block.kind != "furniture"]


def laid_out(path):
    return {page: jobs.lay_out(str(path), page) for page in jobs.read(str(path)).to_reread}


def column(text, x, y=200, width=40):
    return [((x, y + 14 * place), line) for place, line in enumerate(textwrap.wrap(text, width))]


def writing(lines, **style):
    return lambda page: [page.insert_text(where, line, **style) for where, line in lines]


def test_lists_drawn_after_all_the_headings_stand_under_their_own(tmp_path):
    def draw(page):
        writing([((260, 200), "INDICATIONS"), ((240, 300), "CONTRAINDICATIONS")], fontname="hebo")(page)
        writing([((72, 230), "o"), ((72, 250), "o"), ((90, 230), "Gout."), ((90, 250), "Fever.")])(page)
        page.insert_text((72, 330), "Do not take it with a failing liver.")

    path = drawn_pdf(tmp_path / "a.pdf", draw)
    assert texts(path)[:4] == ["INDICATIONS", "◦ Gout.", "◦ Fever.", "CONTRAINDICATIONS"]
    assert jobs.read(str(path)).to_reread == []


def test_a_label_drawn_late_takes_its_value_with_it(tmp_path):
    lines = [((72, 260), "Signed."), ((72, 200), "Tenant:"), ((200, 200), "Example Ltd")]
    assert texts(drawn_pdf(tmp_path / "a.pdf", writing(lines))) == ["Tenant: Example Ltd", "Signed."]


def test_only_columns_drawn_out_of_order_are_in_doubt_and_only_until_they_have_a_layout(tmp_path):
    left, right = column(APPLES, 72), column(PEARS, 320)
    path = drawn_pdf(tmp_path / "a.pdf", writing(left + right), writing(right + left))
    layouts = laid_out(path)
    assert list(layouts) == [2]
    for given in (None, layouts, {2: Layout()}):
        assert " ".join(texts(path, layouts=given)) == " ".join([APPLES, PEARS] * 2)
        assert jobs.read(str(path), layouts=given).to_reread == ([] if given else [2])


@pytest.mark.parametrize("seed", range(6))
def test_every_word_reaches_the_tree_once_in_whatever_order_it_is_drawn(tmp_path, seed):
    chance = random.Random(seed)
    words = [f"{word}{number}" for number, word in enumerate(re.findall(r"\w+", (APPLES + " " + PEARS) * 2))]
    lines = column(" ".join(words[:80]), 72) + column(" ".join(words[80:]), 320, y=chance.randrange(180, 300))
    chance.shuffle(lines)
    path = drawn_pdf(tmp_path / "a.pdf", writing(lines))
    for layouts in (None, {1: jobs.lay_out(str(path), 1)}):
        assert Counter(" ".join(texts(path, layouts=layouts)).split()) == Counter(words)


DOSES = [
    ("Medicine", "Adults", "Children"),
    ("Alfamol", "Two tablets in the morning and one at night", "Half a tablet with the evening meal"),
    ("Betamol", "One capsule every eight hours with water", "Not to be given under the age of twelve"),
    ("Gammol", "One spoonful after each meal for a week", "A quarter of a spoonful before going to bed"),
    ("Deltamol", "Three drops in each eye every four hours", "One drop in each eye at noon and at night"),
]


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_table_of_text_without_borders_gets_its_headers_from_the_layout(tmp_path, rotation):
    def draw(page):
        for place, row in enumerate(DOSES):
            y = 200 + 40 * place - 18 * bool(place)
            for x, cell in zip((72, 190, 370), row, strict=True):
                writing(column(cell, x, y, width=26), fontname="helv" if place else "hebo")(page)
            page.draw_line((66, y - 14), (530, y - 14))
        page.draw_line((66, 366), (530, 366))
        page.draw_rect(page.search_for("eight")[0] + (0, 2, 0, -2), fill=(0, 0, 0))
        page.set_rotation(rotation)

    path = drawn_pdf(tmp_path / "a.pdf", draw)
    rows = [block.cells for block in blocks(path, layouts=laid_out(path))]
    hidden = [[cell.replace("eight", "[redacted]") for cell in row] for row in DOSES[1:]]
    assert rows[1:] == [tuple(zip(DOSES[0], row, strict=True)) for row in hidden]


def test_a_header_centred_over_columns_heads_them_all(tmp_path):
    rows = [["", "2023", "2022", "2023", "2022"], ["Sales", "9", "8", "19", "18"], ["Costs", "5", "4", "15", "14"]]

    def draw(page):
        writing([((196, 196), "Quarter"), ((382, 196), "Year")], fontsize=10)(page)
        table_page(rows, ruled=False, width=90)(page)

    assert texts(drawn_pdf(tmp_path / "a.pdf", draw))[-1] == (
        "Costs | Quarter 2023: 5 | Quarter 2022: 4 | Year 2023: 15 | Year 2022: 14"
    )


def test_columns_of_figures_in_one_ruled_cell_keep_their_own_headers(tmp_path):
    def draw(page):
        table_page([["Part", "", "Unit"], ["Pump", "", "V"], ["Fan", "", "A"]])(page)
        writing([((165, 215), "MIN"), ((235, 215), "MAX"), ((240, 237), "5.5"), ((168, 259), "0.2")])(page)

    assert texts(drawn_pdf(tmp_path / "a.pdf", draw))[1:] == [
        "Part: Pump | MAX: 5.5 | Unit: V",
        "Part: Fan | MIN: 0.2 | Unit: A",
    ]


@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_row_broken_by_a_page_break_is_one_row_of_one_table(tmp_path, repeats_header):
    header = ["Fault", "Cause", "Remedy"]
    rest = [header] * repeats_header + [["", "is blocked", "and dry it"], ["Noise", "Loose lid", "Close it"]]
    first = table_page([header, ["Leak", "The filter", "Rinse it"]], top=600)
    path = drawn_pdf(tmp_path / "a.pdf", first, table_page(rest, bold_rows=repeats_header))
    rows = [block for block in blocks(path) if block.cells[0].header]
    assert [row.text for row in rows] == [
        "Fault: Leak | Cause: The filter is blocked | Remedy: Rinse it and dry it",
        "Fault: Noise | Cause: Loose lid | Remedy: Close it",
    ]
    assert rows[0].table == rows[1].table


@pytest.mark.parametrize(("underlined", "read"), [(">", "≥18 and <65"), ("<", ">18 and ≤65"), (">18", ">18 and <65")])
def test_a_sign_that_alone_is_underlined_means_or_equal(tmp_path, underlined, read):
    def draw(page):
        page.insert_text((72, 200), "Aged >18 and <65 years.")
        box = page.search_for(underlined)[0]
        page.draw_line((box.x0, 201.5), (box.x1, 201.5), width=0.7)

    assert texts(drawn_pdf(tmp_path / "a.pdf", draw)) == [f"Aged {read} years."]


def test_a_logo_does_not_make_a_page_recognised(tmp_path):
    def draw(page):
        page.insert_image((72, 40, 130, 100), stream=picture_of(lines_pdf(tmp_path / "logo.pdf", ["Logo"])))
        writing([((72, 120 + 14 * place), " ") for place in range(5)], render_mode=3)(page)
        page.insert_text((72, 300), "The rent is 950 euros.")

    assert jobs.read(str(drawn_pdf(tmp_path / "a.pdf", draw))).profile.recognised == ()


def test_a_blank_page_is_not_unreadable(tmp_path):
    assert jobs.read(str(text_pdf(tmp_path / "a.pdf", "First.", "", "Third.", header="Head"))).unreadable_pages == []
    assert jobs.read(str(with_unreadable_pages(tmp_path / "b.pdf", "First."))).unreadable_pages == [2]


@pytest.mark.parametrize("font", ["helv", "tiro", "cour"])
@pytest.mark.parametrize("seed", range(3))
def test_letters_swapped_among_themselves_are_held_back_for_recognition(tmp_path, font, seed):
    letters = string.ascii_lowercase.encode()
    swapped = dict(zip(letters, random.Random(seed).sample(letters, 26), strict=True))
    path = drawn_pdf(tmp_path / "a.pdf", writing(column(f"{APPLES} {PEARS}", 72, width=60), fontname=font))
    assert jobs.read(str(path)).to_recognise == []
    read = jobs.read(str(remapped(path, lambda code: swapped.get(code, code), font)))
    assert (read.to_recognise, read.passages) == ([1], [])


def test_one_scrambled_font_does_not_hold_back_the_rest_of_its_page(tmp_path):
    def draw(page):
        writing(column(APPLES, 72))(page)
        writing(column(PEARS, 72, y=400), fontname="tiro")(page)

    path = remapped(drawn_pdf(tmp_path / "a.pdf", draw), lambda code: 33 + code * 7 % 94, "tiro")
    assert (jobs.read(str(path)).to_recognise, texts(path)) == ([1], [APPLES])


@pytest.mark.parametrize(
    "text",
    [
        "W Szczebrzeszynie chrzaszcz brzmi w trzcinie, gdyz przy wschodzie zdzblo wygryzc chcial na zgrzyt.",
        "Strc prst skrz krk. Smrz pln skvrn zvlhl z mlh. Plch zdrhl skrz drn, prv zhltl ctvrthrst zrn. Vlk zmrzl.",
        "BMP, GFX, HDMI, JPG, KVM, PDF, PNG, QXGA, SVG, VGA, WQHD, XML, ZIP, MPEG, CMYK, DVB, FQDN, WWW, GPX, MKV",
    ],
)
def test_sound_text_with_few_vowels_is_not_sent_to_recognition(tmp_path, text):
    assert jobs.read(str(drawn_pdf(tmp_path / "a.pdf", writing(column(text, 72))))).to_recognise == []


def test_page_numbers_are_read_from_the_footer(tmp_path):
    def page_with(number):
        body = ((72, 300), f"Dose {number * 3} mg.")
        return writing([body, ((72, 810), "Version 2 of 2024"), ((500, 810), number)])

    path = drawn_pdf(tmp_path / "a.pdf", *map(page_with, ["ii", "41", "42", "43"]))
    assert jobs.read(str(path)).profile.labels[1:] == ("41", "42", "43")


def test_a_footer_that_follows_the_text_is_furniture_wherever_it_stands(tmp_path):
    def page_with(number):
        def draw(page):
            page.insert_text((72, 200 + 30 * number), f"Valve {number * 7} is greased in spring.")
            page.insert_text((72, 230 + 30 * number), "Proprietary to the parties", fontsize=8)

        return draw

    path = drawn_pdf(tmp_path / "a.pdf", *map(page_with, range(7)))
    assert texts(path) == [f"Valve {number * 7} is greased in spring." for number in range(7)]


def test_comments_and_typed_notes_are_marked_and_stand_after_what_they_annotate(tmp_path):
    def draw(page):
        writing([((72, 200), "The rent is 950 euros."), ((72, 240), "Pets are allowed."), ((72, 340), "Signed.")])(page)
        page.add_highlight_annot(page.search_for("950")[0]).set_info(content="We agreed on 900.", title="Tenant")
        page.add_text_annot((540, 228), "Only cats.")
        page.add_freetext_annot((72, 256, 300, 276), "Keys come on 2 May.")
        page.add_text_annot((540, 330), "Never shown.").set_flags(pymupdf.PDF_ANNOT_IS_HIDDEN)
        page.add_highlight_annot(page.search_for("Signed")[0]).set_info(content="Signed")

    assert [(block.kind, block.text) for block in blocks(drawn_pdf(tmp_path / "a.pdf", draw))] == [
        ("paragraph", "The rent is 950 euros."),
        ("note", "Comment by Tenant: We agreed on 900."),
        ("paragraph", "Pets are allowed."),
        ("note", "Comment: Only cats."),
        ("note", "Typed note: Keys come on 2 May."),
        ("paragraph", "Signed."),
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_long_tables_header_is_no_running_header(tmp_path, ruled):
    def part(page):
        rows = [[f"Part {page}{row}", str(page * 7 + row), str(row * 9)] for row in range(9)]
        return table_page([["Item", "Stock", "Price"], *rows], top=40, ruled=ruled)

    rows = blocks(drawn_pdf(tmp_path / "a.pdf", *map(part, range(1, 8))))
    assert rows[-1].text == "Item: Part 78 | Stock: 57 | Price: 72"
    assert {row.table for row in rows} == {1}


def test_a_first_row_that_divides_a_column_is_no_header(tmp_path):
    rows = [["Part", "Conditions", None, "Max"], ["Pump", "cold", "dry", "70"], ["Fan", "warm", None, "90"]]
    assert texts(drawn_pdf(tmp_path / "a.pdf", table_page(rows)))[-1] == "Part: Fan | Conditions: warm | Max: 90"
