"""Word files, with the text that Word shows: changes accepted, clauses numbered, nothing hidden."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from xml.etree.ElementTree import Element

from pincite.documents.formats import office
from pincite.documents.formats.grids import EMPTY, Line, cell_of, table_or_layout
from pincite.documents.formats.looks import in_font
from pincite.documents.formats.office import DRAWING, RELATED, MalformedError, Package, whole
from pincite.documents.formats.pieces import PageBreak, Picture, Piece, Run, plain
from pincite.documents.formats.prose import paragraphs
from pincite.documents.formats.word_numbering import Numbering, W, value_at
from pincite.documents.formats.word_styles import Settings, Styles, behind_cell, is_on, is_unseen, shown_run
from pincite.documents.model import note_text
from pincite.documents.page.glyphs import as_dingbat
from pincite.documents.structure.model import BlockKind

MOST_COLUMNS = 63  # Word's own limit
_EXTENT = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}extent"
_PICTURES = (f"{DRAWING}blip", "{urn:schemas-microsoft-com:vml}imagedata")
_GONE = (f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}sdtPr")
_SIGNS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_TICKS = {"☒": "(ticked) ", "☑": "(ticked) ", "☐": "(not ticked) ", "\uf0fe": "(ticked) ", "\uf0fc": "✓"}
_DINGBATS = {  # by font, the codes of its ticked and of its empty boxes
    "wingdings": ((0x78, 0xFD, 0xFE), (0x6F, 0x70, 0x71, 0x72, 0xA8)),
    "wingdings 2": ((0x51, 0x52, 0x53, 0x54), (0x2A, 0xA3)),
}
_COUNTS_PAGES = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE)
_NUMBER = "\u2800"  # stands in for a page's number
_PAGE_NUMBER = re.compile(rf"[\s|–-]*(?:page )?{_NUMBER}(?: ?(?:of|/) ?{_NUMBER})?[\s|–-]*", re.IGNORECASE)
_NOTES = {f"{W}footnoteReference": "footnotes", f"{W}endnoteReference": "endnotes"}


ReadInserted = Callable[[bytes, str], list[Piece]]


def word_pieces(content: bytes, read_inserted: ReadInserted) -> list[Piece]:
    """`read_inserted` takes the content and the media type of a file that Word merges in when it opens this one."""
    with office.unpacked(content, "Word") as package:
        if not (main := package.related().get("officeDocument")):
            raise MalformedError
        return _Document(package, main, read_inserted).pieces()


def _body_of(parent: Element) -> Iterator[Element]:
    """Where the end of a paragraph has been deleted, its text runs on into the next."""
    blocks, carried = list(_within(parent, f"{W}p", f"{W}tbl", f"{W}altChunk")), list[Element]()
    for block, following in zip_longest(blocks, blocks[1:]):
        has_no_end = any(value_at(block, f"pPr/rPr/{mark}", "1") for mark in ("del", "moveFrom"))
        if has_no_end and following is not None and following.tag == f"{W}p":
            carried += [child for child in block if child.tag != f"{W}pPr"]
        else:
            block[:0], carried = carried, []
            yield block


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements of these kinds, through controls, links and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag == office.CHOICE:
            yield from (found for choice in child[:1] for found in _within(choice, *tags))
        elif child.tag not in _GONE:
            yield from _within(child, *tags)


class _Document:
    def __init__(self, package: Package, main: str, read_inserted: ReadInserted) -> None:
        self._package, self._main, self._read_inserted = package, main, read_inserted
        self._parts = self._links = package.related(main)
        styles = package.xml(self._parts.get("styles"))
        self._styles, self._numbering = Styles(styles), Numbering(package.xml(self._parts.get("numbering")), styles)
        kinds = (*_NOTES.values(), "comments")
        notes = ((kind, note) for kind in kinds for note in package.xml(self._parts.get(kind)))
        self._notes = {(kind, note.get(f"{W}id")): note for kind, note in notes}
        self._notes_cited = 0
        self._notes_due: list[Piece] = []

    def pieces(self) -> list[Piece]:
        root, body = self._package.xml(self._main), list[Piece]()
        paper = {"page": next((page.get(f"{W}color", "auto").lower() for page in root.iter(f"{W}background")), "auto")}
        for element in _body_of(root):
            body += self._block(element, paper) + self._notes_due
            self._notes_due = []
        # The footer too comes first, where it belongs to no section.
        margins = dict.fromkeys(self._margins(root, "header") + self._margins(root, "footer"))
        return [*(plain("note", text) for text in margins), *body]

    def _margins(self, root: Element, kind: str) -> list[str]:
        """What the headers or the footers say, without Word's page numbers."""
        texts, self._links = [], {}
        for section in root.iter(f"{W}sectPr"):
            for reference in section.findall(f"{W}{kind}Reference"):
                if reference.get(f"{W}type") != "first" or section.find(f"{W}titlePg") is not None:
                    part = self._package.xml(self._parts.get(reference.get(f"{RELATED}id", "")))
                    _blank_page_numbers(part)
                    texts += [_PAGE_NUMBER.sub(" ", cell_of([one]).text).strip() for one in self._blocks(part)]
        return [text for text in texts if text.lower() not in ("", "page", "page of")]

    def _blocks(self, parent: Element, behind: Settings | None = None) -> list[Piece]:
        return [piece for element in _body_of(parent) for piece in self._block(element, behind or {})]

    def _block(self, element: Element, behind: Settings) -> list[Piece]:
        if element.tag == f"{W}altChunk":
            part = self._links.get(element.get(f"{RELATED}id", ""), "")
            return self._read_inserted(self._package.find(part) or b"", self._package.content_type(part))
        return self._paragraph(element, behind) if element.tag == f"{W}p" else self._table(element)

    def _table(self, table: Element) -> list[Piece]:
        grid: list[Line] = []
        for row in _within(table, f"{W}tr"):
            if row.find(f"{W}trPr/{W}del") is not None:
                continue
            line = [EMPTY] * min(MOST_COLUMNS, whole(value_at(row, "trPr/gridBefore") or 0))
            is_header = value_at(row, "trPr/tblHeader", "1") in ("1", "true", "on")
            for element in _within(row, f"{W}tc"):
                if value_at(element, "tcPr/vMerge", "continue") == "continue" and grid and len(line) < len(grid[-1]):
                    cell = grid[-1][len(line)]
                elif value_at(element, "tcPr/hMerge", "continue") == "continue" and line:
                    cell = line[-1]
                else:
                    cell = cell_of(self._blocks(element, behind_cell(element)), is_header)
                line += [cell] * min(MOST_COLUMNS, whole(value_at(element, "tcPr/gridSpan") or 1))
            grid.append(line)
        return table_or_layout(grid)

    def _paragraph(self, paragraph: Element, behind: Settings) -> list[Piece]:
        settings, content = self._styles.of_paragraph(paragraph) | behind, list[Run | Piece]()
        for element in _shown_runs(paragraph):
            if element.tag in office.EQUATIONS:
                content.append(Run(office.equation_text(element)))
                continue
            own = self._styles.of_run(element, settings)
            if not is_unseen(own):
                content += self._run(element, own)
        runs = [one for one in content if isinstance(one, Run)]
        is_gone = not runs and any(value_at(paragraph, f"pPr/rPr/{mark}", "1") for mark in ("del", "vanish"))
        label = "" if is_gone or "numPr" not in settings else self._numbering.label(paragraph)
        kind, level = _kind(settings)
        if label and kind == "paragraph":
            kind, level = "item", self._numbering.level(paragraph)
        if _is_contents_entry(paragraph):
            kind = "furniture"
        has_text = any(run.text.strip() for run in runs)
        prose = paragraphs(kind, [Run(f"{label} ", runs[0].bold), *runs], level) if has_text else []
        others = [one for one in content if not isinstance(one, Run)]
        if content and isinstance(content[0], PageBreak):
            return [others[0], *prose, *others[1:]]
        breaks = [PageBreak()] if is_on(settings, "pageBreakBefore") else []
        return [*breaks, *prose, *others]

    def _run(self, run: Element, settings: Settings) -> Iterator[Run | Piece]:
        for element in run:
            if element.tag == f"{W}t":
                yield shown_run(_TICKS.get(element.text or "", element.text or ""), settings)
            elif element.tag == f"{W}sym":
                yield shown_run(_symbol(element), settings)
            elif element.tag in _SIGNS:
                if element.get(f"{W}type") == "page":
                    yield PageBreak()
                yield Run(_SIGNS[element.tag])
            elif element.tag in _NOTES:
                yield self._cite(_NOTES[element.tag], element.get(f"{W}id"))
            elif element.tag == f"{W}commentReference":
                self._comment(element.get(f"{W}id"))
            elif element.tag == f"{W}fldChar":
                yield Run(_form_value(element))
            elif element.tag == f"{W}ruby":
                yield from (shown_run(text.text or "", settings) for text in element.iterfind(f"{W}rubyBase//{W}t"))
            elif element.tag != f"{W}rPr":
                yield from self._drawn(element[0] if element.tag == office.CHOICE and len(element) else element)

    def _drawn(self, drawing: Element) -> Iterator[Piece]:
        """Pictures, text boxes and diagrams."""
        extent = next(drawing.iter(_EXTENT), None)
        width = None if extent is None else whole(extent.get("cx", 0)) / office.POINT
        for element in _within(drawing, f"{W}txbxContent", office.DIAGRAM, *_PICTURES):
            link = element.get(f"{RELATED}embed") or element.get(f"{RELATED}id") or element.get(f"{RELATED}dm", "")
            if element.tag == f"{W}txbxContent":
                yield from self._blocks(element)
            elif content := self._package.find(self._links.get(link)):
                yield from (
                    office.diagram_pieces(content) if element.tag == office.DIAGRAM else [Picture(content, width)]
                )

    def _cite(self, kind: str, key: str | None) -> Run:
        """The note follows the paragraph or the table that cites it."""
        if (note := self._notes.pop((kind, key), None)) is None:
            return Run("")
        self._notes_cited += 1
        mark = f"[{self._notes_cited}]"
        self._notes_due.append(plain("note", f"{mark} {self._text_of(note)}"))
        return Run(f" {mark}")

    def _comment(self, key: str | None) -> None:
        comment = self._notes.pop(("comments", key), None)
        if comment is not None and (text := self._text_of(comment)):
            self._notes_due.append(plain("note", note_text("Comment", comment.get(f"{W}author", ""), text)))

    def _text_of(self, note: Element) -> str:
        """It is in a part of its own, where the body's links mean nothing."""
        links, self._links = self._links, {}
        text = cell_of(self._blocks(note)).text
        self._links = links
        return text


