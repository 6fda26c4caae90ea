"""What a model says about its sources and its answer, as opposed to what it claims."""

import re

from pincite.answers.markers import SOURCES
from pincite.text.terms import terms

_DECLINING = re.compile(
    rf"\b{SOURCES}\b[^.;]{{0,30}}(?:\bnot|n['’]t) (?:\w+ )?(?:answer|contain|provide|mention|say|specify|state|include"
    r"|give|cover|address|offer|discuss|describe)"
    rf"|\bnot (?:\w+ ){{0,2}}(?:in|by|from) (?:the|these|any of the|any) (?:\w+ )?{SOURCES}"
    rf"|\bno (?:\w+ )?(?:information|mention|answer)\b.*\b{SOURCES}|\bthere is no (?:\w+ )?(?:information|mention)"
    rf"|\bnone of the (?:\w+ )?{SOURCES}|\bnot[ _]in[ _](?:the[ _])?sources\b"
    r"|\b(?:unable|impossible|not possible) to (?:answer|provide|find|determine)"
    r"|\bI (?:cannot|can['’]t|could not|couldn['’]t|do not|don['’]t) (?:answer|find|know|determine|provide|have)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"[;:()]|, | (?:but|so|however|therefore|although|though|which|because)\b"
    r"| and (?=(?:\w+ ){0,4}(?:is|are|can|may|should|will)\b)",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"\W*(?:the answer is:? )?(yes|no)\b\s*(?:[,.:;!—–-]|$)", re.IGNORECASE)
_AUXILIARY = re.compile(
    r"(?:is|are|was|were|do|does|did|can|could|may|must|should|shall|will|would|has|have)(?: there)? ", re.IGNORECASE
)

# A sentence of these words alone claims nothing.
FRAMING_TERMS = frozenset(
    terms(
        """based given provided passage source document context text according mention state say note answer question
        following follow step information sure hope help let know further additionally therefore however overall
        furthermore finally thus summary conclusion brief example need suggest explain describe detail"""
    )
)


def declines(sentence: str) -> bool:
    """Whether the sentence says that the sources do not answer."""
    return bool(_DECLINING.search(sentence))


def claim_in(sentence: str) -> str:
    """The part that must be supported: "the sources do not say, so it is safe" still claims something."""
    opening, comma, rest = sentence.partition(", ")
    if comma and set() < set(terms(opening)) <= FRAMING_TERMS:
        return claim_in(rest)
    if not declines(sentence):
        return sentence
    kept = []
    for clause in _ASIDE.split(sentence):
        declining = _DECLINING.search(clause)
        before = clause[: declining.start()] if declining else clause
        kept.append(before if not declining or re.search(r"\d", before) else "")
    claim = ", ".join(filter(None, map(str.strip, kept))).strip(" ,.")
    return claim and f"{claim}."


def split_verdict(sentence: str) -> tuple[bool | None, str]:
    """A leading "Yes" or "No", and the rest."""
    found = _YES_OR_NO.match(sentence)
    return (found[1].lower() == "yes", sentence[found.end() :].strip()) if found else (None, sentence)


def as_statement(question: str) -> str:
    """What "Yes" would claim. The entailment model misreads a question, but not a statement that lacks its "is"."""
    opening = _AUXILIARY.match(question)
    return question[opening.end() if opening else 0 :].rstrip("? ") + "."
