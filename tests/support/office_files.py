"""One made-up document, written in each format. Its words are all different, so that each can be counted."""

import csv
import io
import random
import re
import zipfile
from email.message import EmailMessage

import docx
import openpyxl
import pptx
import pymupdf

WORD = re.compile(r"[Ww]q\d+z")
HIDDEN = "Unseen"


def made_up(seed):
    """Parts as (kind, content): with tall cells, wide and long tables, deep lists and very long lines."""
    chance, numbers = random.Random(seed), iter(range(10**6))

    def words(*counts, joint=" "):
        return joint.join(f"wq{next(numbers)}z" for _ in range(chance.choice(counts))).capitalize()

    def table(rows, columns, *counts):
        body = [[words(1)] + [words(*counts) for _ in range(columns - 1)] for _ in range(rows)]
        return [[words(1, 2) for _ in range(columns)], *body]

    makers = [
        lambda: ("heading", words(1, 4)),
        lambda: ("paragraph", words(3, 40, 500) + "."),
        lambda: ("paragraph", words(450, joint=",")),
        lambda: ("list", [words(2, 25) for _ in range(chance.choice((3, 25)))]),
        lambda: ("table", table(3, 3, 0, 1, 6)),
        lambda: ("table", table(2, 2, 60, 200, 900)),
        lambda: ("table", table(2, 30, 0, 1, 3)),
        lambda: ("table", table(70, 3, 0, 1, 12)),
    ]
    return [make() for make in chance.sample(makers * 2, 9)]


def as_html(parts):
    def part(kind, content):
        if kind == "table":
            return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in content) + "</table>"
        if kind == "list":
            return "<ul><li>" + "<ul><li>".join(content) + "</ul>" * len(content)
        return f"<h2>{content}</h2>" if kind == "heading" else f"<div>{content}<span class=off>{HIDDEN}</span>"

    return ("<style>.off { display: none }</style>" + "".join(part(*one) for one in parts)).encode()


def as_markdown(parts):
    def part(kind, content):
        if kind == "table":
            return "\n".join(f"|{'|'.join(row)}|" for row in [content[0], ["---"] * len(content[0]), *content[1:]])
        if kind == "list":
            return "\n".join(f"{'  ' * depth}- {text}" for depth, text in enumerate(content))
        return f"## {content}" if kind == "heading" else content

    return "\n\n".join(part(*one) for one in parts).encode()


def as_word(parts):
    document = docx.Document()
    for kind, content in parts:
        if kind == "table":
            for row, texts in zip(document.add_table(len(content), len(content[0]))._tbl.tr_lst, content, strict=True):
                for cell, text in zip(row.tc_lst, texts, strict=True):
                    cell.p_lst[0].add_r().text = text
        else:
            style = {"heading": "Heading 1", "list": "List Number"}.get(kind)
            for text in content if kind == "list" else [content]:
                document.add_paragraph(text, style).add_run(HIDDEN).font.hidden = True
    return saved(document)


def as_slides(parts):
    deck = pptx.Presentation()
    for kind, content in [*parts, ("hidden", HIDDEN)]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        if kind == "table":
            table = slide.shapes.add_table(len(content), len(content[0]), 0, 0, 10**6, 10**6).table
            for cell, text in zip(table.iter_cells(), (text for row in content for text in row), strict=True):
                cell.text = text
        elif kind == "list":
            slide.placeholders[1].text = "\n".join(content)
        elif kind == "paragraph":
            slide.notes_slide.notes_text_frame.text = content
        else:
            slide.shapes.title.text = content
            slide.element.set("show", "0" if kind == "hidden" else "1")
    return saved(deck)


def _rows(parts):
    for kind, content in parts:
        yield from content if kind == "table" else [[text] for text in content] if kind == "list" else [[content]]
        yield []


def as_workbook(parts):
    book = openpyxl.Workbook()
    book.active.append([HIDDEN])
    book.active.row_dimensions[1].hidden = True
    for number, row in enumerate(_rows(parts), 2):
        for column, text in enumerate(row, 1):
            book.active.cell(number, column, text)
    book.create_sheet().append([HIDDEN])
    book.worksheets[1].sheet_state = "hidden"
    return saved(book)


def as_csv(parts):
    csv.writer(text := io.StringIO()).writerows(_rows(parts))
    return text.getvalue().encode()


def as_book(parts):
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="a/a.opf"/></container>',
            "a/a.opf": '<package><item id="c" href="c%20d.xhtml"/><itemref idref="c"/></package>',
            "a/c d.xhtml": b"<title/>" + as_html(parts),
        }
    )


def as_mail(parts):
    message = mail(as_markdown(parts[:3]).decode())
    message.add_alternative(as_html(parts[:3]).decode(), subtype="html")
    message.add_attachment(as_word(parts[3:]), "application", "octet-stream", filename="a.docx")
    return message.as_bytes()


def as_portfolio(parts):
    return portfolio({"a.html": as_html(parts[:4]), "b.xlsx": as_workbook(parts[4:])})


def mail(text, **options):
    message = EmailMessage()
    message["Subject"], message["From"] = "Roof – quote", "office@example.org"
    message.set_content(text, **options)
    return message


def portfolio(files):
    with pymupdf.open() as document:
        document.new_page().insert_text((72, 72), "This is a bundle of files.")
        for name, content in files.items():
            document.embfile_add(name, content)
        document.xref_set_key(document.pdf_catalog(), "Collection", "<</Type/Collection>>")
        return document.tobytes()


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


WRITERS = {
    ".html": as_html,
    ".md": as_markdown,
    ".txt": as_markdown,
    ".docx": as_word,
    ".pptx": as_slides,
    ".xlsx": as_workbook,
    ".csv": as_csv,
    ".epub": as_book,
    ".eml": as_mail,
    ".pdf": as_portfolio,
}
