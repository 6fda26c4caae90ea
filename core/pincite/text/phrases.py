"""An exact phrase: whole words in their order, whatever their case, and however the lines were broken."""

import re
import unicodedata

from pincite.text.terms import UNSPACED

_DASHES = "-‐‑‒–—−"
_ALIKE = {sign: f"[{signs}]" for signs in (_DASHES, "'‘’ʼ", '"“”„') for sign in signs}
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_TOKEN = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\W\d_])+|\d+|\S")
_HYPHENS = "-‐‑"
_QUOTED = re.compile(r"""["“”„'‘’«](.+)["“”'‘’»]""")


class Phrase:
    def __init__(self, typed: str) -> None:
        composed = unicodedata.normalize("NFC", typed.replace("\u00ad", ""))
        text = " ".join(_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), composed).split())
        self.text = quoted[1].strip() if (quoted := _QUOTED.fullmatch(text)) else text
        self._pattern = re.compile(_pattern(self.text), re.IGNORECASE)

    @property
    def words(self) -> list[str]:
        """Those that a text with the phrase is sure to have as words of their own, in lower case."""
        return re.findall(r"(?<![^\s(])(?<!\d )[a-z]+(?=[,;:.)]*(?: \D|$))", self.text.lower())

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        spans, place = [], 0
        while self.text and (found := self._pattern.search(text, place)):
            start, end = found.span()
            is_whole = not _runs_on(text, start) and not _runs_on(text, end)
            spans += [(start, end)] * is_whole
            place = end if is_whole else start + 1
        return spans


def _pattern(text: str) -> str:
    tokens = _TOKEN.findall(text)
    parts = []
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else ""
        after = tokens[place + 1] if place + 1 < len(tokens) else ""
        if token in _HYPHENS and before.isalpha() and after.isalpha():
            parts.append(rf"[{_DASHES}\s]*")  # one at a line's end may have been taken for a break in a word
        else:
            parts += [_gap(before, token), _ALIKE.get(token, re.escape(token))]
    return "".join(parts)


def _gap(before: str, after: str) -> str:
    if not before:
        return ""
    if before.isdigit() and after.isdigit():
        return r"\s+"
    if before.isalnum() and after.isalnum():
        may_touch = before.isdigit() or after.isdigit() or UNSPACED.search(before + after)
        return rf"[{_HYPHENS}\s]{'*' if may_touch else '+'}"
    return r"\s*"


def _runs_on(text: str, place: int) -> bool:
    """Whether `place` is inside a word or a number, such as 2.5 or 1,500."""
    pair = text[max(0, place - 1) : place + 1]
    if len(pair) == 2 and (pair.isdigit() or (pair.isalpha() and not UNSPACED.search(pair))):
        return True
    return bool(re.search(r"\d[.,]\d", text[max(0, place - 2) : place + 2]))
