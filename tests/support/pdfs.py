"""Small PDFs, written by the tests that read them."""

import io
from html import escape

import pymupdf

SHEET = pymupdf.paper_rect("a4")
BODY = pymupdf.Rect(72, 90, 523, 760)


def html_pdf(path, *pages, header=None, labels=None):
    """Each argument is a page of HTML, which runs on to further pages if it is long."""
    laid_out = io.BytesIO()
    writer = pymupdf.DocumentWriter(laid_out)
    for html in pages:
        story = pymupdf.Story(html or "<p></p>", user_css="* {font-family: sans-serif} p {font-size: 11pt}")
        story.write(writer, lambda *_: (SHEET, BODY, None))
    writer.close()
    with pymupdf.open(stream=laid_out) as document:
        for page in document if header else ():
            page.insert_text((72, 40), header, fontsize=9)
            page.insert_text((280, 810), f"Page {page.number + 1} of {len(document)}", fontsize=9)
        if labels:
            document.set_page_labels(labels)
        return save(document, path)


def text_pdf(path, *pages, **options):
    """Each argument is a page of plain text, a paragraph a line."""
    return html_pdf(
        path, *("".join(f"<p>{escape(line)}</p>" for line in page.split("\n")) for page in pages), **options
    )


def lines_pdf(path, *pages, rotation=0):
    """Each page is a list of lines, set exactly as given."""
    with pymupdf.open() as document:
        for lines in pages:
            page = document.new_page()
            page.set_rotation(rotation)
            shape = page.new_shape()  # one for the page, since each commit reads all that the page has so far
            for place, line in enumerate(lines):
                where = pymupdf.Point(72, 200 + 14 * place) * page.derotation_matrix
                shape.insert_text(where, line, fontsize=11, rotate=rotation)
            shape.commit()
        return save(document, path)


def locked_pdf(path, password="open"):
    with pymupdf.open() as document:
        document.new_page().insert_text((72, 200), "Secret")
        return save(document, path, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw=password, owner_pw="own")


def save(document, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(document.tobytes(**options))
    return path


def long_pdf(path, pages=60):
    """Enough text that indexing it can be caught in the act."""
    return lines_pdf(
        path,
        *(
            [
                f"Valve {page * 40 + line} on rack {page} is greased with compound {line * 7} each spring."
                for line in range(36)
            ]
            for page in range(pages)
        ),
    )


def drawn_pdf(path, *draw):
    """Each argument draws on a page of its own."""
    with pymupdf.open() as document:
        for one in draw:
            one(document.new_page())
        return save(document, path)


def table_page(rows, top=200, width=110, ruled=True, bold_rows=1):
    """Draws a table. None continues the cell to its left."""

    def draw(page):
        for y, row in enumerate(rows):
            for x, text in enumerate(row):
                if text is not None:
                    span = 1 + next((n for n, other in enumerate(row[x + 1 :]) if other is not None), len(row) - x - 1)
                    cell = pymupdf.Rect(50 + x * width, top + y * 22, 50 + (x + span) * width, top + (y + 1) * 22)
                    page.insert_text(cell.bl + (5, -7), text, fontsize=10, fontname="hebo" if y < bold_rows else "helv")  # noqa: RUF005
                    if ruled:
                        page.draw_rect(cell, width=0.7)

    return draw


def remapped(path, wrong, font="helv"):
    """Gives a font a character map that names `wrong(code)` for each letter that it draws."""
    pairs = " ".join(f"<{code:02x}> <{wrong(code):04x}>" for code in range(33, 127))
    with pymupdf.open(stream=path.read_bytes()) as document:
        document.update_object(table := document.get_new_xref(), "<<>>")
        document.update_stream(
            table, f"1 begincodespacerange <00> <ff> endcodespacerange 94 beginbfchar {pairs} endbfchar".encode()
        )
        for xref in {used[0] for page in document for used in page.get_fonts() if used[4] == font}:
            document.xref_set_key(xref, "ToUnicode", f"{table} 0 R")
        return save(document, path)


def with_unreadable_pages(path, text, count=1):
    """A page of text, and then pages that each hold a sign which their font does not name."""
    signs = [lambda page: page.insert_text((72, 200), "a", fontname="cour")] * count
    return remapped(drawn_pdf(path, lambda page: page.insert_text((72, 200), text), *signs), lambda _: 0xFFFD, "cour")
