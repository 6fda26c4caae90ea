"""A web page's elements as a browser builds them, without those that it would not show."""

import re
from contextlib import suppress

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from pincite.documents.formats.decoding import decoded
from pincite.documents.model import REDACTED

_UNSEEN = "script, style, template, noscript, iframe, datalist, rp, rt, del, s, strike, [hidden], dialog:not([open])"
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[\w-]*\s*:[^;]*line-through", re.I)
_SHOWING = re.compile(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible", re.IGNORECASE)
_MINUTE = re.compile(r"font-size\s*:\s*[01](?:px|pt)?\s*(?:;|$)", re.IGNORECASE)
_WHITE = re.compile(r"(?<!-)color\s*:\s*(?:white|#fff(?:fff)?)\b", re.IGNORECASE)
_BLACK = re.compile(r"(?<!-)color\s*:\s*(?:black|#000(?:000)?)\b|^(?!.*(?<!-)color)", re.IGNORECASE | re.DOTALL)
_BLACKED_OUT = re.compile(r"background(?:-color)?\s*:\s*(?:black|#000(?:000)?)\b", re.IGNORECASE)
_DECLARED = re.compile(rb"<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*[\"']?(?!utf-16)([\w:-]+)", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|b|i|s|span|div)(\s[^<>]*)?/>")


def page_text(content: bytes, declared: str | None = None) -> str:
    own = _DECLARED.search(content[:8192])
    return decoded(content, declared or (own[1].decode() if own else None))


def visible_body(html: str) -> tuple[LexborNode | None, set[int]]:
    """With the `mem_id` of each element that is not shown."""
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))  # in XHTML they do not swallow the rest
    hidden = _hidden_by_sheets(page)
    is_white = not re.search("background|bgcolor|stylesheet", html, re.IGNORECASE)
    for node in page.css("[style]"):
        settings = node.attributes["style"] or ""
        is_minute = _MINUTE.search(settings) and not any(node.iter())
        if _HIDING.search(settings) or is_minute or (is_white and _WHITE.search(settings)):
            hidden.add(node.mem_id)
        elif _BLACKED_OUT.search(settings) and _BLACK.search(settings) and node.tag in ("span", "mark"):
            hidden.add(node.mem_id)
            node.insert_before(f" {REDACTED} ")
        elif _SHOWING.search(settings):
            hidden.discard(node.mem_id)
    hidden |= {link.mem_id for link in page.css('a[href^="#"]') if link.text() in ("¶", "#")}  # beside a heading
    return page.body, hidden | _selected(page, _UNSEEN)


def _hidden_by_sheets(page: LexborHTMLParser) -> set[int]:
    hidden: set[int] = set()
    sheets = (tinycss2.parse_stylesheet(sheet.text()) for sheet in page.css("style:not([media=print])"))
    rules = [rule for sheet in sheets for rule in sheet if rule.type == "qualified-rule"]
    written = [(tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content)) for rule in rules]
    for selector, settings in sorted(written, key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        if _HIDING.search(settings):
            hidden |= _selected(page, selector)
        elif hidden and _SHOWING.search(settings):
            hidden -= _selected(page, selector)
    return hidden


def _selected(page: LexborHTMLParser, selector: str) -> set[int]:
    with suppress(SelectolaxError):  # a browser passes over a rule that it cannot parse, too
        return {node.mem_id for node in page.css(selector)}
    return set()
