"""What the fitted models know of a passage and of the question. Weights are those of query.Term."""

from collections.abc import Sequence, Set

from pincite.documents.model import HEADING_SEPARATOR
from pincite.search.candidates import Candidate
from pincite.search.query import Query, Term
from pincite.text.sentences import sentences
from pincite.text.terms import terms, terms_in


def coverage(wanted: Sequence[Term], found: Set[str]) -> float:
    total = sum(term.weight for term in wanted)
    return sum(term.weight for term in wanted if term.is_among(found)) / total if total else 0.0


def topic_coverage(query: Query, text: str) -> float:
    return coverage(query.topic, set(terms_in(query.language, text)))


def _heading_match(query: Query, heading: str) -> float:
    """The share of a heading's terms that the question holds."""
    own = {term for term in terms(heading) if not term[0].isdigit()}
    asked = {term.stem for term in query.terms}.union(*(other.stems for other in query.alternatives))
    return len(own & asked) / max(1, len(own))


def missing_terms(query: Query, candidate: Candidate) -> list[Term]:
    return [t for t in query.terms if not t.is_among(candidate.terms) and candidate.content not in t.names]


def passage_signals(query: Query, candidate: Candidate, fused_rank: int) -> dict[str, float]:
    passage, content = candidate.passage, candidate.content
    in_heading = set(terms(passage.near_headings))
    missing = missing_terms(query, candidate)
    total = sum(term.weight for term in query.terms) or 1.0
    return {
        "fused_rank": 1 / (3 + fused_rank),
        "coverage": 1 - sum(term.weight for term in missing) / total if query.terms else 0.0,
        "sentence_coverage": max(coverage(query.topic, in_heading.union(terms(s))) for s in sentences(passage.text)),
        "heading": _heading_match(query, passage.heading.rpartition(HEADING_SEPARATOR)[2]),
        "missing": sum(term.weight for term in missing),
        "missing_rare": max((term.weight for term in missing if not term.is_common), default=0.0),
        "missing_name": max((term.weight for term in missing if term.is_name), default=0.0),
        "other_document": float(bool(query.named) and content not in query.named),
    }
