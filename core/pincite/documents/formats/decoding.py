"""Bytes as text."""

import re

import webencodings
from charset_normalizer import from_bytes

from pincite.errors import UnreadableFileError

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # among more, a short text's µ or £ is guessed wrongly


def decoded(content: bytes, declared: str | None = None) -> str:
    if encoding := webencodings.lookup(declared or ""):
        text = webencodings.decode(content, encoding)[0]
    elif matches := from_bytes(content, cp_isolation=ENCODINGS):
        text = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset)  # valid UTF-8 is no accident
    else:
        raise UnreadableFileError("This is not text, or is in an old encoding. Save it as UTF-8 text and add that.")
    return re.sub("\r\n?", "\n", str(text))
