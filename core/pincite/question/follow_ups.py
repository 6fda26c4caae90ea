"""Read a follow-up against the question before it, without a model."""

import re

from pincite.encoders.encoders import Encoders
from pincite.question.context import Earlier
from pincite.text.terms import WORD, has_capitals_of_name, is_code, terms

MAX_NEW_TERMS = 4
MIN_ALIKE = 0.45  # cosine between two words that stand for each other: adults and children
_GOES_ON = re.compile(r"(?:(?:and|but|also|ok|okay|then)[, ]+)*(?:(?:what|how) about )?", re.IGNORECASE)
_QUESTION_WORD = re.compile(r"\b(?:what|which|who|whom|whose|when|where|why|how)\b", re.IGNORECASE)
_PREPOSITION = r"(?:for|in|at|on|with|during|after|before|if)"
_CASE = re.compile(rf"{_PREPOSITION} ")
_CLAUSE_END = re.compile(r"[,;.?]| (?:and|or|but|if|when) ")
_PRONOUN = re.compile(r"\b(?:it|its|them|their|(?:this|that)(?: (?:drug|one|medicine))?(?=\W*$| (?:be|is)\b))\b")


def resolve(question: str, earlier: Earlier | None, encoders: Encoders) -> str | None:
    """The whole question that is meant, or None if it stands on its own."""
    if earlier is None or earlier.searched is None:
        return None
    previous, rest = earlier.searched, _after_opening(question)
    if rest != question and not _QUESTION_WORD.search(rest) and not _PRONOUN.search(rest):
        if _CASE.match(rest):
            previous = _without_last_case(earlier.typed, previous)
        return _with_new_case(rest.rstrip("?. "), previous, encoders) if 0 < len(terms(rest)) <= MAX_NEW_TERMS else None
    subject = " ".join(_names(previous, encoders))
    pronoun = _PRONOUN.search(rest)
    if not subject or not pronoun or any(map(str.isupper, "".join(_names(rest, encoders)))):
        return None
    has_own_subject = _CLAUSE_END.search(rest, 0, pronoun.start())  # "What is insulin, and what is its dose?"
    return None if has_own_subject else rest[: pronoun.start()] + subject + rest[pronoun.end() :]


def _after_opening(question: str) -> str:
    opening = _GOES_ON.match(question)
    return question[opening.end() if opening else 0 :]


def _without_last_case(typed: str, searched: str) -> str:
    """After "and for children?", "and in pregnancy?" does not ask about pregnant children."""
    case = _after_opening(typed).rstrip("?. ")
    return searched.replace(f" {case}", "") if _CASE.match(case) and not _QUESTION_WORD.search(case) else searched


def _with_new_case(case: str, previous: str, encoders: Encoders) -> str | None:
    """The "children" of "and for children?" replace "adult", and in "what about X?" X replaces the drug."""
    stem = previous.rstrip("?. ")
    new, old = ([word for word in WORD.findall(text) if terms(word)] for text in (case, stem))
    wanted, old_names = encoders.embed(new), _names(stem, encoders)

    def likeness(word: str) -> float:
        forms = encoders.embed([word, f"{word}s"])
        return max(float(form @ other) for form in forms for other in wanted)

    alike = {word: likeness(word) for word in old}
    closest = max(alike, key=lambda word: alike[word], default="")
    is_alike = alike.get(closest, 0) >= MIN_ALIKE
    if not _CASE.match(case):
        # A bare word must replace one, or the answer would be about the old subject.
        replaced = closest if is_alike and not _names(case, encoders) else next(iter(old_names), closest * is_alike)
        return re.sub(rf"\b{re.escape(replaced)}\b", lambda _: " ".join(new), previous, count=1) if replaced else None
    if is_alike:
        stem = re.sub(rf"(?: {_PREPOSITION}(?: the| an?)?)? ?\b{re.escape(closest)}\b", "", stem, count=1)
    return f"{stem.strip()} {case}?"


def _names(text: str, encoders: Encoders) -> list[str]:
    def is_name(word: str, opens_sentence: bool) -> bool:
        if not terms(word) or word[0].isdigit():
            return False
        return is_code(word) or has_capitals_of_name(word, opens_sentence) or not _is_everyday(word, encoders)

    return [found[0] for found in WORD.finditer(text) if is_name(found[0], found.start() == 0)]


def _is_everyday(word: str, encoders: Encoders) -> bool:
    return all(any(map(encoders.is_common_word, (part, *terms(part)))) for part in word.lower().split("-"))
