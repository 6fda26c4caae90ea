"""A file of any kind as pieces. Each format's library is loaded when a file needs it."""

from functools import partial
from pathlib import PurePath

from pincite import limits
from pincite.documents.formats.decoding import decoded
from pincite.documents.formats.kinds import PICTURES, kind_of
from pincite.documents.formats.pieces import PageBreak, Pdf, Picture, Piece, Prose, plain
from pincite.documents.formats.prose import with_evident_structure
from pincite.documents.pdf import attached, writing
from pincite.errors import LockedFileError, UnreadableFileError

_INSERTED = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/plain": ".txt",
    "message/rfc822": ".mht",
    "multipart/related": ".mht",
}


def pieces_of(content: bytes, kind: str, depth: int = 0) -> list[Piece]:
    """`depth` counts the files that this one is inside."""
    attachments: list[tuple[str, bytes]] = []
    if kind == ".pdf":
        pieces, attachments = list[Piece]([Pdf(content)]), attached.portfolio_files(content)
    elif kind == ".eml":
        from pincite.documents.formats.mail import mail_parts

        pieces, attachments = mail_parts(content)
    else:
        pieces = _single(content, kind, depth)
    pieces = with_evident_structure([piece for piece in pieces if not isinstance(piece, Prose) or piece.text])
    return pieces + [piece for name, inner in attachments for piece in _attachment(name, inner, depth + 1)]


def _attachment(name: str, content: bytes, depth: int) -> list[Piece]:
    """One that cannot be read says so in its place, and the rest is still read."""
    try:
        if depth > limits.ATTACHMENT_DEPTH:
            raise UnreadableFileError(f"It is inside more than {limits.ATTACHMENT_DEPTH} other files.")
        pieces = pieces_of(content, kind_of(PurePath(name).suffix, content[:1024], len(content)), depth)
    except LockedFileError:
        pieces = [plain("note", "This attachment was not read. It has a password: save it and add it by itself.")]
    except UnreadableFileError as error:
        pieces = [plain("note", f"This attachment was not read. {error}")]
    for piece in pieces:
        if isinstance(piece, Prose) and piece.kind == "heading":
            piece.level += 1
    opening = pieces[1:] if pieces and isinstance(pieces[0], PageBreak) else pieces
    return [PageBreak(), plain("heading", f"Attachment: {name}", 1), *opening]


def _inserted(content: bytes, media_type: str, depth: int) -> list[Piece]:
    """A file that a Word file holds in place of its own text, as programs that write reports make them."""
    kind = ".docx" if "wordprocessingml" in media_type else _INSERTED.get(media_type)
    if kind is None or depth > limits.ATTACHMENT_DEPTH:
        return [plain("note", "A part of this file was not read. Open it in Word and save it again.")]
    if kind == ".mht":
        from pincite.documents.formats.mail import archived_page

        return archived_page(content)
    return _single(content, kind, depth)


def _single(content: bytes, kind: str, depth: int) -> list[Piece]:
    if kind in (".tif", ".tiff"):  # a scanner's, which may hold many pages
        return [Pdf(writing.from_picture(content, kind))]
    if kind in PICTURES:
        return [Picture(content)]
    if kind == ".docx":
        from pincite.documents.formats.word import word_pieces

        return word_pieces(content, partial(_inserted, depth=depth + 1))
    if kind == ".pptx":
        from pincite.documents.formats.slides import slide_pieces

        return slide_pieces(content)
    if kind in (".xlsx", ".xlsm"):
        from pincite.documents.formats.excel import excel_pieces

        return excel_pieces(content)
    from pincite.documents.formats import books, plain_text, sheets, web, web_tree

    if kind == ".epub":
        return books.book_pieces(content)
    if kind in (".csv", ".tsv"):
        return sheets.csv_pieces(decoded(content))
    if kind in (".txt", ".text"):
        return plain_text.text_pieces(decoded(content))
    if kind in (".md", ".markdown"):
        return web.markdown_pieces(decoded(content))
    return web.web_pieces(web_tree.page_text(content))
