"""The archives that Office files and books are, and the relationships that say which part is which."""

import io
import posixpath
import re
import traceback
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zlib import error as ZlibError

from pincite import limits
from pincite.documents.formats.pieces import Piece, plain
from pincite.documents.pdf.attached import TOO_LARGE_UNPACKED
from pincite.documents.pdf.opening import CUT_SHORT
from pincite.errors import UnreadableFileError

RELATED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
POINT = 12_700  # in Office's unit of length
_MALFORMED: tuple[type[Exception], ...] = (LookupError, ValueError, SyntaxError, RuntimeError)  # the last is zipfile's
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_MATH_FORMS = {"num": "({})", "den": "/({})", "sup": "^{}", "sub": "_{}", "d": "({})", "rad": "√({})"}
EQUATIONS = (f"{_MATH}oMathPara", f"{_MATH}oMath")
CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"  # the same for older readers


class MalformedError(ValueError):
    """The file breaks the rules of its format."""


class Package:
    def __init__(self, content: bytes) -> None:
        if content.startswith(_OLD_OFFICE):
            raise UnreadableFileError(
                "This file has a password or an old Office format. Save it as a plain .docx, .xlsx or .pptx."
            )
        self._content, self._archive = content, zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in self._archive.infolist()) > limits.UNPACKED_BYTES:
            raise UnreadableFileError(TOO_LARGE_UNPACKED)
        self.names = {name.lower(): name for name in self._archive.namelist()}

    def read(self, name: str) -> bytes:
        """Office's Strict form differs from the usual one in its namespaces."""
        if name.lower() not in self.names:
            raise MalformedError(name)
        content = self._archive.read(self.names[name.lower()])
        if name.lower().endswith((".xml", ".rels")):
            return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", content)
        return content

    def find(self, name: str | None) -> bytes | None:
        return self.read(name) if name and name.lower() in self.names else None

    def xml(self, name: str | None) -> Element:
        return ElementTree.fromstring(self.find(name) or b"<none/>")

    def related(self, part: str = "") -> dict[str, str]:
        """The parts that it points at, by the relationship's id and by the last word of its type."""
        folder, name = posixpath.split(part)
        found = {}
        for relationship in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            if relationship.get("TargetMode") != "External":
                target = beside(part, relationship.get("Target", ""))
                found[relationship.get("Id", "")] = found[relationship.get("Type", "").rpartition("/")[2]] = target
        return found

    def content_type(self, part: str) -> str:
        stated = self.xml("[Content_Types].xml")
        types = {one.get("PartName", one.get("Extension", "")).lower(): one.get("ContentType", "") for one in stated}
        return types.get(f"/{part.lower()}") or types.get(part.lower().rpartition(".")[2], "")

    def in_usual_form(self) -> io.BytesIO:
        if not _STRICT.search(self._archive.read("_rels/.rels")):
            return io.BytesIO(self._content)
        rewritten = io.BytesIO()
        with zipfile.ZipFile(rewritten, "w") as target:
            for name in self.names.values():
                target.writestr(name, self.read(name))
        return rewritten


@contextmanager
def unpacked(content: bytes, program: str, *faults: type[Exception]) -> Iterator[Package]:
    """`faults` are what the format's library raises on a damaged file, besides the usual."""
    try:
        yield Package(content)
    except zipfile.BadZipFile, ZlibError, EOFError:
        raise UnreadableFileError(CUT_SHORT) from None
    except _MALFORMED + faults as error:
        if _is_bug(error):
            raise
        raise UnreadableFileError(f"This file cannot be read. Open it in {program} and save it again.") from error


def _is_bug(error: Exception) -> bool:
    """The formats' libraries meet damage with any built-in error. Pincite's own code raises its own."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_globals.get("__name__", "").startswith("pincite.") and not isinstance(error, MalformedError)


def whole(stated: str | int, base: int = 10) -> int:
    """A number that the file states. Some programs write 2 as 2.0."""
    try:
        return int(str(stated).partition(".")[0], base)
    except ValueError as error:
        raise MalformedError(stated) from error


def beside(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def equation_text(formula: Element) -> str:
    inner = formula.text or "" if formula.tag == f"{_MATH}t" else "".join(map(equation_text, formula))
    return _MATH_FORMS.get(formula.tag.removeprefix(_MATH), "{}").format(inner) if inner else ""


def diagram_pieces(data: bytes) -> list[Piece]:
    """The texts of a SmartArt diagram."""
    lines = ElementTree.fromstring(data).iter(f"{DRAWING}p")
    return [plain("paragraph", "".join(text.text or "" for text in line.iter(f"{DRAWING}t"))) for line in lines]
