"""A claim's number must be given, for the same thing, by the section that supports it, or worked out from it."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise, product

from pincite.answers.check.entailment import Judge, Judgement
from pincite.answers.check.quantities import Quantity
from pincite.answers.check.sources import Source, SourceSentence
from pincite.answers.check.statements import Statement, Token
from pincite.text.terms import terms

_ADDRESS = re.compile(r"\b(?:in |under )?(?:section|chapter|clause|article|part) (\d+(?:\.\d+)*),? ?", re.IGNORECASE)
_AGE = re.compile(r"\b(?:aged?|old|older|younger)\b", re.IGNORECASE)


def restated(sentence: str, sources: Sequence[Source], judge: Judge, question: Statement) -> Statement:
    """Without the two kinds of number that an answer may bring itself: a heading's, and the asker's age."""
    addresses = re.findall(r"\d+(?:\.\d+)*", " ".join(source.heading for source in sources))
    claim = Statement(_ADDRESS.sub(lambda found: "" if found[1] in addresses else found[0], sentence))
    asked = [one.value for one in question.quantities]
    ages = [one for one in claim.quantities if one.unit == "year" and not one.comparator and one.value in asked]
    bounds = [bound for one in judge.sentences if _AGE.search(one.statement.text) for bound in one.statement.quantities]
    for age, bound in product(ages, bounds):
        if age.lies_within(bound):  # to answer for an 85-year-old is fair where a source speaks of 80 and over
            opening = re.sub(r"\b(?:can|may) be $", "must be ", claim.text[: age.start])
            return Statement(f"{opening}{bound.comparator} {bound.value:g} years{claim.text[age.end :]}")
    return claim


def judged_with_numbers(claim: Statement, judge: Judge, cited: Sequence[int]) -> tuple[Judgement, str | None]:
    """The judgement, with what code can work out, and the first number that the claim's section does not give."""
    judged, worked_out = judge.judge(claim, cited), []
    for number in (token for token in claim.tokens if not _is_label(token, claim, judged.support[0])):
        if number.quantity and not _is_stated(number.quantity, claim, judge.section_of(judged.support[0])):
            worked_out.append(_working(number.quantity, claim, [one.statement for one in judged.support]))
            if not worked_out[-1]:
                return judged, number.word
    return judge.judge(claim, cited, " ".join(worked_out)) if worked_out else judged, None


def _is_label(number: Token, claim: Statement, sentence: SourceSentence) -> bool:
    """Such as “Visit 2”, from the heading that the sentence stands under."""
    ours, theirs = (set(pairwise(t.stem for t in statement.tokens)) for statement in (claim, sentence.above))
    return any(number.stem in pair for pair in ours & theirs)


def _is_stated(number: Quantity, claim: Statement, section: Sequence[SourceSentence]) -> bool:
    """In "adults take 250 mg, children 10 mg", the words that lead up to each number say whose it is."""
    written = claim.text[number.start : number.end]
    is_repeated = any(re.search(rf"\b{re.escape(written)} [2-9] times", one.statement.text) for one in section)
    if is_repeated and claim.text.startswith((" daily", " weekly", " monthly"), number.end):
        return False  # "50 mg daily" is not "50 mg twice daily"
    own = _leading_up_to(number, claim)
    stated = [(other, own & _leading_up_to(other, s.statement)) for s in section for other in s.statement.quantities]
    agreeing = [shared for other, shared in stated if number.agrees_with(other)]
    has_rival = any(len(shared) > 1 for other, shared in stated if number.unit and other.unit == number.unit)
    return any(agreeing) or (bool(agreeing) and not has_rival)


def _leading_up_to(number: Quantity, statement: Statement) -> set[str]:
    earlier = [one.end for one in statement.quantities if one.end < number.start and not one.in_range]
    return {token.stem for token in statement.words if max(earlier, default=0) <= token.start < number.start}


def _working(result: Quantity, claim: Statement, cited: Sequence[Statement]) -> str:
    """A sentence that states `result`, if two cited numbers give it to as many places as it is written."""
    written, before = claim.text[result.start : result.end], claim.text[: result.start].lower()
    tolerance = 0.5 / 10 ** len("".join(re.findall(r"\.(\d+)", written)))
    numbers = [quantity for one in cited for quantity in one.quantities if quantity.value]
    years, amounts = [one.value for one in numbers if one.is_year], [one for one in numbers if not one.is_year]
    is_dated = len(years) == len(amounts)
    amounts = [amounts[place] for place in sorted(range(len(years)), key=years.__getitem__)] if is_dated else amounts
    # Which way a number went is known from its years, or else from the source's own verb.
    verb = re.search(r"(\w+) (?:by|of) (?:about )?$", before)
    is_change = verb and (is_dated or any(one.stems.intersection(terms(verb[1])) for one in cited))
    for old, new in (pair for pair in combinations(amounts, 2) if pair[0].unit == pair[1].unit):
        gap, way = abs(new.value - old.value), "It increased by" if new.value > old.value else "It decreased by"
        # Among a few numbers some sum gives almost any result, so the claim must say which it does.
        for is_said, value, unit, words in (
            (is_change, gap, old.unit, way),
            (is_change, 100 * gap / old.value, "%", way),
            ("difference" in claim.text, gap, old.unit, "The difference is"),
            (re.search("total|together|combined", claim.text), old.value + new.value, old.unit, "The total is"),
            (True, max(old.value / new.value, new.value / old.value), "times", "The greater one is"),
        ):
            if is_said and unit == result.unit and abs(value - result.value) < tolerance and not result.comparator:
                return f"{words} {written}."
    return ""
