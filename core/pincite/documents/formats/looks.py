"""Formatting that changes what a text says."""

from itertools import groupby

from pincite.documents.formats.pieces import Run
from pincite.documents.page.glyphs import UNDERLINED, clean, in_symbol_font, raised


def as_seen(text: str, font: str | None, is_raised: bool) -> str:
    """An m in the Symbol font is a µ, and a raised 6 after 10 makes a million."""
    if (font or "").lower() == "symbol":
        return " ".join(map(clean, in_symbol_font(text).split(" ")))
    return raised(text) if is_raised else text


def with_underlined_signs(runs: list[Run]) -> list[Run]:
    """Typists make ≥ by underlining > and nothing but it."""
    read: list[Run] = []
    for is_underlined, group in groupby(runs, lambda run: run.underlined):
        alike = list(group)
        sign = "".join(run.text for run in alike).strip() if is_underlined else ""
        if sign in UNDERLINED:
            alike = [run._replace(text=run.text.replace(sign, UNDERLINED[sign])) for run in alike]
        read += alike
    return read


def is_dark(colour: str) -> bool:
    """Of one in six hexadecimal digits."""
    return max(colour[::2], default="0") < "6"
