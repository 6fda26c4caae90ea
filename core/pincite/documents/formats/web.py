"""Web pages, and what is written as one: Markdown, a book's chapters, the body of an e-mail."""

import binascii
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborNode

from pincite.documents.formats.grids import EMPTY, Cell, Line, cell_of, check_cell_count, table_or_layout
from pincite.documents.formats.looks import in_font
from pincite.documents.formats.numerals import numeral
from pincite.documents.formats.pieces import Picture, Piece, Prose, Run
from pincite.documents.formats.prose import paragraphs
from pincite.documents.formats.web_tree import visible_body
from pincite.documents.page.glyphs import raised
from pincite.documents.structure.model import BlockKind

Load = Callable[[str], bytes | None]

DEEPEST = 20  # of elements that are read apart; deeper ones are read as running text
POINTS_A_PIXEL = 0.75
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *_HEADINGS,
    *"""address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer
    form header hr legend li main menu nav ol p pre section summary table td text th tr ul""".split(),  # noqa: SIM905
}
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_UNDERLINED = re.compile(r"text-decoration[\w-]*\s*:[^;]*underline")
_RAISED = re.compile(r"vertical-align\s*:\s*super")
_FONT = re.compile(r"(?<!-)font-family\s*:\s*[\"']?([^\"',;]+)")
_LIST_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)")


@dataclass
class _Count:
    """Of a numbered list."""

    next: int
    step: int
    form: str


@dataclass(frozen=True)
class _Around:
    """What the elements around a node make of it."""

    kind: BlockKind = "paragraph"
    level: int = 0
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    font: str = ""
    keeps_lines: bool = False
    count: _Count | None = None
    depth: int = 0


def web_pieces(html: str, load: Load = lambda _: None) -> list[Piece]:
    """`load` gives the pictures that the same file holds. Nothing else that a page links to is loaded."""
    body, hidden = visible_body(html)
    return _Flow(hidden, load).of(body, _Around()) if body else []


def markdown_pieces(text: str) -> list[Piece]:
    from markdown_it import MarkdownIt

    # Past its nesting limit, the parser drops text.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 200}).enable(["table", "strikethrough"])
    return web_pieces(re.sub(r"&lt;br ?/?&gt;", "<br>", parser.render(text)))


