"""Turn what fonts report into the characters that a reader sees."""

import re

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
UNKNOWN = "\ufffd"


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text.translate(_SYMBOL).translate(_LIGATURES))
        text = _PRIVATE.sub("•", text).replace("\u00ad", "-")
    return " ".join(text.split())


def raise_digits(text: str) -> str:
    """Keeps 10⁹ from reading as 109."""
    return text.translate(_RAISED) if re.fullmatch(r"\s*[-+−–]?\d{1,3}\s*", text) else text


def is_garbled(text: str) -> bool:
    """A font without a character map yields mostly unknown signs. No text at all counts too."""
    return text.count(UNKNOWN) >= 0.3 * len(text)
