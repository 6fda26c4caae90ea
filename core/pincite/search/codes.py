"""Identifiers are exact: E-074 is no answer about E-047, however alike the encoders find them."""

import re
from collections.abc import Sequence

from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.text.terms import ACRONYMS


def has_look_alike_instead(query: Query, candidate: Candidate) -> bool:
    wanted = [t.stem for t in query.terms if t.is_code and not t.is_among(candidate.terms) and not t.names]
    # The encoders read lower case, so to them IT and WHO are in every passage.
    if any(term.word in ACRONYMS and term.spread and term.stem not in candidate.terms for term in query.terms):
        return True
    return bool(wanted) and not {_shape(code) for code in wanted}.isdisjoint(map(_shape, candidate.terms))


def asks_for_unknown_code(query: Query, candidates: Sequence[Candidate]) -> bool:
    """Where the documents have no such codes at all, they may be using another name for the thing."""
    unknown = [term for term in query.terms if term.is_code and not (term.spread or term.names or term.alternatives)]
    others = [term for term in query.terms if not term.is_name and not term.is_code]
    shapes = {_shape(term.stem) for term in unknown}
    return bool(unknown) and (len(others) < 2 or any(_shape(t) in shapes for c in candidates for t in c.terms))


def _shape(code: str) -> str:
    return re.sub(r"\d+", "#", code)