class _Flow:
    def __init__(self, hidden: set[int], load: Load) -> None:
        self._hidden, self._load = hidden, load
        self._pieces: list[Piece] = []
        self._runs: list[Run] = []
        self._marker = ""  # of an item whose text has not come yet

    def of(self, root: LexborNode, outermost: _Around) -> list[Piece]:
        """Without recursion, as unclosed elements nest without end."""
        open_elements = [(root, root.iter(include_text=True), outermost)]
        while open_elements:
            parent, children, around = open_elements[-1]
            node = next(children, None)
            if node is None:
                open_elements.pop()
                self._leave(parent, around)
            elif node.mem_id in self._hidden:
                continue
            elif node.is_text_node:
                self._write(node.text_content or "", around)
            elif node.is_element_node:
                if node.tag in _BLOCKS and not (node.tag == "dd" and self._runs):
                    self._end_block(around)
                if not self._takes_whole(node, around):
                    open_elements.append((node, node.iter(include_text=True), self._enter(node, around)))
        self._end_block(outermost)
        return self._pieces

    def _write(self, text: str, around: _Around) -> None:
        if self._runs or text.strip():
            text = in_font(text if around.keeps_lines else text.replace("\n", " "), around.font)
            self._runs.append(Run(text, around.bold, around.italic, around.underlined))

    def _end_block(self, around: _Around) -> None:
        if self._runs:
            kind = "item" if self._marker and around.kind == "paragraph" else around.kind
            self._pieces += paragraphs(kind, [Run(self._marker), *self._runs], around.level)
            self._runs, self._marker = [], ""

    def _leave(self, node: LexborNode, around: _Around) -> None:
        following = node.next.next if node.next and node.next.is_text_node else node.next
        if node.tag == "dt" and self._runs and following and following.tag == "dd":  # a term stays with its meaning
            term = Prose("paragraph", self._runs).text
            self._runs = [Run(f"{term.rstrip(':')}: ", bold=True)]
        elif node.tag in _BLOCKS:
            self._end_block(around)
            self._marker = "" if node.tag == "li" else self._marker
        elif node.tag in ("button", "label"):
            self._write(" ", around)

    def _enter(self, node: LexborNode, around: _Around) -> _Around:
        tag, attributes = node.tag or "", node.attributes
        style = attributes.get("style") or ""
        if tag in ("b", "strong") or _BOLD.search(style):
            around = replace(around, bold=True)
        if tag == "u" or _UNDERLINED.search(style):
            around = replace(around, underlined=True)
        if font := (_FONT.findall(style) or [attributes.get("face")])[0]:
            around = replace(around, font=font.strip())
        if tag == "nav" or attributes.get("role") in ("navigation", "doc-toc") or _is_contents(node):
            around = replace(around, kind="furniture")
        if tag in ("i", "em"):
            return replace(around, italic=True)
        if tag == "pre":
            return replace(around, keeps_lines=True)
        if tag in _HEADINGS and around.kind != "furniture":
            return replace(around, kind="heading", level=int(tag[1]))
        if tag in ("ol", "ul", "menu"):
            return replace(around, level=around.level + 1, count=_count(node) if tag == "ol" else None)
        if tag == "li":
            self._marker = _marker(node, around.count)
        return around

    def _takes_whole(self, node: LexborNode, around: _Around) -> bool:
        if node.tag == "table" and around.depth < DEEPEST and node.attributes.get("role") != "presentation":
            self._pieces += self._table(node, around)
        elif node.tag == "br":
            self._write("\n", replace(around, keeps_lines=True))
        elif _is_raised(node) and around.depth < DEEPEST:
            self._write(raised(cell_of(self._apart(node, around)).text), around)
        elif node.tag in ("input", "select"):
            self._write(f" {_control_value(node)} ", around)
        elif node.tag in ("img", "image"):
            self._picture(node)
        else:
            return node.tag in ("title", "desc", "annotation")
        return True

    def _apart(self, node: LexborNode, around: _Around, kind: BlockKind = "paragraph") -> list[Piece]:
        return _Flow(self._hidden, self._load).of(node, _Around(kind, bold=around.bold, depth=around.depth + 1))

    def _picture(self, node: LexborNode) -> None:
        link = node.attributes.get("src") or node.attributes.get("xlink:href") or ""
        try:
            content = binascii.a2b_base64(link.partition(",")[2]) if link.startswith("data:") else self._load(link)
        except ValueError:
            content = None
        if content:
            self._pieces.append(Picture(content, POINTS_A_PIXEL * _whole(node, "width", 0) or None))

    def _table(self, table: LexborNode, around: _Around) -> list[Piece]:
        captions, grid, places = list[Piece](), list[Line](), 0
        for group in sorted(
            self._shown(table, "caption", "thead", "tbody", "tfoot"), key=lambda group: group.tag == "tfoot"
        ):
            if group.tag == "caption":
                captions += self._apart(group, around, "caption")
                continue
            reaching: dict[int, tuple[Cell, int]] = {}  # by column: a cell, and the row before which it ends
            for number, row in enumerate(self._shown(group, "tr")):
                line = {column: cell for column, (cell, end) in reaching.items() if number < end}
                column = 0
                for node in self._shown(row, "td", "th"):
                    cell = cell_of(self._apart(node, around), node.tag == "th" or group.tag == "thead")
                    while column in line:
                        column += 1
                    for spanned in range(column, column + min(1000, _whole(node, "colspan", 1) or 1)):
                        line[spanned], reaching[spanned] = cell, (cell, number + (_whole(node, "rowspan", 1) or 65534))
                grid.append([line.get(column, EMPTY) for column in range(max(line, default=-1) + 1)])
                places += len(grid[-1])
                check_cell_count(places)
        return captions + table_or_layout(grid)

    def _shown(self, node: LexborNode, *tags: str) -> list[LexborNode]:
        return [child for child in node.iter() if child.tag in tags and child.mem_id not in self._hidden]


def _is_raised(node: LexborNode) -> bool:
    return node.tag == "sup" or (node.tag == "span" and bool(_RAISED.search(node.attributes.get("style") or "")))


def _whole(node: LexborNode, attribute: str, default: int) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _list_form(node: LexborNode) -> str:
    if styled := _LIST_STYLE.search(node.attributes.get("style") or ""):
        form = "i" if styled[2] == "roman" else "a"
        return form.upper() if styled[1] == "upper" else form
    return (node.attributes.get("type") or "1")[:1]


def _count(node: LexborNode) -> _Count:
    if "reversed" in node.attributes:
        return _Count(_whole(node, "start", sum(child.tag == "li" for child in node.iter())), -1, _list_form(node))
    return _Count(_whole(node, "start", 1), 1, _list_form(node))


def _marker(item: LexborNode, count: _Count | None) -> str:
    if count is None:
        return "• "
    number = _whole(item, "value", count.next)
    count.next = number + count.step
    return f"{numeral(number, count.form)}. "


def _is_contents(node: LexborNode) -> bool:
    """A list that is nothing but links into the same page."""
    if node.tag not in ("ol", "ul") or (node.parent and node.parent.tag == "li"):
        return False
    links = node.css('a[href^="#"]')
    return len(links) > 2 and "".join(node.text().split()) == "".join("".join(a.text() for a in links).split())


def _control_value(node: LexborNode) -> str:
    if node.tag == "select":
        return ", ".join(option.text() for option in node.css("option[selected]") or node.css("option")[:1])
    kind = (node.attributes.get("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return "(ticked)" if "checked" in node.attributes else "(not ticked)"
    return "" if kind in ("hidden", "password") else node.attributes.get("value") or ""
