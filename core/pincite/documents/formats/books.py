"""EPUB books: their chapters, in the order of the spine."""

from pincite.documents.formats import office
from pincite.documents.formats.pieces import PageBreak, Piece
from pincite.documents.formats.web import web_pieces
from pincite.documents.formats.web_tree import page_text
from pincite.errors import UnreadableFileError

_LOCKS = {"meta-inf/rights.xml", "meta-inf/license.lcpl", "meta-inf/sinf.xml"}


def book_pieces(content: bytes) -> list[Piece]:
    with office.unpacked(content, "an e-book editor") as package:
        if _LOCKS & package.names.keys():
            raise UnreadableFileError("The book is copy-protected, and Pincite cannot read it.")
        roots = package.xml("META-INF/container.xml").findall(".//{*}rootfile")
        root = roots[0].get("full-path", "") if roots else ""
        book = package.xml(root)
        files = {item.get("id"): office.beside(root, item.get("href", "")) for item in book.iterfind(".//{*}item")}
        chapters = [files.get(entry.get("idref"), "") for entry in book.iterfind(".//{*}itemref")]
        return [piece for chapter in chapters for piece in _chapter(package, chapter)]


def _chapter(package: office.Package, name: str) -> list[Piece]:
    html = page_text(package.read(name))
    return [PageBreak(), *web_pieces(html, lambda link: package.find(office.beside(name, link)))]
