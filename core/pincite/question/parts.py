"""Take a question with several parts apart."""

import re

from pincite.question.plan import Parts
from pincite.text.terms import terms

MOST_PARTS = 5
_ASKING = r"(?:what(?:'?s)?|which|who(?:'s|m|se)?|when|where|why|how)"
_VERB = r"(?:is|are|was|were|do|does|did|can|could|may|must|should|will|would|has|have)"
_PREPOSITION = r"(?:(?:at|in|by|for|to|on|until|within|under|with|from|after) )"
_OPENING = rf"(?:(?:\w+ ){{0,1}}{_ASKING}\b|{_VERB} )"
_BETWEEN = re.compile(
    rf"(?:\? +(?:and |also,? )?|; +(?:and )?|, +and (?:also )?)(?={_OPENING})"
    rf"|,? +and (?:also )?(?={_PREPOSITION}?{_ASKING}\b|{_VERB} (?:I|we|it|there) )",
    re.IGNORECASE,
)
_CONTEXT = re.compile(rf"((?:in|for|with|under|at|on|according to) [^,?]+,) (?={_OPENING})", re.IGNORECASE)
_TWO_THINGS = re.compile(
    r"(what(?:'s| is| are| was| were)) (the (?:(?!between |both ).)+?),? and (the .+)", re.IGNORECASE
)
_OF_THE = re.compile(rf" (?:of |{_PREPOSITION})the ", re.IGNORECASE)
_ITEM = r"(?:(?! (?:of|for|with|in|to) )[^,])+"
_SERIES = re.compile(
    rf"({_ASKING}\b[^,]*?\b(?:do|does|of|for|is|are)) ({_ITEM}(?:, {_ITEM})+?),? and ([^,]+)",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"(?:which|who)(?: one)? of ", re.IGNORECASE)  # among the things, not about each
LONGEST_ITEM = 4  # words


def read_parts(question: str) -> Parts | None:
    context = _CONTEXT.match(question)
    opening, rest = (context[1], question[context.end() :]) if context else ("", question)
    rest = rest.rstrip("?. ")
    questions = _clauses(rest) or _series(rest) or _two_things(rest)
    if not 1 < len(questions) <= MOST_PARTS:
        return None
    return Parts(tuple(f"{text[0].upper()}{text[1:]}?" for text in questions), opening)


def _clauses(text: str) -> list[str]:
    """Each must ask about something of its own: "how and when is rent paid" and "…, and why" are one question."""
    clauses = [clause.strip(" ,?") for clause in _BETWEEN.split(text)]
    return clauses if len(clauses) > 1 and all(map(_stands_alone, clauses)) else []


def _stands_alone(clause: str) -> bool:
    subject = terms(re.sub(r"\bhow \w+", "", clause, flags=re.IGNORECASE))
    if re.search(rf"\b{_ASKING}\b", clause, re.IGNORECASE):
        return bool(subject)
    return len(subject) > 1 and bool(re.search(rf"(?:^|, ){_VERB} ", clause, re.IGNORECASE))


def _series(text: str) -> list[str]:
    """As in "What do membership, a berth and storage cost?"."""
    found = _SERIES.fullmatch(text)
    if not found or _CHOICE.match(text):
        return []
    start, items, last, ending = found[1], found[2].split(", "), found[3], ""
    if start.lower().endswith((" do", " does")):
        last, _, ending = last.rpartition(" ")
    elif start.lower().endswith((" is", " are")) and _share_a_noun(items, last):
        return []
    are_short = all(terms(item) and len(item.split()) <= LONGEST_ITEM for item in (*items, last))
    return [f"{start} {item} {ending}".strip() for item in (*items, last)] if are_short else []


def _share_a_noun(items: list[str], last: str) -> bool:
    """As in "the health, safety and environment policy"."""
    return all(len(terms(item)) == 1 for item in items) and len(terms(last)) > 1 and not last.startswith("the ")


def _two_things(text: str) -> list[str]:
    """Not "the duties of the landlord and the tenant", whose second half asks nothing by itself."""
    found = _TWO_THINGS.fullmatch(text)
    if not found or (_OF_THE.search(found[2]) and len(found[3].split()) == 2 and ", and " not in text):
        return []
    return [f"{found[1]} {thing}" for thing in found.groups()[1:]]
