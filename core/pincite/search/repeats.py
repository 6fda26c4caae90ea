"""A synopsis repeats the body. The evidence needs each statement once."""

from collections.abc import Sequence

from pincite.documents.model import HEADING_SEPARATOR
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.text.terms import terms, words

_TELLING = frozenset({"no", "not", "never", "without", "before", "after", "or", "must", "may"})


def mark_repeats(query: Query, ranked: Sequence[Candidate]) -> None:
    """A repeat adds no term at all: one changed number, name or "not" may be the very point."""
    asked = {term.stem for term in query.terms}
    seen: list[tuple[Candidate, set[str], frozenset[str]]] = []
    for candidate in ranked:
        body = candidate.passage.text.removeprefix(candidate.passage.heading.rpartition(HEADING_SEPARATOR)[2])
        said, telling = set(terms(body)), _TELLING.intersection(words(body.lower()))
        for other, its_terms, its_telling in seen:
            same = said and said <= its_terms and telling == its_telling and candidate.terms & asked <= other.terms
            if same and other.content == candidate.content:
                candidate.reason = f"repeats page {other.passage.page}"
                break
        else:
            seen.append((candidate, said, telling))
