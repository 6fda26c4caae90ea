import io
import unicodedata

import docx
import pptx
import pymupdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from pincite import UnreadableFileError
from pincite.documents import jobs
from pincite.documents.formats.sources import pieces_of
from pincite.documents.locating import marked_boxes
from support.office_files import WRITERS, mail, portfolio, saved, unzipped, zipped
from support.pdfs import locked_pdf, text_pdf
from support.sources import blocks, outline, pages_path, texts, written


def page(folder, html):
    return written(folder / "a.html", html)


def picture_of(text):
    with pymupdf.open() as document:
        document.new_page(width=400, height=80).insert_text((20, 45), text, fontsize=16)
        return document[0].get_pixmap(dpi=150).tobytes("png")


@pytest.mark.parametrize(
    "change",
    [
        (b"document.xml", b"document2.xml"),
        (b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"),
    ],
)
def test_hidden_text_stays_hidden_however_word_saved_the_file(tmp_path, change):
    paragraph = (document := docx.Document()).add_paragraph("The rent is 950.", "List Number")
    paragraph.add_run(" Unseen.").font.hidden = True
    parts = {n.encode().replace(*change).decode(): p.replace(*change) for n, p in unzipped(saved(document)).items()}
    assert texts(written(tmp_path / "a.docx", zipped(parts))) == ["1. The rent is 950."]


def test_word_says_its_header_once_and_keeps_controls_captions_and_levels(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Quote TJ-55 | Page "
    number = '<w:fldSimple {} w:instr=" PAGE "><w:r><w:t>2</w:t></w:r></w:fldSimple>'
    document.sections[0].header.paragraphs[0]._p.append(parse_xml(number.format(nsdecls("w"))))
    document.add_section()
    document.styles.add_style("toc 1", 1)
    document.add_paragraph("Terms 2", "toc 1")
    document.add_heading("Terms", 1)
    document.add_paragraph().add_run("Risks").bold = True
    control = "<w:sdt {}><w:sdtPr/><w:sdtContent><w:r><w:t>Severe</w:t></w:r></w:sdtContent></w:sdt>"
    document.add_paragraph("The risk is ")._p.append(parse_xml(control.format(nsdecls("w"))))
    table = document.add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Coast"
    for place, text in {(0, 0): "Zone", (0, 1): "Size", (0, 2): "Price", (1, 2): "4", (2, 1): "Large"}.items():
        table.cell(*place).text = text
    document.add_paragraph("Table 1: Prices", "Caption")
    assert [(b.kind, b.level, b.text) for b in blocks(written(tmp_path / "a.docx", saved(document)))] == [
        ("note", 0, "Quote TJ-55"),
        ("furniture", 0, "Terms 2"),
        ("heading", 1, "Terms"),
        ("heading", 2, "Risks"),
        ("paragraph", 0, "The risk is Severe"),
        ("caption", 0, "Table 1: Prices"),
        ("row", 0, "Zone | Size | Price"),
        ("row", 0, "Zone: Coast | Price: 4"),
        ("row", 0, "Zone: Coast | Size: Large"),
    ]


def test_items_stand_under_the_item_that_they_are_indented_from(tmp_path):
    document = docx.Document()
    for text, style in (
        ("Pay", "List Number"),
        ("Rent", "List Bullet 2"),
        ("Tax", "List Bullet 2"),
        ("Go", "List Number"),
    ):
        document.add_paragraph(text, style)
    assert [block.parent for block in blocks(written(tmp_path / "a.docx", saved(document)))] == [-1, 0, 0, -1]
    assert [block.level for block in blocks(page(tmp_path, "<ul><ul><li>Rent<li>Tax"))] == [1, 1]


def test_a_word_footnote_follows_its_paragraph(tmp_path):
    related = '<Relationships><Relationship Id="a" Type="x/{}" Target="{}"/></Relationships>'
    text = "<w:p><w:r><w:t>{}</w:t>{}</w:r></w:p>"
    body = text.format("Pay.", '<w:footnoteReference w:id="7"/>') + text.format("Then leave.", "")
    parts = {
        "_rels/.rels": related.format("officeDocument", "a.xml"),
        "_rels/a.xml.rels": related.format("footnotes", "b.xml"),
        "a.xml": f"<w:body {nsdecls('w')}>{body}</w:body>",
        "b.xml": f'<w:all {nsdecls("w")}><w:footnote w:id="7">{text.format("In cash.", "")}</w:footnote></w:all>',
    }
    assert texts(written(tmp_path / "a.docx", zipped(parts))) == ["Pay. [1]", "[1] In cash.", "Then leave."]


def test_a_web_page_keeps_terms_numbers_and_spanned_headers(tmp_path):
    html = """<nav><a href=/>Home</a></nav><dl><dt>Red alert<dd>Leave</dl>
        <ol start=4><li><p>Count 10<sup>9</sup> cells<ol type=i><li>Twice</ol><li value=9>Stop</ol>
        <table><caption>Rates</caption><tr><th rowspan=2>Zone<th colspan=2>Express<tr><th>Days<th>Price
        <tr><td colspan=3>Abroad<tr><td>North<td><td>52</table>
        <table><tr><td>Tenant<td>The bakery<tr><td>Rent<td>950</table>"""
    assert outline(page(tmp_path, html)) == [
        ("furniture", "Home"),
        ("paragraph", "Red alert: Leave"),
        ("item", "4. Count 10⁹ cells"),
        ("item", "i. Twice"),
        ("item", "9. Stop"),
        ("caption", "Rates"),
        ("row", "Zone | Express"),
        ("row", "Zone | Days | Price"),
        ("row", "Abroad"),
        ("row", "Abroad | Zone: North | Express Price: 52"),
        ("row", "Tenant | The bakery"),
        ("row", "Rent | 950"),
    ]


@pytest.mark.parametrize(
    ("style", "shown"),
    [
        ("color: white", ""),
        ("font-size: 0", ""),
        ("text-decoration: line-through", ""),
        ("background: #000", "[redacted] "),
        ("background: #000; color: white", "30 "),
    ],
)
def test_a_web_page_is_read_as_it_is_shown(tmp_path, style, shown):
    assert texts(page(tmp_path, f'Give <span style="{style}">30</span> drops.')) == [f"Give {shown}drops."]


def test_the_pages_show_markup_in_a_text_as_text(tmp_path):
    blocks(file := written(tmp_path / "a.txt", "Write &lt; for <b>."))
    assert "".join(word.text for word in jobs.page_words(pages_path(file), 1)) == "Write&lt;for<b>."


def test_a_declared_encoding_is_honoured_and_accents_are_joined(tmp_path):
    assert texts(page(tmp_path, '<meta charset="windows-1250">Łódź: 500 zł'.encode("cp1250"))) == ["Łódź: 500 zł"]
    assert texts(page(tmp_path, unicodedata.normalize("NFD", "At the café."))) == ["At the café."]
    message = mail("Цена 500 рублей.", charset="koi8-r").as_bytes()
    assert texts(written(tmp_path / "a.eml", message))[-1] == "Цена 500 рублей."


def test_plain_text_gives_its_structure_by_its_form(tmp_path):
    text = """House rules\n===========\n\nQUIET HOURS\nGuests are asked to keep quiet after ten in the evening, when the
Warden locks the gate.\n\n1. No music\n2. No cooking\n\nDay\tOpens\tCloses\nMonday\t9\t17\nSunday\t10\t14\n"""
    assert outline(written(tmp_path / "a.txt", text))[:-1] == [
        ("heading", "House rules"),
        ("heading", "QUIET HOURS"),
        ("paragraph", "Guests are asked to keep quiet after ten in the evening, when the Warden locks the gate."),
        ("item", "1. No music"),
        ("item", "2. No cooking"),
        ("row", "Day | Opens | Closes"),
        ("row", "Day: Monday | Opens: 9 | Closes: 17"),
    ]


def test_numbered_lines_head_plain_text_only_where_text_follows_each(tmp_path):
    stanzas = ["1. Late Payment.", "Interest is due.", "1. Pay the rent", "2. Keep the peace", "That is all."]
    kinds = [kind for kind, _ in outline(written(tmp_path / "a.txt", "\n\n".join(stanzas)))]
    assert kinds == ["heading", "paragraph", "item", "item", "paragraph"]


@pytest.mark.parametrize("sentence", ["رسوم الاشتراك السنوي لا تزيد عن {} دينارا.", "हिन्दी किताब की कीमत {} रुपये है।"])
def test_joined_scripts_keep_their_order_and_their_places(tmp_path, sentence):
    lines = [sentence.format(1000 + n) for n in range(90)]
    tree = blocks(file := page(tmp_path, "<p>".join(lines)))
    assert [block.text for block in tree] == lines
    for number in (0, 50, 89):
        words = jobs.page_words(pages_path(file), tree[number].page)
        (figure,) = (word.box for word in words if str(1000 + number) in word.text)
        middle = (figure[1] + figure[3]) / 2
        assert any(top < middle < bottom for _, top, _, bottom in marked_boxes(words, tree[number].marks()))


def test_a_slide_is_a_page_with_its_chart_and_its_notes(tmp_path):
    deck, sales = pptx.Presentation(), CategoryChartData()
    first, second = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (1, 6))
    first.shapes.title.text, first.placeholders[1].text = "Plan", "Hire\nTwo fitters"
    first.placeholders[1].text_frame.paragraphs[1].level = 1
    first.notes_slide.notes_text_frame.text = "Not before May."
    sales.categories = ["North"]
    sales.add_series("Sales", [12])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 10**6, 10**6, sales)
    tree = blocks(written(tmp_path / "a.pptx", saved(deck)))
    assert [(block.page, block.kind, block.level, block.text) for block in tree] == [
        (1, "heading", 1, "Plan"),
        (1, "item", 1, "• Hire"),
        (1, "item", 2, "• Two fitters"),
        (1, "note", 0, "Speaker's notes: Not before May."),
        (2, "heading", 1, "Slide 2"),
        (2, "row", 0, "Sales"),
        (2, "row", 0, "North | Sales: 12"),
    ]


