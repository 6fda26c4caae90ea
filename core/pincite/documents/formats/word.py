"""Word files as HTML, with the text that Word shows: changes accepted, clauses numbered, nothing hidden."""

import io
import zipfile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mammoth

from pincite.documents.formats.word_numbering import Numbering, W, value_at
from pincite.documents.model import REDACTED
from pincite.documents.page.glyphs import clean, in_symbol_font
from pincite.errors import UnreadableFileError

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
TEXTS = ("word/document.xml", "word/footnotes.xml", "word/endnotes.xml")
NUMBERING, STYLES = "word/numbering.xml", "word/styles.xml"
STYLE_MAP = "p[style-name='Title'] => h1:fresh\np[style-name='caption'] => p:fresh > strong"
_MATH_FORMS = {"num": "({})", "den": "/({})", "sup": "^{}", "sub": "_{}", "d": "({})", "rad": "√({})"}


def word_as_html(file: Path) -> str:
    try:
        return str(
            mammoth.convert_to_html(_as_shown(file), style_map=STYLE_MAP, include_embedded_style_map=False).value
        )
    except (KeyError, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise UnreadableFileError("This Word file cannot be read. Open it in Word and save it again.") from error


def _as_shown(file: Path) -> io.BytesIO:
    """What mammoth would get wrong or leave out is settled in the file first."""
    rewritten = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(rewritten, "w") as target:
        names = set(source.namelist())
        numbering, styles = (
            ElementTree.fromstring(source.read(n) if n in names else "<none/>") for n in (NUMBERING, STYLES)
        )
        for name in names - {NUMBERING}:
            content = source.read(name)
            if name in TEXTS:
                _rewrite(part := ElementTree.fromstring(content), Numbering(numbering, styles), styles)
                content = ElementTree.tostring(part)
            target.writestr(name, content)
    return rewritten


def _rewrite(part: Element, numbering: Numbering, styles: Element) -> None:
    by_id = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
    on_paper = set(part.findall(f"{W}body/{W}p"))  # in a cell or a box, white text has a colour behind it
    for paragraph in list(part.iter(f"{W}p")):
        is_bare = (
            paragraph in on_paper and paragraph.find(f".//{W}shd") is None and not value_at(paragraph, "pPr/pStyle")
        )
        for run in paragraph.findall(f"{W}r") + paragraph.findall(f"*/{W}r"):
            _show_run(run, by_id.get(value_at(run, "rPr/rStyle")), is_bare)
        if value_at(paragraph, "pPr/rPr/del", "") is None and (label := numbering.label(paragraph)):
            paragraph.insert(0, _written(Element(""), f"{label} "))
    for field in part.iter(f"{W}fldSimple"):
        field.tag = f"{W}smartTag"  # whose text mammoth keeps
    for equation in [*part.iter(f"{MATH}oMathPara"), *part.iter(f"{MATH}oMath")]:
        _written(equation, _in_a_line(equation))


def _show_run(run: Element, style: Element | None, on_white: bool) -> None:
    def setting(name: str, attribute: str = "val") -> str:
        found = (one.find(f"{W}rPr/{W}{name}") for one in (run, style) if one is not None)
        return next((one.get(f"{W}{attribute}", "1") for one in found if one is not None), "").lower()

    is_white = setting("color") == "ffffff"
    if any(setting(name) in ("1", "true", "on") for name in ("vanish", "strike", "dstrike")):
        run.clear()
    elif setting("highlight") == "black" or (setting("shd", "fill") == "000000" and not is_white):
        _written(run, f" {REDACTED} ")
    elif is_white and on_white and not setting("highlight"):
        run.clear()
    elif setting("rFonts", "ascii") == "symbol":
        for text in run.iter(f"{W}t"):
            text.text = " ".join(map(clean, in_symbol_font(text.text or "").split(" ")))


def _in_a_line(formula: Element) -> str:
    inner = formula.text or "" if formula.tag == f"{MATH}t" else "".join(map(_in_a_line, formula))
    return _MATH_FORMS.get(formula.tag.removeprefix(MATH), "{}").format(inner) if inner else ""


def _written(element: Element, text: str) -> Element:
    """Makes it a plain run of that text."""
    element.clear()
    element.tag = f"{W}r"
    ElementTree.SubElement(element, f"{W}t").text = text
    return element
