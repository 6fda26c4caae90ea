"""What a model says about its sources and its answer, as opposed to what it claims."""

import re

from pincite.text.terms import terms

_SOURCES = r"(?:passages?|sources?|documents?|context|texts?|excerpts?|information (?:given|provided))"
_REFERENCE = re.compile(
    r"\[[^\]\d]{0,10}\d[\d,;–\- ]*\]|\b(?:passage|source|step|option|method)s? #?\d+(?:(?:,| and|, and| &) \d+)*\b:?",
    re.IGNORECASE,
)
_DECLINING = re.compile(
    rf"\b{_SOURCES}\b[^.;]{{0,30}}(?:\bnot|n['’]t) (?:\w+ )?(?:answer|contain|provide|mention|say|specify|state|include"
    r"|give|cover|address|offer|discuss|describe)"
    rf"|\bnot (?:\w+ ){{0,2}}(?:in|by|from) (?:the|these|any of the|any) (?:\w+ )?{_SOURCES}"
    rf"|\bno (?:\w+ )?(?:information|mention|answer)\b.*\b{_SOURCES}|\bthere is no (?:\w+ )?(?:information|mention)"
    rf"|\bnone of the (?:\w+ )?{_SOURCES}"
    r"|\b(?:unable|impossible|not possible) to (?:answer|provide|find|determine)"
    r"|\b(?:it|they) do(?:es)? not (?:\w+ )?(?:provide|mention|give|offer|contain) (?:\w+ ){0,3}"
    r"(?:information|details|instructions|anything|answer)"
    r"|\bI (?:cannot|can['’]t|could not|couldn['’]t|do not|don['’]t) (?:answer|find|know|determine|provide|have)"
    r"|\bnot[ _]in[ _](?:the[ _])?sources\b",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(
    r"[;:()]|, | (?:but|so|however|therefore|although|though|which|because)\b"
    r"| and (?=(?:\w+ ){0,4}(?:is|are|can|may|should|will)\b)",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"(?:I hope (?:this|that) helps|(?:please )?let me know if you (?:have|need) any(?:thing)?(?: \w+){0,2}"
    r"|if you have any(?: \w+)? questions, (?:please )?(?:let me know|feel free to ask))[.!]?",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"\W*(yes|no)\b\s*(?:[,.:;!—–-]|$)", re.IGNORECASE)

FRAMING_TERMS = frozenset(
    terms(
        """based given provided passage source document context text according mention state say note answer question
        following follow here step information sure hope help let know additionally therefore however overall
        furthermore finally lastly thus summary conclusion brief briefly example specifically including well like
        important various several different way use typically generally usually often describe suggest indicate
        refer mean make need list discuss explain highlight tip method option ref possible"""
    )
)
# A question's way of asking whether something may be done; no source needs to repeat it.
PERMISSION = frozenset(
    terms("allowed ok okay possible able true correct take have excluded eligible included part join")
)


def without_references(sentence: str) -> str:
    return _REFERENCE.sub(" ", sentence).replace("**", "").strip()


def declines(sentence: str) -> bool:
    """Whether the sentence says that the sources do not answer."""
    return bool(_DECLINING.search(sentence))


def claim_in(sentence: str) -> str:
    """The part that must be supported: "the sources do not say, so it is safe" still claims something."""
    if _PLEASANTRY.fullmatch(sentence):
        return ""
    if not declines(sentence):
        return sentence
    kept = []
    for clause in _CLAUSE_BREAK.split(sentence):
        declining = _DECLINING.search(clause)
        before = clause[: declining.start()] if declining else clause
        kept.append(before if not declining or re.search(r"\d", before) else "")
    claim = ", ".join(filter(None, map(str.strip, kept))).strip(" ,.")
    return claim and f"{claim}."


def split_verdict(sentence: str) -> tuple[bool | None, str]:
    """A leading "Yes" or "No", and the rest."""
    found = _YES_OR_NO.match(sentence)
    return (found[1].lower() == "yes", sentence[found.end() :].strip()) if found else (None, sentence)
