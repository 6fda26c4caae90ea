import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from pincite import FORMATS, UnreadableFileError
from pincite.documents.formats.decoding import decoded
from support.pdfs import locked_pdf, text_pdf
from support.sources import passages, text_of, written

DOSE = "Give 5 µg at 20 °C in the café, and don’t repeat it."
ROW = "Drug: Betamol | Child: 8 mg"
TABLE = [["Drug", "Adult", "Child"], ["Alfamol", "10 mg", "5 mg"], ["Betamol", "", "8 mg"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_plain_text_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    text = f"{DOSE}\n\nKeep <b> & </pre> as they are.\n".replace("\n", ending)
    assert text_of(written(tmp_path / "a.txt", text.encode(encoding))) == f"{DOSE}\nKeep <b> & </pre> as they are."


def test_nothing_is_lost_after_a_nul_or_an_unusual_sign(tmp_path):
    file = written(tmp_path / "a.txt", "The flat\0 has 55 ㎡, and its state is \x1b[32m🔴\x1b[0m today.")
    assert text_of(file) == "The flat has 55 m2, and its state is (large red circle) today."


def test_markdown_keeps_headings_and_tables_and_drops_what_is_struck(tmp_path):
    table = "\n".join(f"|{'|'.join(row)}|" for row in [TABLE[0], ["-"] * 3, *TABLE[1:]])
    (passage,) = passages(written(tmp_path / "a.md", f"# Dosing\n\nTake ~~ten~~ **five** drops.\n\n{table}\n"))
    assert passage.heading == "Dosing"
    assert "Take five drops." in passage.text
    assert passage.text.endswith(ROW)


def test_html_loses_no_column_and_shows_no_script(tmp_path):
    head, cells = (
        "".join(f"<{tag}>{word}{n}</{tag}>" for n in range(16))
        for tag, word in (("th", "Measurement"), ("td", "Value"))
    )
    page = (
        f'<script>steal()</script><p style="display:none">Hidden.</p><p>{DOSE}</p><table><tr>{head}<tr>{cells}</table>'
    )
    text = text_of(written(tmp_path / "a.html", page))
    assert text.startswith(DOSE)
    assert text.endswith("Measurement15: Value15")


def test_word_keeps_clause_numbers_tables_and_accepted_changes(tmp_path):
    document = docx.Document()
    document.add_heading("Dosing", 1)
    for clause in ("Pay the rent.", None, "Keep the peace."):
        document.add_paragraph(clause or "A note between two clauses.", style=clause and "List Number")
    paragraph = document.add_paragraph("The notice is ")
    for change in (
        "<w:del {}><w:r><w:delText>30 days</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>60 days.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(" Unseen.").font.hidden = True
    table = document.add_table(3, 3)
    for cell, text in zip(table._cells, (text for row in TABLE for text in row), strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    (passage,) = passages(tmp_path / "a.docx")
    assert passage.heading == "Dosing"
    assert {"2. Keep the peace.", "The notice is 60 days.", ROW} <= set(passage.text.split("\n"))


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        ('<w:r {}><w:rPr><w:highlight w:val="black"/></w:rPr><w:t>4711</w:t></w:r>', "[redacted] "),
        ("<w:r {}><w:rPr><w:dstrike/></w:rPr><w:t>30</w:t></w:r>", ""),
        ('<w:r {}><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:t>30</w:t></w:r>', ""),
        ('<w:r {}><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t></w:r>', "µ"),
        ('<w:fldSimple {} w:instr="REF a"><w:r><w:t>7.2</w:t></w:r></w:fldSimple>', "7.2"),
        ("<m:oMath {}><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>", "(1)/(2)"),
    ],
)
def test_word_is_read_as_it_is_shown(tmp_path, xml, shown):
    paragraph = (document := docx.Document()).add_paragraph("Give exactly ")
    paragraph._p.append(parse_xml(xml.format(nsdecls("w", "m"))))
    paragraph.add_run("g each day.")
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == f"Give exactly {shown}g each day."


def test_short_texts_angle_brackets_and_lettered_lists_keep_their_signs(tmp_path):
    assert text_of(written(tmp_path / "a.txt", "50 µg costs £500.".encode("cp1252"))) == "50 µg costs £500."
    assert text_of(written(tmp_path / "a.md", "Put a <script> tag first.")) == "Put a <script> tag first."
    assert text_of(written(tmp_path / "a.html", '<ol type="a"><li>Pay the rent.</ol>')) == "a. Pay the rent."
    with pytest.raises(UnreadableFileError, match="UTF-8"):
        text_of(written(tmp_path / "b.txt", "Чайник нужно очищать от накипи раз в три месяца.".encode("cp1251")))


def test_a_book_goes_through_the_same_pipeline_and_viewer(library, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml", '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>'
        )
        book.writestr(
            "a.opf",
            '<package><manifest><item id="c" href="c.xhtml"/></manifest><spine><itemref idref="c"/></spine></package>',
        )
        book.writestr("c.xhtml", "<html><body><p>Descale the kettle every 3 months.</p></body></html>")
    library.add(tmp_path / "a.epub")
    (evidence,) = library.ask("How often should the kettle be descaled?").evidence
    assert evidence.source == "a.epub, page 1"
    assert library.pages.highlights(evidence.content, evidence.marks)[1]


def test_files_that_cannot_be_read_are_named_with_their_cause(library, tmp_path):
    (folder := tmp_path / "drop").mkdir()
    files = {"slides.ppt": b"PK", "old.docx": b"\xd0\xcf\x11\xe0 etc", "cut.docx": b"PK\x03\x04", "~$lock.docx": b"x"}
    for name, content in (files | {"noise.txt": bytes(range(256)) * 9, "cut.png": b"\x89PNG\r\n"}).items():
        written(folder / name, content)
    text_pdf(tmp_path / "download", "A PDF without its ending.")
    events = []
    library.add(folder, written(tmp_path / "a.odt", "PK"), tmp_path / "download", on_event=events.append)
    ended = {event.document: f"{event.event} {event.reason}" for event in events}
    causes = {"slides.ppt": "skipped", "a.odt": FORMATS, "old.docx": "password", "cut.docx": "cut short"}
    causes |= {"noise.txt": "not text", "cut.png": "damaged", "download": "indexed"}
    assert ended.keys() == causes.keys()
    assert [name for name, cause in causes.items() if cause not in ended[name]] == []


def test_a_locked_file_opens_with_its_password_which_is_not_kept(library, tmp_path):
    file = locked_pdf(tmp_path / "a.pdf", "tangerine-42")
    for wrong in (None, "guess"):
        assert library.add(file, password=wrong)[0].event == "failed"
        assert library.documents()[0].is_locked
    assert library.add(file, password="tangerine-42")[0].event == "indexed"
    assert library.pages.words(library.documents()[0].content, 1)[0].text == "Secret"
    assert not any(b"tangerine" in part.read_bytes() for part in library.home.rglob("*") if part.is_file())
    assert library.add(file)[0].event == "duplicate"


def test_valid_utf_8_is_never_taken_for_windows_1252():
    rows = "".join(f"<tr><td>Item {n}</td><td>€{n},50</td></tr>" for n in range(12))
    assert decoded(f"<table>{rows}</table>".encode()) == f"<table>{rows}</table>"
