"""What the grammar of a question says about the size of its answer."""

import re

_NOUN = r"(?!(?:is|does|was|has|happens) )"
_PLURAL = re.compile(
    r"\b(?:list|enumerate|name (?:the|all)|all (?:of )?the)\b|\b(?:what|which|who)(?: \S+){0,3}? (?:are|were)\b"
    rf"|\b(?:what|which) (?:{_NOUN}\S+ ){{0,2}}{_NOUN}\w+[^\Wsui]s\b",
    re.IGNORECASE,
)
_FIRST_ASKING = re.compile(
    r"\b(what|which|who|why|when|how (?:do|does|can|should|to|is|are))\b|\b(?:how|where)\b"
    r"|(?:^|[,.] )(?:is|are|was|were|do|does|did|can|could|may|must|should|will|has|have) ",
    re.IGNORECASE,
)


def asks_for_several(question: str) -> bool:
    """Whether it asks in the plural."""
    return is_open(question) and bool(_PLURAL.search(question))


def is_open(question: str) -> bool:
    """Whether a list could answer it, unlike a question for an amount, or for yes or no, or a few keywords."""
    asking = _FIRST_ASKING.search(question)
    return bool(asking[1]) if asking else bool(_PLURAL.search(question))
