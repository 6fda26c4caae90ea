"""How a question is put, apart from what it asks."""

import re

from pincite.text.terms import terms

_OF_EACH = re.compile(
    r"(?:\b(?:in|for|of|from) )?\b(?:each|every|all|across) (?:of )?(?:the |these |my )?"
    r"(?:file|document|pdf|protocol|contract|lease|invoice|paper|manual|guideline)s?\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"\b(?:my|we|our|she|her|him|someone|they|them)\b|(?:^|[,.] |\b(?:can|do|should|must|may|am|if|will|when) )I\b",
    re.IGNORECASE,
)
_QUESTION_WORD = re.compile(r"\b(?:what|which|who|whom|whose|when|where|why|how)\b", re.IGNORECASE)
_KINDS = {
    "Lists": re.compile(r"\b(?:list|all the|steps|what are|what were|which are|name the)\b", re.IGNORECASE),
    "Figures and dates": re.compile(r"\b(?:how (?:many|much|long|often|old|soon)|when|dose|cost)\b", re.IGNORECASE),
    "Yes or no": re.compile(r"^(?:is|are|was|were|do|does|did|can|could|may|must|should|will)\b", re.IGNORECASE),
    "How and why": re.compile(r"\b(?:how|why)\b", re.IGNORECASE),
    "Facts": _QUESTION_WORD,
}


def search_text(question: str) -> str:
    text = question.lower() if question.isupper() and len(question.split()) > 3 else question
    trimmed = _OF_EACH.sub("", text).strip()
    return trimmed if terms(trimmed) else text


def question_kind(question: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(question)), "Keywords")


def asks_of_each(question: str) -> bool:
    return bool(_OF_EACH.search(question))


def narrows(word: str, question: str) -> bool:
    """Whether the word says which case is meant: "in children", "for a tenant", "with alcohol"."""
    return bool(re.search(rf"\b(?:in|for|with|during|among|of|on) (?:an? |the )?{re.escape(word)}\b", question))


def is_personal(question: str) -> bool:
    return bool(_PERSONAL.search(question))


def has_question_word(question: str) -> bool:
    return bool(_QUESTION_WORD.search(question))