def test_an_e_mail_is_read_with_its_attachments_and_names_those_it_cannot_read(tmp_path):
    message = mail("The survey is attached.")
    files = [text_pdf(tmp_path / "survey.pdf", "The roof costs 8,400."), locked_pdf(tmp_path / "pay.pdf", "secret")]
    for file in [*files, written(tmp_path / "cut.docx", b"PK\x03\x04")]:
        message.add_attachment(file.read_bytes(), "application", "octet-stream", filename=file.name)
    message.add_attachment(mail("We accept the price."))
    found = texts(written(tmp_path / "a.eml", message.as_bytes()))
    assert found[:4] == [
        "Roof – quote",
        "From: office@example.org",
        "The survey is attached.",
        "Attachment: survey.pdf",
    ]
    assert found[4:6] == ["The roof costs 8,400.", "Attachment: pay.pdf"]
    assert "password" in found[6]
    assert "cut short" in found[8]
    assert found[-1] == "We accept the price."


@pytest.mark.parametrize("suffix", [".docx", ".pptx", ".xlsx", ".epub"])
def test_a_damaged_part_is_named_as_such_or_does_not_matter(suffix):
    parts = unzipped(WRITERS[suffix]([("heading", "Terms"), ("table", [["Zone", "Price"], ["Coast", "4"]])]))
    refused = 0
    for name in [name for name in parts if "Layout" not in name]:
        for damaged in (parts[name][:-20], b"<other/>"):
            try:
                pieces_of(zipped(parts | {name: damaged}), suffix)
            except UnreadableFileError:
                refused += 1
    assert refused


def test_pictures_in_a_word_file_and_scans_in_a_portfolio_are_recognised(library, tmp_path):
    document = docx.Document()
    document.add_paragraph("The new times are shown below.")
    document.add_picture(io.BytesIO(picture_of("The gym opens at 6 on weekdays.")), width=5_000_000)
    document.add_paragraph("Bring a towel.")
    with pymupdf.open() as scan:
        scan.new_page().insert_image((50, 50, 550, 150), stream=picture_of("The roof repair costs 8,400 crowns."))
        bundle = written(tmp_path / "b.pdf", portfolio({"scan.pdf": scan.tobytes()}))
    library.add(written(tmp_path / "a.docx", saved(document)), bundle)
    notice = "The new times are shown below.\nThe gym opens at 6 on weekdays.\nBring a towel."
    assert library.ask("When does the gym open on weekdays?").evidence[0].text == notice
    assert "8,400" in library.ask("What does the roof repair cost?").evidence[0].text
