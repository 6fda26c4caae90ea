"""Formatting that changes what a text says."""

from itertools import groupby

from pincite.documents.formats.pieces import Run
from pincite.documents.page.glyphs import UNDERLINED, clean, in_symbol_font, raised


def in_font(text: str, font: str | None) -> str:
    """An m in the Symbol font is a µ."""
    return " ".join(map(clean, in_symbol_font(text).split(" "))) if (font or "").lower() == "symbol" else text


def as_seen(runs: list[Run]) -> list[Run]:
    return _with_underlined_signs(_with_raised_text(runs))


def _with_raised_text(runs: list[Run]) -> list[Run]:
    """The sign and the figure of one exponent may be two runs."""
    read: list[Run] = []
    for is_raised, group in groupby(runs, lambda run: run.raised):
        alike = list(group)
        read += [alike[0]._replace(text=raised("".join(run.text for run in alike)))] if is_raised else alike
    return read


def _with_underlined_signs(runs: list[Run]) -> list[Run]:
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
