"""How two documents stand to each other. Calling them versions hides one, so in doubt they are only alike."""

from collections.abc import Set
from typing import Literal

from pincite.documents.edition.model import Edition
from pincite.documents.edition.sketch import shared
from pincite.documents.edition.stated import rank

# "alike" is from one template or series, but for another party or period.
Kinship = Literal["versions", "alike", "unrelated"]

SHARED, SHARED_IF_DATED, SHARED_IF_SAID = 0.35, 0.2, 0.12  # of their text; the more they state, the less will do


def kinship(one: Edition, other: Edition) -> Kinship:
    share = shared(one.sketch, other.sketch)
    same_title, said = one.title == other.title, _say_they_are_versions(one, other)
    if share < SHARED_IF_SAID or (share < SHARED and not same_title):
        return "unrelated"
    if have_other_subjects(one, other) or (one.amends and other.amends):
        return "alike"
    if said:
        is_renamed = (one.title <= other.title or other.title <= one.title) and one.replaces != other.replaces
        return "versions" if same_title or is_renamed else "alike"
    has_another_party = one.parties - other.names or other.parties - one.names
    if not same_title or one.is_record or has_another_party or exchanged(one.names, other.names):
        return "alike"
    is_series = one.dated != other.dated and not (one.sets_rules and other.sets_rules)
    if is_series:
        return "alike"
    enough = SHARED_IF_DATED if stated_order(one, other) else SHARED
    return "versions" if share >= enough else "unrelated"


def have_other_subjects(one: Edition, other: Edition) -> bool:
    """In a lease any name may be a party's, and "replaces all earlier agreements" is said to every tenant."""
    if one.is_personal or other.is_personal:
        for_others = exchanged(one.names, other.names)
    else:
        for_others = exchanged(_for_whom(one, other), _for_whom(other, one)) and not _have_one_number(one, other)
    of_other_years = one.is_record and other.is_record and _year(one) != _year(other)
    return for_others or one.period != other.period or of_other_years


def stated_order(one: Edition, other: Edition) -> int:
    """-1 if `one` is the earlier, 1 if it is the later, and 0 if they do not say, or contradict each other."""
    votes = {
        _sign(rank(number), rank(other.numbers[word])) for word, number in one.numbers.items() if word in other.numbers
    }
    votes.add(_is_dated_before(other, one) - _is_dated_before(one, other))
    votes = votes - {0} or {one.replaces - other.replaces} - {0}
    order = votes.pop() if len(votes) == 1 else 0
    later, earlier = (one, other) if order > 0 else (other, one)
    return 0 if later.is_draft and not earlier.is_draft else order


def _for_whom(one: Edition, other: Edition) -> frozenset[str]:
    """Those of whom the other does not speak. Under one title, a subtitle may be all that names the site."""
    subtitle = one.subtitle - other.subtitle - other.title if one.title == other.title else frozenset()
    return (one.parties | subtitle) - other.names


def _have_one_number(one: Edition, other: Edition) -> bool:
    """A protocol keeps its number, while the people and addresses on its cover change."""
    ours, theirs = ({party for party in edition.parties if party.startswith("number ")} for edition in (one, other))
    return bool(ours & theirs) and not exchanged(ours, theirs) and _say_they_are_versions(one, other)


def _say_they_are_versions(one: Edition, other: Edition) -> bool:
    numbered_apart = any(rank(other.numbers.get(word, number)) != rank(number) for word, number in one.numbers.items())
    return numbered_apart or one.replaces != other.replaces


def exchanged(ours: Set[str], theirs: Set[str]) -> bool:
    """Each has something that the other lacks."""
    return bool(ours - theirs and theirs - ours)


def _year(edition: Edition) -> int | None:
    return edition.dated.year if edition.dated else None


def _is_dated_before(one: Edition, other: Edition) -> bool:
    return bool(one.dated_until and other.dated and one.dated_until < other.dated)


def _sign(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return (one > other) - (one < other)
