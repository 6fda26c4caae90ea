"""Rule a document out for a phrase, in a fraction of the time that it takes to open its tree and search that."""

import string

import msgspec

from pincite.store.database import Sqlite
from pincite.text.phrases import Phrase

_LOWER = bytes(range(256)).lower()
# Where case is ignored, i, k and s also match letters outside ASCII, such as the Turkish İ.
_KEPT = set(string.ascii_letters + string.digits) - set("iksIKS")
_DROPPED = bytes(code for code in range(128) if chr(code) not in _KEPT)


class _Wording(msgspec.Struct, array_like=True, gc=False):
    """The first fields of a stored `Block`. Its positions, which take the time, are passed over."""

    kind: str
    text: str


_decoder = msgspec.msgpack.Decoder(list[_Wording])


def may_hold(phrase: Phrase, content_id: int, sqlite: Sqlite) -> bool:
    stored = sqlite.value("SELECT body FROM trees WHERE content_id = ?", content_id)
    blocks = _decoder.decode(stored) if stored else []
    running = [block.text for block in blocks if block.kind != "furniture"]
    furniture = [block.text for block in blocks if block.kind == "furniture"]
    return _squeezed(phrase.text) in _squeezed("".join(running + furniture))


def _squeezed(text: str) -> bytes:
    """What stays the same however a phrase is spaced, hyphenated or capitalised."""
    return text.encode("ascii", "ignore").translate(_LOWER, _DROPPED)
