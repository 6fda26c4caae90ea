"""Fonts whose character map names other letters than they draw.

In every typeface an i is narrow and an m wide. Names that do not fit the widths are wrong, in any language.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from statistics import correlation, pstdev
from typing import Any

import pymupdf

from pincite.documents.page.lines import Blocks
from pincite.documents.page.visibility import Span

ENOUGH = 40  # characters
ENOUGH_WORDS = 8
SAMPLE = 600
USUAL_SHARE = 0.55  # of the commonest letters; prose has about 0.7, and scrambled text 0.35
FITS = 0.6  # correlation of the widths; a sound font has about 0.9, and a scrambled one 0
_UNTELLING = str.maketrans("", "", " \u00a0\ufffd0123456789.,-–—_()%$/:…·•")
_COMMONEST = str.maketrans("", "", "aeinorstlu" + "оеаинтсрвл" + "αοιετσνηυρ")


def scrambled_fonts(blocks: Blocks, with_characters: Callable[[], Blocks]) -> set[str]:
    """Widths are costly to get, so only text that is short of common letters is measured."""
    by_font: dict[str, list[tuple[Span, int]]] = defaultdict(list)
    for span, axis in _spans(blocks):
        by_font[span["font"]].append((span, axis))
    scrambled = set()
    for font, spans in by_font.items():
        text = " ".join([span["text"] for span, _ in spans])
        if _common_share(text) >= USUAL_SHARE or (_is_typewritten(spans) and not _is_scrambled_prose(text)):
            continue
        if _is_scrambled(font, text, with_characters()):
            scrambled.add(font)
    return scrambled


def _is_typewritten(spans: list[tuple[Span, int]]) -> bool:
    """Told from whole words, which spares a manual full of code the measuring of each letter."""
    words = {span["text"]: _width(span, span, axis) for span, axis in spans if span["size"] and " " not in span["text"]}
    letters = [width / len(word) for word, width in words.items()]
    return len(letters) >= ENOUGH_WORDS and max(letters) - min(letters) < 0.02


def _width(written: dict[str, Any], span: Span, axis: int) -> float:
    """Of a span or of one of its characters, in the size of its type."""
    return float((written["bbox"][axis + 2] - written["bbox"][axis]) / span["size"])


def _common_share(text: str) -> float:
    telling = text[:SAMPLE].translate(_UNTELLING).lower()
    return 1 - len(telling.translate(_COMMONEST)) / len(telling) if len(telling) >= ENOUGH else 1


def _is_scrambled(font: str, text: str, blocks: Blocks) -> bool:
    widths = {
        (sign["c"], round(_width(sign, span, axis), 2))
        for span, axis in _spans(blocks)
        if span["font"] == font and span["alpha"] and span["size"]
        for sign in span["chars"]
        if not sign["c"].isspace()
    }
    pairs = [(_usual_width(sign), width) for sign, width in widths if width and _usual_width(sign)]
    if len(pairs) < max(14, len(widths) / 2):  # too few kinds, or a script that has no such widths
        return False
    usual_widths, found = zip(*pairs, strict=True)
    if pstdev(found) < 0.02:  # a typewriter's letters are all alike, which leaves only how common they are
        return _is_scrambled_prose(text)
    return not pstdev(usual_widths) or correlation(usual_widths, found) < FITS


def _is_scrambled_prose(text: str) -> bool:
    """Code and figures lack common letters too, but they repeat themselves, in very short or very long pieces."""
    words = text.split()
    usual = [word for word in words if 1 < len(word) < 10 and not word[0].isdigit()]
    return _common_share(text) < 0.8 * USUAL_SHARE and len(set(usual)) > max(40, 0.4 * len(words))


def _spans(blocks: Blocks) -> Iterator[tuple[Span, int]]:
    """With the axis along which each runs. A slanted one has no width to measure."""
    for block in blocks:
        for line in block.get("lines", ()):
            axis = int(abs(line["dir"][0]) < 0.5)
            for span in line["spans"] if abs(line["dir"][axis]) > 0.99 else ():
                yield span, axis


@cache
def _usual_width(sign: str) -> float:
    return _plain_font().glyph_advance(ord(sign)) if _plain_font().has_glyph(ord(sign)) else 0


@cache
def _plain_font() -> Any:
    return pymupdf.Font("helv")
