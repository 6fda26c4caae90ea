"""A web page's elements as a browser builds them, without those that it would not show."""

import re
from contextlib import suppress
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from pincite.documents.formats.decoding import decoded
from pincite.documents.model import REDACTED

Rule = tuple[str, str]  # a selector and its settings

_UNSEEN = "script, style, template, noscript, iframe, datalist, rp, rt, del, s, strike, [hidden], dialog:not([open])"
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[\w-]*\s*:[^;]*line-through", re.I)
_SHOWING = re.compile(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible", re.IGNORECASE)
_MINUTE = re.compile(r"font-size\s*:\s*[01](?:px|pt)?\s*(?:;|$)", re.IGNORECASE)
_WHITE = re.compile(r"(?<!-)color\s*:\s*(?:white\b|#fff(?:fff)?\b|rgb\(255, ?255, ?255\))", re.IGNORECASE)
_IS_BLACK = r"\s*:\s*(?:black\b|#000(?:000)?\b|rgb\(0, ?0, ?0\))"
_BLACK = re.compile(rf"(?<!-)color{_IS_BLACK}", re.IGNORECASE)
_COLOURED = re.compile(r"(?<!-)color", re.IGNORECASE)
_BLACKED_OUT = re.compile(rf"background(?:-color)?{_IS_BLACK}", re.IGNORECASE)
_INK = re.compile(r"(?<!-)color\s*:([^;]*)", re.IGNORECASE)
_FILL = re.compile(r"background(?:-color)?\s*:([^;]*)", re.IGNORECASE)
_EVERY_SCREEN = re.compile(r"\s*(?:only )?(?:screen|all)\s*", re.IGNORECASE)
_DECLARED = re.compile(rb"<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*[\"']?(?!utf-16)([\w:-]+)", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|b|i|s|span|div)(\s[^<>]*)?/>")


def page_text(content: bytes, declared: str | None = None) -> str:
    own = _DECLARED.search(content[:8192])
    return decoded(content, declared or (own[1].decode() if own else None))


def visible_body(html: str) -> tuple[LexborNode | None, set[int]]:
    """With the `mem_id` of each element that is not shown."""
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))  # in XHTML they do not swallow the rest
    rules = _rules(page)
    hidden = _hidden_by(rules, page)
    is_white = not re.search("background|bgcolor|stylesheet", html, re.IGNORECASE)
    covered = [selector for selector, settings in rules if _BLACKED_OUT.search(settings) and _BLACK.search(settings)]
    blacked_out = {node for selector in covered for node in _selected(page, selector)}
    white_type = (node for node in page.css("font[color]") if _WHITE.match(f"color: {node.attributes['color']}"))
    hidden |= {node.mem_id for node in white_type if is_white}
    for node in page.css("[style]"):
        settings = node.attributes["style"] or ""
        is_minute = _MINUTE.search(settings) and not any(node.iter())
        is_black = _BLACK.search(settings) or not _COLOURED.search(settings)
        if _HIDING.search(settings) or is_minute or (is_white and _WHITE.search(settings)):
            hidden.add(node.mem_id)
        elif _BLACKED_OUT.search(settings) and is_black:
            blacked_out.add(node.mem_id)
        elif _SHOWING.search(settings):
            hidden.discard(node.mem_id)
    for node in page.css("span, mark") if blacked_out else ():
        if node.mem_id in blacked_out and node.mem_id not in hidden:
            hidden.add(node.mem_id)
            node.insert_before(f" {REDACTED} ")
    for cell in _blacked_out_cells(page, rules):
        content = list(cell.iter(include_text=True))
        hidden |= {node.mem_id for node in content}
        content[0].insert_before(REDACTED)
    hidden |= {link.mem_id for link in page.css('a[href^="#"]') if link.text() in ("¶", "#")}  # beside a heading
    return page.body, hidden | _selected(page, _UNSEEN)


def _blacked_out_cells(page: LexborHTMLParser, rules: list[Rule]) -> list[LexborNode]:
    """Those with black text on black. Most black cells are headers, whose text some rule makes light."""
    fills = _are_black(page, rules, _FILL, "bgcolor")
    if not any(fills.values()):
        return []
    inks = _are_black(page, rules, _INK, "color", "text")
    is_black_unless_stated = page.css_first("link[rel~=stylesheet]") is None

    def is_blacked_out(cell: LexborNode) -> bool:
        row = cell.parent or cell
        if not fills.get(cell.mem_id, fills.get(row.mem_id)):
            return False
        texts = [node for node in cell.traverse(include_text=True) if (node.text_content or "").strip()]
        return bool(texts) and all(
            _inherited(text, inks, is_black_unless_stated) and _inherited(text, fills, True) for text in texts
        )

    return list(filter(is_blacked_out, page.css("td, th")))


def _are_black(
    page: LexborHTMLParser, rules: list[Rule], setting: re.Pattern[str], *attributes: str
) -> dict[int, bool]:
    """For each element that states this colour: in an attribute, by a rule or in its own style, the strongest last."""
    colours = {node.mem_id: node.attributes[name] or "" for name in attributes for node in page.css(f"[{name}]")}
    for selector, settings in rules:
        if stated := setting.findall(settings):
            colours |= dict.fromkeys(_selected(page, selector), stated[-1])
    for node in page.css("[style]"):
        if stated := setting.findall(node.attributes["style"] or ""):
            colours[node.mem_id] = stated[-1]
    return {element: bool(_BLACK.match(f"color: {colour}")) for element, colour in colours.items()}


def _inherited(node: LexborNode | None, stated: dict[int, bool], default: bool) -> bool:
    while node is not None and node.mem_id not in stated:
        node = node.parent
    return default if node is None else stated[node.mem_id]


def _rules(page: LexborHTMLParser) -> list[Rule]:
    """The weakest first."""
    rules: list[Any] = []
    for sheet in page.css("style:not([media=print])"):
        for rule in tinycss2.parse_stylesheet(sheet.text()):
            is_media = rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content
            applies = is_media and _EVERY_SCREEN.fullmatch(tinycss2.serialize(rule.prelude))
            rules += tinycss2.parse_rule_list(rule.content) if applies else [rule]
    plain = [rule for rule in rules if rule.type == "qualified-rule"]
    written = [(tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content)) for rule in plain]
    return sorted(written, key=lambda rule: (rule[0].count("#"), rule[0].count(".")))


def _hidden_by(rules: list[Rule], page: LexborHTMLParser) -> set[int]:
    hidden: set[int] = set()
    for selector, settings in rules:
        if _HIDING.search(settings):
            hidden |= _selected(page, selector)
        elif hidden and _SHOWING.search(settings):
            hidden -= _selected(page, selector)
    return hidden


def _selected(page: LexborHTMLParser, selector: str) -> set[int]:
    with suppress(SelectolaxError):  # a browser passes over a rule that it cannot parse, too
        return {node.mem_id for node in page.css(selector)}
    return set()
