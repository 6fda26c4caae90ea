"""Set each texts/*.txt as a PDF in docs/, ready for `pincite-cli fit`. Run from the tests folder's parent."""

import shutil
import sys
from html import escape
from pathlib import Path

from pincite_resources import SAMPLE

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from support.pdfs import html_pdf  # noqa: E402


def as_html(page):
    lines = page.strip().split("\n")
    return "".join(f"<h3>{escape(line[2:])}</h3>" if line[:2] == "# " else f"<p>{escape(line)}</p>" for line in lines)


def make_docs(folder):
    for text in (HERE / "texts").glob("*.txt"):
        html_pdf(folder / f"{text.stem}.pdf", *map(as_html, text.read_text("utf-8").split("\n---\n")))
    shutil.copyfile(SAMPLE, folder / "sample.pdf")
    return folder


if __name__ == "__main__":
    make_docs(HERE / "docs")
