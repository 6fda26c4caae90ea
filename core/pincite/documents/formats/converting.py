"""Turn a file of any supported kind into a PDF."""

import re
import unicodedata
import zipfile
from html import escape
from pathlib import Path

from pincite import limits
from pincite.documents.formats.kinds import PICTURES, TEXTS
from pincite.documents.pdf import writing
from pincite.documents.pdf.opening import CUT_SHORT
from pincite.errors import UnreadableFileError

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # among more, a short text's µ or £ is guessed wrongly
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")  # a NUL would end the text for MuPDF
_UNSETTABLE = re.compile("[\u3300-\u33ff\U00010000-\U0010ffff]")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BOOK_LOCKS = {"META-INF/rights.xml", "META-INF/license.lcpl", "META-INF/sinf.xml"}


def as_pdf(file: Path, kind: str) -> bytes:
    if kind in PICTURES:
        return writing.from_picture(str(file), kind)
    if kind in TEXTS:
        return writing.from_html(_spelt_out(_as_html(_decoded(file), kind)))
    members = _checked_members(file)
    if kind == ".epub":
        if _BOOK_LOCKS & members:
            raise UnreadableFileError("The book is copy-protected, and Pincite cannot read it.")
        return writing.from_book(str(file))
    from pincite.documents.formats.word import word_as_html

    return writing.from_html(_spelt_out(word_as_html(file)))


def _decoded(file: Path) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(file.read_bytes(), cp_isolation=ENCODINGS).best()
    if text is None:
        raise UnreadableFileError("This is not text, or is in an old encoding. Save it as UTF-8 text and add that.")
    return _CONTROLS.sub("", re.sub("\r\n?", "\n", str(text)))


def _as_html(text: str, kind: str) -> str:
    if kind in (".txt", ".text"):
        pages = (f"<pre>{escape(page.expandtabs())}</pre>" for page in text.split("\f"))
        return '<div style="page-break-after: always"></div>'.join(pages)
    if kind in (".md", ".markdown"):
        from markdown_it import MarkdownIt

        return str(MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).render(text))
    return text


def _spelt_out(html: str) -> str:
    """MuPDF would set these as other characters, or as none."""

    def plain(found: re.Match[str]) -> str:
        sign = unicodedata.normalize("NFKC", found[0])
        return sign if sign != found[0] else f"({unicodedata.name(sign, '?').lower()})"

    return _UNSETTABLE.sub(plain, html)


def _checked_members(archive: Path) -> set[str]:
    with archive.open("rb") as stream:
        if stream.read(4) == _OLD_OFFICE:
            raise UnreadableFileError("This Word file has a password or the old .doc format. Save it as a plain .docx.")
    try:
        with zipfile.ZipFile(archive) as opened:
            members = opened.infolist()
    except zipfile.BadZipFile:
        raise UnreadableFileError(CUT_SHORT) from None
    if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
        raise UnreadableFileError(f"Unpacked, the file is over the limit of {limits.UNPACKED_BYTES // limits.MB:,} MB.")
    return {member.filename for member in members}


def unpack_portfolio(path: str) -> None:
    """Adds the files inside a PDF portfolio to its pages."""