def _symbol(element: Element) -> str:
    """The same code is another sign in each font."""
    code, font = whole(element.get(f"{W}char", "20"), 16) % 0x10000, element.get(f"{W}font", "").lower()
    if font in _DINGBATS:
        ticked, empty = _DINGBATS[font]
        if code % 256 in ticked + empty:
            return _TICKS["☒" if code % 256 in ticked else "☐"]
        return as_dingbat(chr(code), font.title(), starts_line=True)
    return _TICKS.get(chr(code)) or in_font(chr(code), font)


def _shown_runs(paragraph: Element) -> Iterator[Element]:
    """A field inside another's instruction has a result, which Word does not show."""
    in_instruction: list[bool] = []
    for element in _within(paragraph, f"{W}r", *office.EQUATIONS):
        for mark in element.iterfind(f"{W}fldChar"):
            step = mark.get(f"{W}fldCharType")
            if step != "begin":
                del in_instruction[-1:]
            if step != "end":
                in_instruction.append(step == "begin")
        if not any(in_instruction[:-1]):
            yield element


def _kind(settings: Settings) -> tuple[BlockKind, int]:
    name, outline = settings.get("name", ""), whole(settings.get("outlineLvl", 9))
    if re.fullmatch(r"toc ?(?:\d|heading)|table of figures|index \d", name):
        return "furniture", 0
    if name == "title":
        return "heading", 1
    if numbered := re.fullmatch(r"heading ?(\d)", name):
        return "heading", int(numbered[1]) + 1
    if outline < 9:
        return "heading", outline + 2
    return "paragraph", 0


