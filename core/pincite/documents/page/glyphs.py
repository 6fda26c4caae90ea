"""Turn what fonts report into the characters that a reader sees."""

import re
import unicodedata
from functools import cache
from typing import Any

from pincite.documents.model import REDACTED, Box

# The Symbol font's signs, which PDF writers move into Unicode's private use area.
_SYMBOL = str.maketrans(
    {
        chr(0xF000 + code): sign
        for code, sign in {
            **{code: chr(code) for code in b" !#%&()*+,./0123456789:;<=>?[]_{|}"},
            **dict(zip(b"abgdeklmpsctDSW", "αβγδεκλµπσχτΔΣΩ", strict=True)),
            **dict(zip(b"\x2d\xa3\xb3\xb0\xb1\xb4\xb8\xb9\xbb\xae\xa2", "-≤≥°±×÷≠≈→′", strict=True)),
            **dict(zip(b"\xd2\xe2\xd3\xe3\xd4\xe4", "®®©©™™", strict=True)),
        }.items()
    }
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff\ud800-\udfff]|\u00ad(?!\\s*$)")
UNDERLINED = {">": "≥", "<": "≤", "+": "±"}
_DINGBAT_FONT = re.compile("dingbat|wingding|webding", re.IGNORECASE)
_WINGDINGS = {0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑", 0xA8: "□", 0x6F: "□"}
_ZAPF = dict(zip(b"345678", "✓✓✗✗✗✗", strict=True))
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fdf\ufb50-\ufdff\ufe70-\ufefc]")  # Chinese radicals, shaped Arabic
UNKNOWN = "\ufffd"
_LOST_SIGN = re.compile(rf"{UNKNOWN}(?: ?\d|{UNKNOWN}{{2}}|[a-z])|(?:\d ?|[a-z]){UNKNOWN}")
REDACTION_CODES = frozenset({"CCI", "PPD", "(b) (4)", "(b)(4)", "(b) (6)", "(b)(6)"})
_REDACTIONS = re.compile(rf"(?:{re.escape(REDACTED)}|█+)(?: ?(?:{re.escape(REDACTED)}|█+))*")


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text.translate(_SYMBOL).translate(_LIGATURES))
        text = _PRIVATE.sub("•", text).replace("\u00ad", "-")
        text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    text = " ".join(text.split())
    return _REDACTIONS.sub(REDACTED, text) if REDACTED in text or "█" in text else text


def raised(text: str) -> str:
    """Keeps 10⁹ from reading as 109, and a footnote's letter from joining its word."""
    if re.fullmatch(r"\s*[-+−–]?\d{1,3}(?:[,–-] ?\d{1,3})*\s*", text):
        return text.translate(_RAISED)
    return f" ({text.strip()}) " if re.fullmatch(r"\s*[a-z](?:, ?[a-z])*\s*", text) else text


def in_symbol_font(text: str) -> str:
    """Without a map, the font's µ comes as m and its ≥ as ³."""
    return re.sub("[abgdmD£³]", lambda sign: chr(0xF000 + ord(sign[0])), text)


def lacks_signs(text: str) -> bool:
    """Whether a word or a figure has a character that its font does not name. A lone one is mostly a bullet."""
    return UNKNOWN in text and bool(_LOST_SIGN.search(text))


def unnamed(text: str) -> str:
    return re.sub(r"\S", UNKNOWN, text)


@cache
def is_dingbat_font(font: str) -> bool:
    return bool(_DINGBAT_FONT.search(font))


def as_dingbat(text: str, font: str, starts_line: bool) -> str:
    """Without a map, such a font's pictures come as letters. One that starts a line is a bullet, if not a tick."""
    sign = text.strip()
    if len(sign) != 1 or not (ord(sign) < 256 or _PRIVATE.match(sign)):
        return text
    known = _WINGDINGS if re.search("Wingdings(?! ?[23])", font) else {}
    if "dingbat" in font.lower():
        known = _ZAPF
    return text.replace(sign, known.get(ord(sign) % 256, "•" if starts_line else sign))


def with_underline(character: dict[str, Any], span: dict[str, Any], rules: list[Box]) -> dict[str, Any]:
    """Typists make ≥ by underlining > and nothing but it."""
    if not rules or character["c"] not in UNDERLINED:
        return character
    (left, _, right, _), baseline, size = character["bbox"], span["origin"][1], span["size"]
    under = [(start, end) for start, y, end, _ in rules if -0.1 < (y - baseline) / size < 0.3]
    if any(start < (left + right) / 2 < end and end - start < right - left + 0.4 * size for start, end in under):
        return {**character, "c": UNDERLINED[character["c"]]}
    return character


def is_garbled(text: str) -> bool:
    """A font without a character map yields mostly unknown signs."""
    return UNKNOWN in text and text.count(UNKNOWN) >= 0.3 * len(text)
