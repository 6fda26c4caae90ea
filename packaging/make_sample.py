"""Set sample.html as the sample PDF in resources/. Run it after editing the text."""

import io
from pathlib import Path

import pymupdf

HERE = Path(__file__).parent
TARGET = HERE.parent / "resources" / "pincite_resources" / "sample" / "Sample protocol (fictional).pdf"
STYLE = """
    * { font-family: sans-serif; }
    p { font-size: 11pt; line-height: 1.4; margin: 0 0 7pt; }
    h1 { font-size: 21pt; color: #1d3557; margin: 0 0 12pt; }
    h2 { font-size: 15pt; color: #1d3557; margin: 16pt 0 6pt; page-break-after: avoid; }
    h3 { font-size: 12pt; margin: 10pt 0 4pt; page-break-after: avoid; }
    .item { margin: 0 0 3pt 14pt; }
    .notice { color: #9b2226; }
"""


def main() -> None:
    sheet, laid_out = pymupdf.paper_rect("a4"), io.BytesIO()
    writer = pymupdf.DocumentWriter(laid_out)
    story = pymupdf.Story((HERE / "sample.html").read_text("utf-8"), user_css=STYLE)
    story.write(writer, lambda *_: (sheet, pymupdf.Rect(64, 72, sheet.width - 64, sheet.height - 72), None))
    writer.close()
    with pymupdf.open(stream=laid_out) as document:
        for number in range(len(document)):
            footer = f"Fictional sample protocol VLS-204    Page {number + 1}"
            document[number].insert_text((76, sheet.height - 40), footer, fontsize=8, color=(0.4, 0.4, 0.4))
        document.subset_fonts()
        document.ez_save(TARGET)


if __name__ == "__main__":
    main()
