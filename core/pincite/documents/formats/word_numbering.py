"""The numbers that Word puts before clauses and list items. The file holds only the rules for them."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pincite.documents.formats.numerals import numeral
from pincite.documents.formats.office import whole

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}


class _Item(NamedTuple):
    scheme: str | None
    depth: int
    indent: int

    def holds(self, other: _Item) -> bool:
        """Word does not say that one list stands inside another. It only indents it."""
        return self.depth < other.depth if self.scheme == other.scheme else self.indent < other.indent


class Numbering:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._schemes = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
        by_style = {value_at(one, "styleLink"): one for one in self._schemes.values()}
        for key, scheme in self._schemes.items():
            if linked := value_at(scheme, "numStyleLink"):
                self._schemes[key] = by_style.get(linked, scheme)
        self._lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
        self._styles = {one.get(f"{W}styleId"): one for one in styles.iter(f"{W}style")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)  # by scheme and level
        self._begun: set[Element] = set()
        self._open: list[_Item] = []

    def label(self, paragraph: Element) -> str:
        used = self._lists.get(self._inherited(paragraph, "numId"))
        scheme = value_at(used, "abstractNumId")
        if used is None or scheme not in self._schemes:
            return ""
        levels = {whole(one.get(f"{W}ilvl", 0)): one for one in (*self._schemes[scheme], *used.iter(f"{W}lvl"))}
        depth, counts = self._depth(paragraph), self._counts[scheme]
        if used not in self._begun:
            self._begun.add(used)
            for override in used.iter(f"{W}lvlOverride"):
                if start := value_at(override, "startOverride"):
                    counts[whole(override.get(f"{W}ilvl", 0))] = whole(start) - 1

        def count(level: int) -> int:
            return counts.get(level, whole(value_at(levels.get(level), "start") or 1))

        counts[depth] = count(depth) + (depth in counts)
        self._counts[scheme] = counts = {level: count(level) for level in range(depth + 1)}
        if value_at(levels.get(depth), "numFmt") == "bullet":
            return "•"
        pattern, all_digits = value_at(levels.get(depth), "lvlText") or "", value_at(levels.get(depth), "isLgl", "1")
        forms = {
            level: _FORMS.get(value_at(one, "numFmt") or "", "1") for level, one in levels.items() if not all_digits
        }
        return re.sub(r"%(\d)", lambda n: numeral(count(int(n[1]) - 1), forms.get(int(n[1]) - 1, "1")), pattern)

    def level(self, item: Element) -> int:
        """From 1. Asked of each item in its turn."""
        scheme, depth = value_at(self._lists.get(self._inherited(item, "numId")), "abstractNumId"), self._depth(item)
        stated = self._schemes[scheme].findall(f"{W}lvl[@{W}ilvl='{depth}']/{W}pPr/{W}ind")
        indents = [one.get(f"{W}left") or one.get(f"{W}start") for one in (*item.findall(f"{W}pPr/{W}ind"), *stated)]
        own = _Item(scheme, depth, next((int(left) for left in indents if left and left.isdecimal()), 0))
        self._open = [*(known for known in self._open if known.holds(own)), own]
        return len(self._open)

    def _depth(self, paragraph: Element) -> int:
        return min(8, whole(self._inherited(paragraph, "ilvl") or 0))

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        found, style = value_at(paragraph, f"pPr/numPr/{name}"), self._styles.get(value_at(paragraph, "pPr/pStyle"))
        for _ in range(10):  # styles may be based on each other in a ring
            if found or style is None:
                break
            found, style = value_at(style, f"pPr/numPr/{name}"), self._styles.get(value_at(style, "basedOn"))
        return found


def value_at(element: Element | None, path: str, when_bare: str | None = None) -> str | None:
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", when_bare)
