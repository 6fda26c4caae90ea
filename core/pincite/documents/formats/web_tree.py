"""A web page's elements as a browser builds them, without those that it would not show."""

import re
from contextlib import suppress

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from pincite.documents.formats.decoding import decoded

_UNSEEN = "script, style, template, noscript, iframe, datalist, rp, rt, del, s, strike, [hidden], dialog:not([open])"
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[\w-]*\s*:[^;]*line-through", re.I)
_SHOWING = re.compile(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible", re.IGNORECASE)
_DECLARED = re.compile(rb"<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*[\"']?(?!utf-16)([\w:-]+)", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|b|i|s|span|div)(\s[^<>]*)?/>")


def page_text(content: bytes, declared: str | None = None) -> str:
    own = _DECLARED.search(content[:8192])
    return decoded(content, declared or (own[1].decode() if own else None))


def visible_body(html: str) -> tuple[LexborNode | None, set[int]]:
    """With the `mem_id` of each element that is not shown."""
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))  # in XHTML they do not swallow the rest
    hidden, shown = set[int](), set[int]()
    for sheet in page.css("style:not([media=print])"):
        for rule in tinycss2.parse_stylesheet(sheet.text()):
            settings = tinycss2.serialize(rule.content) if rule.type == "qualified-rule" else ""
            if _HIDING.search(settings) or _SHOWING.search(settings):
                selector = tinycss2.serialize(rule.prelude)
                # Of two rules, the one that names a class or an id mostly wins.
                if _HIDING.search(settings) or re.search("[.#]", selector):
                    found = _selected(page, selector)
                    hidden, shown = (
                        (hidden | found, shown - found) if _HIDING.search(settings) else (hidden, shown | found)
                    )
    for node in page.css("[style]"):
        settings = node.attributes["style"] or ""
        if _HIDING.search(settings):
            hidden.add(node.mem_id)
            shown.discard(node.mem_id)
        elif _SHOWING.search(settings):
            shown.add(node.mem_id)
    return page.body, (hidden - shown) | _selected(page, _UNSEEN)


def _selected(page: LexborHTMLParser, selector: str) -> set[int]:
    with suppress(SelectolaxError):  # a browser passes over a rule that it cannot parse, too
        return {node.mem_id for node in page.css(selector)}
    return set()
