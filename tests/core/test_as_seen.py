"""What formatting shows, hides or changes in files that are not PDFs."""

import datetime as dt

import docx
import openpyxl
import pptx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.colors import Color
from openpyxl.worksheet.table import Table as SheetTable
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE

from pincite import UnreadableFileError
from pincite.documents.formats.cell_formats import displayed
from pincite.documents.formats.pieces import Prose, Table
from pincite.documents.formats.sources import pieces_of
from pincite.documents.structure.model import row_text
from support.office_files import saved

ALT_CHUNK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/aFChunk"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def lines(content, kind):
    found = []
    for piece in pieces_of(content, kind):
        if isinstance(piece, Table):
            found += [row_text(row.values) for row in piece.rows]
        elif isinstance(piece, Prose):
            found.append(piece.text)
    return found


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(body, before_body=""):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'r')}>{body}</w:body>"))
    document.element[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{before_body}</w:body>"))
    return document


def cell(text, fill, colour):
    shading = f'<w:tcPr><w:shd w:fill="{fill}"/></w:tcPr>'
    coloured = run(text, f'<w:color w:val="{colour}"/>')
    return f"<w:tbl><w:tr><w:tc>{shading}<w:p>{coloured}</w:p></w:tc></w:tr></w:tbl>"


def field(*parts):
    steps = ("begin", "separate", "end")
    return "".join(f'<w:r><w:fldChar w:fldCharType="{part}"/></w:r>' if part in steps else run(part) for part in parts)


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


RAISED, SOLID = '<w:vertAlign w:val="superscript"/>', '<w:shd w:val="solid" w:color="auto" w:fill="auto"/>'
WHITE, UNDERLINE = '<w:color w:val="FFFFFF"/>', '<w:u w:val="single"/>'


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        (f'<w:p><w:pPr><w:pStyle w:val="Normal"/></w:pPr>{run("Pay")}{run(" 30", WHITE)}</w:p>', ["Pay"]),
        (f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{run("Cover", WHITE)}</w:p>', ["Cover"]),
        (f"<w:p>{run('10')}{run('-', RAISED)}{run('3', RAISED)}</w:p>", ["10⁻³"]),
        (f"<w:p>{run('Pay')}{run('30', SOLID)}</w:p>", ["Pay [redacted]"]),
        (f"<w:p>{field('begin', 'begin', 'separate', 'yes', 'end', 'separate', '30', 'end')}</w:p>", ["30"]),
        (f"<w:p>{symbol('Wingdings 2', 'F0A3')}{run('18')}</w:p>", ["(not ticked) 18"]),
        (f"<w:p>{symbol('Wingdings', 'F0FD')}{symbol('Symbol', 'F0A3')}{run('18')}</w:p>", ["(ticked) ≤18"]),
        (cell("30", "000000", "000000") + cell("40", "000000", "auto"), ["[redacted]", "40"]),
        (f"<w:p>{run('age ')}{run('>', UNDERLINE)}{run(' 18')}</w:p>", ["age ≥ 18"]),
        (f"<w:p>{run('age ', UNDERLINE)}{run('>', UNDERLINE)}{run(' 18')}</w:p>", ["age > 18"]),
        (
            f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Do not ')}</w:p><w:p>{run('sublet.')}</w:p>",
            ["Do not sublet."],
        ),
    ],
)
def test_word_reads_as_it_is_seen(body, seen):
    assert lines(saved(word(body)), ".docx") == seen


def test_white_text_on_a_dark_page_is_read():
    document = word(f"<w:p>{run('Pay 30.', WHITE)}</w:p>", '<w:background w:color="102030"/>')
    assert lines(saved(document), ".docx") == ["Pay 30."]


@pytest.mark.parametrize(
    ("media_type", "content", "seen"),
    [
        ("text/html", b"<p>Pay 30.<span hidden>40</span>", "Pay 30."),
        ("text/plain", b"Pay 30.", "Pay 30."),
        ("message/rfc822", b"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Pay 30.", "Pay 30."),
        (WORD, saved(word(f"<w:p>{run('Pay 30.')}</w:p>")), "Pay 30."),
        (
            "application/rtf",
            rb"{\rtf1 Pay 30.}",
            "A part of this file was not read. Open it in Word and save it again.",
        ),
    ],
    ids=["html", "text", "archive", "word", "rtf"],
)
def test_a_file_inserted_in_a_word_file_is_read_in_its_place(media_type, content, seen):
    document = word(f'<w:p>{run("Before.")}</w:p><w:altChunk r:id="inserted"/><w:p>{run("After.")}</w:p>')
    part = Part(PackURI("/word/afchunk.dat"), media_type, content, document.part.package)
    document.part.rels.add_relationship(ALT_CHUNK, part, "inserted")
    assert lines(saved(document), ".docx") == ["Before.", seen, "After."]


