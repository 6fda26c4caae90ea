"""A word of a claim that stands where its source has another name, or the word's opposite."""

import re
from collections.abc import Callable

from pincite.answers.check.statements import Statement, Token
from pincite.text.terms import terms

_RIVALS = [
    frozenset(terms(group))
    for group in (
        "increase decrease", "increase reduce", "higher lower", "high low", "more less", "more fewer", "raise lower",
        "maximum minimum", "inclusion exclusion", "include exclude", "start stop", "continue discontinue",
        "continue stop", "positive negative", "primary secondary", "inhibit induce", "adult child", "adult children",
        "male female", "men women", "left right", "upper lower", "required optional", "enable disable",
        "open close", "buy sell", "win lose", "acute chronic", "mild moderate severe", "first second third last",
        "hourly daily weekly monthly yearly", "morning evening night", "north south east west", "systolic diastolic",
        "orally intravenous subcutaneous intramuscular", "earlier later", "above below", "tenant landlord",
        "buyer seller",
    )
]  # fmt: skip
_ORDER = frozenset({"before", "after"})  # stop words, so not among the terms


def swapped_word(claim: Statement, source: Statement, is_name: Callable[[Token], bool]) -> str | None:
    for rivals in _RIVALS:
        mine, theirs = rivals & claim.stems, rivals & source.stems
        if mine and theirs and not mine & theirs:
            return next(token.word for token in claim.tokens if token.stem in mine)
    often = re.search(r"\b[2-9] times +(daily|weekly)\b", source.text)
    if (
        often
        and often[1] in claim.text
        and "times" not in claim.text
        and not re.search(rf"(?<!times) +{often[1]}", " ".join(source.text.split()))
    ):
        return often[1]  # "twice daily" became "daily"
    alignment = claim.aligned_with(source)
    ours, others = (_ORDER.intersection(statement.text.lower().split()) for statement in (claim, source))
    if ours and others and not ours & others and alignment.ratio() > 0.7:
        return min(ours)
    for change, start, end, their_start, their_end in alignment.get_opcodes():
        if change == "replace" and end - start == 1 == their_end - their_start and alignment.ratio() > 0.75:
            ours_here, theirs_here = claim.tokens[start], source.tokens[their_start]
            if (ours_here.quantity and theirs_here.quantity) or (is_name(ours_here) and is_name(theirs_here)):
                return ours_here.word
        if change == "replace" and end - start <= 3 and their_end - their_start <= 3:
            new = [token for token in claim.tokens[start:end] if is_name(token) and token.stem not in source.stems]
            gone = [token for token in source.tokens[their_start:their_end] if token.stem not in claim.stems]
            if new and any(map(is_name, gone)):
                return new[0].word
    return None
