"""Word files as HTML, with tracked changes accepted and clauses numbered as Word shows them."""

import io
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mammoth

from pincite.errors import UnreadableFileError

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
BODY = "word/document.xml"
STYLES = "p[style-name='Title'] => h1:fresh\np[style-name='caption'] => p:fresh > strong"
_ROMAN = (("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


def word_as_html(file: Path) -> str:
    try:
        return str(mammoth.convert_to_html(_as_shown(file), style_map=STYLES, include_embedded_style_map=False).value)
    except (KeyError, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise UnreadableFileError("This Word file cannot be read. Open it in Word and save it again.") from error


def _as_shown(file: Path) -> io.BytesIO:
    """mammoth would restart each list at 1 and show hidden text, so both are settled in the file first."""
    rewritten = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(rewritten, "w") as target:
        body, numbering, styles = (
            ElementTree.fromstring(source.read(name)) if name in source.namelist() else Element("none")
            for name in (BODY, "word/numbering.xml", "word/styles.xml")
        )
        counter = _Counter(numbering, styles)
        for run in body.iter(f"{W}r"):
            if _value(run, "rPr/vanish", "1") in ("1", "true"):
                run.clear()
        for paragraph in list(body.iter(f"{W}p")):
            if _value(paragraph, "pPr/rPr/del", "") is None and (label := counter.label(paragraph)):
                ElementTree.SubElement(run := Element(f"{W}r"), f"{W}t").text = f"{label} "
                paragraph.insert(0, run)
        for name in set(source.namelist()) - {"word/numbering.xml"}:
            target.writestr(name, ElementTree.tostring(body) if name == BODY else source.read(name))
    return rewritten


class _Counter:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._schemes = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
        self._lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
        self._styles = {one.get(f"{W}styleId"): one for one in styles.iter(f"{W}style")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)  # by scheme and level
        self._begun: set[Element] = set()

    def label(self, paragraph: Element) -> str:
        used = self._lists.get(self._inherited(paragraph, "numId"))
        scheme = _value(used, "abstractNumId")
        if used is None or scheme not in self._schemes:
            return ""
        levels = {int(one.get(f"{W}ilvl", 0)): one for one in (*self._schemes[scheme], *used.iter(f"{W}lvl"))}
        depth, counts = int(self._inherited(paragraph, "ilvl") or 0), self._counts[scheme]
        if used not in self._begun:
            self._begun.add(used)
            for override in used.iter(f"{W}lvlOverride"):
                if start := _value(override, "startOverride"):
                    counts[int(override.get(f"{W}ilvl", 0))] = int(start) - 1

        def count(level: int) -> int:
            return counts.get(level, int(_value(levels.get(level), "start") or 1))

        counts[depth] = count(depth) + (depth in counts)
        self._counts[scheme] = counts = {level: count(level) for level in range(depth + 1)}
        if _value(levels.get(depth), "numFmt") == "bullet":
            return "•"
        pattern, all_digits = _value(levels.get(depth), "lvlText") or "", _value(levels.get(depth), "isLgl", "1")
        forms = {level: "" if all_digits else _value(one, "numFmt") or "" for level, one in levels.items()}
        return re.sub(r"%(\d)", lambda n: _written(count(int(n[1]) - 1), forms.get(int(n[1]) - 1, "")), pattern)

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        found, style = _value(paragraph, f"pPr/numPr/{name}"), self._styles.get(_value(paragraph, "pPr/pStyle"))
        for _ in range(10):  # styles may be based on each other in a ring
            found, style = found or _value(style, f"pPr/numPr/{name}"), self._styles.get(_value(style, "basedOn"))
        return found


def _value(element: Element | None, path: str, when_bare: str | None = None) -> str | None:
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