def test_a_bug_is_not_taken_for_damage_nor_damage_for_a_bug(monkeypatch):
    spanning = '<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="two"/></w:tcPr><w:p/></w:tc></w:tr></w:tbl>'
    with pytest.raises(UnreadableFileError, match="Open it in Word"):
        pieces_of(saved(word(spanning)), ".docx")
    monkeypatch.setattr("pincite.documents.formats.word._is_contents_entry", {}.__getitem__)
    with pytest.raises(KeyError):
        pieces_of(saved(word(f"<w:p>{run('Pay.')}</w:p>")), ".docx")


def part(text, **font):
    return TextBlock(InlineFont(**font), text)


BLACK_FILL = PatternFill("solid", fgColor=Color(theme=1))


@pytest.mark.parametrize(
    ("value", "looks", "seen"),
    [
        (CellRichText(part("50 ", strike=True), part("25 mg", b=False)), {"font": Font(strike=True)}, " | Dose: 25 mg"),
        (CellRichText("10", part("6", vertAlign="superscript")), {}, " | Dose: 10⁶"),
        (CellRichText("5 ", part("m", rFont="Symbol"), "g"), {}, " | Dose: 5 µg"),
        (CellRichText(part(">", u="single"), "5"), {}, " | Dose: ≥5"),
        ("5_x000D_\nmg", {}, " | Dose: 5 mg"),
        (25, {"fill": BLACK_FILL}, " | Dose: [redacted]"),
        (25, {"fill": BLACK_FILL, "font": Font(color="FFFFFF")}, " | Dose: 25"),
        (25, {"font": Font(color=Color(theme=0))}, ""),
    ],
)
def test_a_cell_reads_as_it_is_seen(value, looks, seen):
    book = openpyxl.Workbook()
    for row in (["Drug", "Dose"], ["A", 5], ["B", value]):
        book.active.append(row)
    for name, look in looks.items():
        setattr(book.active["B3"], name, look)
    assert lines(saved(book), ".xlsx")[-1] == f"Drug: B{seen}"


def test_a_white_header_on_the_colours_of_a_table_is_read():
    book = openpyxl.Workbook()
    for row in (["Drug", "Dose"], ["A", 5]):
        book.active.append(row)
    book.active["B1"].font = Font(color="FFFFFF")
    book.active.add_table(SheetTable(displayName="Doses", ref="A1:B2"))
    assert lines(saved(book), ".xlsx")[-1] == "Drug: A | Dose: 5"


@pytest.mark.parametrize(
    ("value", "code", "seen"),
    [
        ("abc", '"Ref "@', "Ref abc"),
        (dt.timedelta(minutes=90), "[mm]:ss", "90:00"),
        (dt.time(0, 1, 2, 500_000), "mm:ss.0", "01:02.5"),
    ],
)
def test_texts_and_durations_follow_their_format(value, code, seen):
    assert displayed(value, code) == seen


def test_a_chart_gives_its_values_as_it_shows_them_and_a_parked_shape_is_left_out():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_textbox(2 * deck.slide_width, 0, 100, 100).text = "Discarded"
    dated, nested = CategoryChartData(number_format="0%"), CategoryChartData()
    dated.categories = [dt.date(2024, 1, 1)]
    dated.add_series("Share", [0.25])
    year = nested.add_category("2023")
    for half in ("H1", "H2"):
        year.add_sub_category(half)
    nested.add_series("Sales", [1, 2])
    for data in (dated, nested):
        shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 100, 100, data)
    rows = ["Share", "2024-01-01 | Share: 25%", "Sales", "2023 H1 | Sales: 1", "2023 H2 | Sales: 2"]
    assert lines(saved(deck), ".pptx") == ["Slide 1", *rows]


@pytest.mark.parametrize(
    ("html", "seen"),
    [
        ('5 <span style="font-family:Symbol">m</span>g', "5 µg"),
        ("5 <span style=\"font-family:'Segoe UI Symbol'\">m</span>g", "5 mg"),
        ('10<span style="vertical-align:super">6</span>, <u>&gt;</u> 18', "10⁶, ≥ 18"),
        ('Pay <span style="background-color:rgb(0, 0, 0);color:rgb(0, 0, 0)">30</span>', "Pay [redacted]"),
        ("<style>.r{background:#000;color:#000}</style>Pay <span class=r>30</span>", "Pay [redacted]"),
        ("<style>@media screen{.r{display:none}}</style>Pay <span class=r>30</span>", "Pay"),
        ("<style>@media print{.r{display:none}}</style>Pay <span class=r>30</span>", "Pay 30"),
    ],
)
def test_a_web_page_reads_as_it_is_seen(html, seen):
    assert lines(html.encode(), ".html") == [seen]