def _blank_page_numbers(part: Element) -> None:
    """They are those of Word's pages, which are not the viewer's."""
    in_field = False
    for element in part.iter():
        if element.tag in (f"{W}instrText", f"{W}fldSimple"):
            in_field |= bool(_COUNTS_PAGES.match(element.get(f"{W}instr") or element.text or ""))
            in_field &= element.tag == f"{W}instrText" or element.find(f".//{W}t") is not None
        elif element.get(f"{W}fldCharType") == "end":
            in_field = False
        elif element.tag == f"{W}t" and in_field:
            element.text, in_field = _NUMBER, False


def _is_contents_entry(paragraph: Element) -> bool:
    links = [link for link in paragraph.iter(f"{W}hyperlink") if link.get(f"{W}anchor", "").startswith("_Toc")]
    return any("PAGEREF" in (field.text or "") for link in links for field in link.iter(f"{W}instrText"))


def _form_value(field: Element) -> str:
    """The older tick boxes and drop-down lists keep their value out of the text."""
    if (box := field.find(f"{W}ffData/{W}checkBox")) is not None:
        state = value_at(box, "checked", "1") or value_at(box, "default")
        return _TICKS["☒" if state in ("1", "true", "on") else "☐"]
    entries = [entry.get(f"{W}val", "") for entry in field.iter(f"{W}listEntry")]
    chosen = whole(value_at(field, "ffData/ddList/result") or value_at(field, "ffData/ddList/default") or 0)
    return "".join(entries[chosen : chosen + 1])
