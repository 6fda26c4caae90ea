"""Token counts without a tokenizer."""

import re

_PIECE = re.compile(r"[a-z]{1,4}|[A-Z][a-z]{0,2}|\n| (?=\d)|\S")


def generous_token_count(text: str) -> int:
    """More than any common tokenizer needs: a digit, a sign or a byte beyond ASCII each count as one."""
    return len(_PIECE.findall(text)) + len(text.encode()) - len(text)
