"""A synopsis repeats the body. The evidence needs each statement once."""

from collections.abc import Sequence

from pincite.documents.model import HEADING_SEPARATOR
from pincite.search.candidates import Candidate
from pincite.text.terms import words

MIN_SHARED = 0.9


def mark_repeats(ranked: Sequence[Candidate]) -> None:
    """Passages that differ in a number or a "not" are both kept: that may be the very point."""
    seen: list[tuple[Candidate, set[str]]] = []
    for candidate in ranked:
        body = candidate.passage.text.removeprefix(candidate.passage.heading.rpartition(HEADING_SEPARATOR)[2])
        own = set(words(body.lower()))
        for other, theirs in seen:
            new = own - theirs
            matters = any(word in ("no", "not") or not word.isalpha() for word in new)
            if own and other.content == candidate.content and len(new) <= (1 - MIN_SHARED) * len(own) and not matters:
                candidate.reason = f"repeats page {other.passage.page}"
                break
        else:
            seen.append((candidate, own))
