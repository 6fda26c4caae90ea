"""Match a template's heading patterns.

A pattern is words, compared by their stems and without numbering or small words. "*" stands
for any further words, and "objective > primary" for a heading "Primary" under one with "objective".
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from pincite.sections.templates import Wanted
from pincite.text.terms import terms

MOST_FOR_STAR = 6  # words
_NUMBERING = re.compile(r"^(?:(?:section|article|clause) )?(?:[\d.]+|[A-Z]\.[\d.]*|[IVX]+\.) +", re.IGNORECASE)


def plain(heading: str) -> str:
    return re.sub(r"\(.*?\)|^co-?(?=primary)", "", _NUMBERING.sub("", heading), flags=re.IGNORECASE)


@lru_cache(maxsize=20_000)
def stems(heading: str) -> list[str]:
    return terms(plain(heading).lower())


def is_avoided(wanted: Wanted, heading: str) -> bool:
    return not _avoided(wanted).isdisjoint(stems(heading))


def pattern_rank(wanted: Wanted, heading: str, parents: Sequence[str]) -> int | None:
    """The place of the first pattern that matches, or None."""
    own, above = stems(heading), {stem for parent in parents[-2:] for stem in stems(parent)}
    if not own or is_avoided(wanted, heading):
        return None
    for rank, pattern in enumerate(wanted.headings or (wanted.title,)):
        parent, leaf = _compile(pattern)
        if parent <= above and leaf.fullmatch("".join(f"{stem} " for stem in own)):
            return rank
    return None


def is_out_of_place(wanted: Wanted, parents: Sequence[str]) -> bool:
    """A "Primary endpoint" under "Analysis" is about its analysis. A parent that lists both kinds is no bar."""
    own = set(stems(wanted.title))
    return any(not _avoided(wanted).isdisjoint(above) and not own <= set(above) for above in map(stems, parents))


@cache
def _avoided(wanted: Wanted) -> frozenset[str]:
    return frozenset(terms(" ".join(wanted.avoid).lower()))


@cache
def _compile(pattern: str) -> tuple[frozenset[str], re.Pattern[str]]:
    parent, _, leaf = pattern.lower().rpartition(">")
    parts = ("".join(f"{re.escape(stem)} " for stem in terms(part)) for part in leaf.split("*"))
    return frozenset(terms(parent)), re.compile(rf"(?:\S+ ){{0,{MOST_FOR_STAR}}}".join(parts))
