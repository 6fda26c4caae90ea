"""The numbers that Word puts before clauses and list items. The file holds only the rules for them."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = (("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


class Numbering:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._schemes = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
        self._lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
        self._styles = {one.get(f"{W}styleId"): one for one in styles.iter(f"{W}style")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)  # by scheme and level
        self._begun: set[Element] = set()

    def label(self, paragraph: Element) -> str:
        used = self._lists.get(self._inherited(paragraph, "numId"))
        scheme = value_at(used, "abstractNumId")
        if used is None or scheme not in self._schemes:
            return ""
        levels = {int(one.get(f"{W}ilvl", 0)): one for one in (*self._schemes[scheme], *used.iter(f"{W}lvl"))}
        depth, counts = int(self._inherited(paragraph, "ilvl") or 0), self._counts[scheme]
        if used not in self._begun:
            self._begun.add(used)
            for override in used.iter(f"{W}lvlOverride"):
                if start := value_at(override, "startOverride"):
                    counts[int(override.get(f"{W}ilvl", 0))] = int(start) - 1

        def count(level: int) -> int:
            return counts.get(level, int(value_at(levels.get(level), "start") or 1))

        counts[depth] = count(depth) + (depth in counts)
        self._counts[scheme] = counts = {level: count(level) for level in range(depth + 1)}
        if value_at(levels.get(depth), "numFmt") == "bullet":
            return "•"
        pattern, all_digits = value_at(levels.get(depth), "lvlText") or "", value_at(levels.get(depth), "isLgl", "1")
        forms = {level: "" if all_digits else value_at(one, "numFmt") or "" for level, one in levels.items()}
        return re.sub(r"%(\d)", lambda n: _written(count(int(n[1]) - 1), forms.get(int(n[1]) - 1, "")), pattern)

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        found, style = value_at(paragraph, f"pPr/numPr/{name}"), self._styles.get(value_at(paragraph, "pPr/pStyle"))
        for _ in range(10):  # styles may be based on each other in a ring
            found, style = found or value_at(style, f"pPr/numPr/{name}"), self._styles.get(value_at(style, "basedOn"))
        return found


def value_at(element: Element | None, path: str, when_bare: str | None = None) -> str | None:
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", when_bare)


def _written(number: int, form: str) -> str:
    text = str(number)
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman") and number < 100:
        text = ""
        for sign, worth in _ROMAN:
            text, number = text + sign * (number // worth), number % worth
    return text.upper() if form.startswith("upper") else text.zfill(2 if form == "decimalZero" else 1)