@pytest.mark.parametrize(
    ("head", "cell", "seen"),
    [
        ("", '<td style="background:black">30', "[redacted]"),
        ("", '<td bgcolor="#000000"><p><b>30</b> days', "[redacted]"),
        ("<style>.r{background:#000}</style>", "<td class=r>30", "[redacted]"),
        ("", '<td bgcolor="black"><font color="white">30</font>', "30"),
        ("", '<td bgcolor="black"><span style="background:yellow">30</span>', "30"),
        ("<style>table{color:#eee}</style>", '<td bgcolor="black">30', "30"),
        ('<link rel="stylesheet" href="a.css">', '<td bgcolor="black">30', "30"),
        ('<link rel="stylesheet" href="a.css">', '<td bgcolor="black" style="color:black">30', "[redacted]"),
    ],
)
def test_a_black_cell_of_a_web_page_covers_black_text(head, cell, seen):
    html = f"{head}<table><tr><th>Item<th>Price<tr><td>Rent{cell}</table>"
    assert lines(html.encode(), ".html")[-1] == f"Item: Rent | Price: {seen}"


def test_a_comment_in_word_follows_its_paragraph():
    document = docx.Document()
    document.add_comment(document.add_paragraph("Pay 30.").runs, "We agreed on 25.", author="Tenant")
    document.add_paragraph("No pets.")
    assert lines(saved(document), ".docx") == ["Pay 30.", "Comment by Tenant: We agreed on 25.", "No pets."]


def test_comments_in_a_sheet_name_their_cells_unless_those_cannot_be_seen():
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Drug", "Dose"], ["A", 5], ["B", 6], ["C", 7], ["D", 8]):
        sheet.append(row)
    sheet["B2"].comment = Comment("Ann:\nWith food.", "Ann")
    sheet["B3"].comment = Comment("[Threaded comment]\n\nYour version of Excel…\n\nComment:\n    At night.", "tc={1}")
    sheet["B4"].comment, sheet["B4"].fill = Comment("It is 7.", "Ann"), BLACK_FILL
    sheet["B5"].comment, sheet.row_dimensions[5].hidden = Comment("Withdrawn.", "Ann"), True
    assert lines(saved(book), ".xlsx")[-3:] == [
        "Drug: C | Dose: [redacted]",
        "Comment on B2 (A, 5) by Ann: With food.",
        "Comment on B3 (B, 6): At night.",
    ]


def test_a_malformed_address_and_an_empty_alternative_cost_an_email_nothing():
    message = (
        b"From: a@example.org\nTo: <>, x@[\nCc: a b@c, .@\nContent-Type: multipart/alternative; boundary=x\n\n"
        b"--x\nContent-Type: text/plain\n\nThe code is 55.\n--x\nContent-Type: text/html\n\n\n--x--\n"
    )
    assert lines(message, ".eml")[-2:] == ["Cc: a b@c, .@", "The code is 55."]


def test_a_csv_value_that_is_kept_as_text_loses_its_wrapping():
    assert lines(b'id,zip\n1,="00123"\n', ".csv")[-1] == "id: 1 | zip: 00123"


def test_plain_mail_keeps_a_bound_and_mends_a_wrapped_word():
    message = (
        b"From: a@example.org\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
        b"It costs 40 cro \nwns.\n\n>= 18 years only.\n\n> It was less.\n> 30 crowns.\n"
    )
    assert lines(message, ".eml")[1:] == ["It costs 40 crowns.", ">= 18 years only.", "It was less.", "30 crowns."]


@pytest.mark.parametrize(("colour", "seen"), [("000000", "[redacted]"), ("FFFFFF", "30")])
def test_a_black_highlight_covers_dark_text_on_a_slide(colour, seen):
    deck = pptx.Presentation()
    box = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 100, 100)
    box.text = "30"
    font = box.text_frame.paragraphs[0].runs[0].font
    font.color.rgb = RGBColor.from_string(colour)
    font._rPr.append(parse_xml(f'<a:highlight {nsdecls("a")}><a:srgbClr val="000000"/></a:highlight>'))
    assert lines(saved(deck), ".pptx")[-1] == seen
