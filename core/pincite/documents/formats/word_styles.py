"""How Word shows a paragraph or a run, once its styles are applied."""

import re
from xml.etree.ElementTree import Element

from pincite.documents.formats.looks import in_font, is_dark
from pincite.documents.formats.pieces import Run
from pincite.documents.formats.word_numbering import W, value_at
from pincite.documents.model import REDACTED

Settings = dict[str, str]

LARGE, SMALL, LIFTED = 28, 16, 6  # half points
_ATTRIBUTES = {"shd": "fill", "rFonts": "ascii"}
_ON = ("1", "true", "on")
_NO_COLOUR = {"auto", "none", "ffffff"}
_RUNNING_TEXT = re.compile(r"normal(?: \(web\))?|body text|text body|list (?:paragraph|bullet|number)")


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._settled: dict[str | None, Settings] = {None: {}}

    def of_paragraph(self, paragraph: Element) -> Settings:
        """With its style's `name`."""
        return self._of_style(value_at(paragraph, "pPr/pStyle")) | _settings(paragraph.find(f"{W}pPr"))

    def of_run(self, run: Element, paragraph: Settings) -> Settings:
        own = _settings(run.find(f"{W}rPr"))
        style = self._of_style(value_at(run, "rPr/rStyle")) if "rStyle" in own else {}
        return paragraph | style | own

    def _of_style(self, name: str | None) -> Settings:
        if name not in self._settled:
            self._settled[name] = {"name": (name or "").lower()}  # first, as styles may be based on each other
            if (style := self._styles.get(name)) is not None:
                own = _settings(style.find(f"{W}pPr")) | _settings(style.find(f"{W}rPr"))
                own["name"] = (value_at(style, "name") or "").lower()
                self._settled[name] = self._of_style(value_at(style, "basedOn")) | own
        return self._settled[name]


def is_on(settings: Settings, name: str) -> bool:
    return settings.get(name) in _ON


def behind_cell(cell: Element) -> Settings:
    return {"band": "000000"} if _settings(cell.find(f"{W}tcPr")).get("shd") == "000000" else {}


def is_unseen(settings: Settings) -> bool:
    """White text that stands in a cell or a box, or is set as a title, may have a colour behind it."""
    is_running = "page" in settings and ("pStyle" not in settings or _RUNNING_TEXT.fullmatch(settings["name"]))
    is_unshaded = {settings.get(name, "auto") for name in ("shd", "band", "page", "highlight")} <= _NO_COLOUR
    is_whited_out = bool(is_running) and is_unshaded and settings.get("color") == "ffffff"
    return is_whited_out or any(is_on(settings, name) for name in ("vanish", "strike", "dstrike"))


def shown_run(text: str, settings: Settings) -> Run:
    colour = settings.get("color", "auto")
    is_covered = settings.get("shd") == "000000" and (is_dark(colour) or colour == "auto")
    if settings.get("highlight") == "black" or is_covered or (settings.get("band") == "000000" and is_dark(colour)):
        return Run(f" {REDACTED} ", is_on(settings, "b"))
    lift, size = settings.get("position", ""), settings.get("sz", "")
    is_lifted = lift.isdecimal() and size.isdecimal() and int(lift) >= LIFTED and int(size) <= SMALL
    is_raised = is_lifted or settings.get("vertAlign") == "superscript"
    is_bold = is_on(settings, "b") or (size.isdecimal() and int(size) >= LARGE)
    is_underlined = settings.get("u", "none") != "none"
    return Run(in_font(text, settings.get("rFonts")), is_bold, is_on(settings, "i"), is_underlined, is_raised)


def _settings(properties: Element | None) -> Settings:
    found = {}
    for setting in () if properties is None else properties:
        name = setting.tag.removeprefix(W)
        found[name] = setting.get(W + _ATTRIBUTES.get(name, "val"), "auto" if name == "shd" else "1").lower()
        if name == "shd" and setting.get(f"{W}val") == "solid":  # the pattern's colour covers the fill
            found[name] = setting.get(f"{W}color", "auto").lower().replace("auto", "000000")
    if properties is not None and properties.tag == f"{W}pPr" and "shd" in found:
        found["band"] = found.pop("shd")  # behind a whole paragraph, whose text Word then makes white by itself
    return found
