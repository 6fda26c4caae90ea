"""Measure passages that the English encoders cannot read: by pieces of words and the multilingual embedder."""

import math
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import pairwise

from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.parts import part_signals
from pincite.search.query import Query, Term, is_whole_code, term_weight
from pincite.search.scope import Scope
from pincite.search.scoring import LEADING
from pincite.search.signals import coverage
from pincite.store.store import Store
from pincite.text.sentences import sentences
from pincite.text.terms import pieces_of_word, terms_in, words

MOST_TERMS = 150
CLOSE_READ = 6  # passages
MOST_PARTS, FEWEST_PARTS = 8, 3  # that are embedded, of a leading passage and of another
SAME_LANGUAGE = 0.5  # of a question's pieces are in documents of its own language, whatever it is about
USUAL_MARGIN = 2.0  # stands in where a document is too short to have a runner-up
SOME_TEXT = 40  # passages; fewer lack most pieces of any question


def understand(question: str, scope: Scope, store: Store) -> Query:
    typed = {piece: word for word in words(question) for piece in pieces_of_word(word)}
    found = []
    for piece, word in list(typed.items())[:MOST_TERMS]:
        spread = store.keywords["other"].spread(piece, scope.documents)
        weight, is_number = term_weight(sum(spread.values()), scope.passages), any(map(str.isdigit, word))
        found.append(Term(piece, word, weight, spread, frozenset(), (), is_whole_code(piece, word), True, is_number))
    known = sum(bool(term.spread) for term in found) / max(1, len(found))
    is_across = known < SAME_LANGUAGE * min(1, 0.5 + 0.5 * scope.passages / SOME_TEXT)
    return Query(question, False, tuple(found), (), frozenset(), "other", is_across)


def measure(query: Query, candidates: list[Candidate], encoders: Encoders) -> list[Candidate]:
    for rank, candidate in enumerate(candidates):
        candidate.signals = _passage_signals(query, candidate, rank)
    promising = sorted(candidates, key=lambda c: -c.signals["cosine"] - c.signals["sentence_coverage"])[:CLOSE_READ]
    for candidate in promising:
        candidate.part_signals = part_signals(query, candidate.passage)
        for signals in candidate.part_signals.values():
            signals["cosine"] = 0.0
    parts = [
        (candidate, text)
        for place, candidate in enumerate(promising)
        for text in _likely_parts(candidate, MOST_PARTS if place < LEADING else FEWEST_PARTS)
    ]
    for (candidate, text), cosine in zip(parts, query.closeness([text for _, text in parts], encoders), strict=True):
        candidate.part_signals[text]["cosine"] = cosine
        candidate.signals["sentence"] = max(cosine, candidate.signals["sentence"])
    return candidates


def _likely_parts(candidate: Candidate, count: int) -> list[str]:
    """None while its vectors are pending, since the embedder may not be installed."""
    parts = candidate.part_signals if candidate.distance is not None else {}
    return sorted(parts, key=lambda text: -parts[text]["coverage"])[:count]


def question_signals(ranked: Sequence[Candidate]) -> dict[str, float]:
    best = ranked[0]
    behind = next((c.score for c in ranked if abs(c.id - best.id) > 1), best.score - USUAL_MARGIN)
    return best.signals | {
        "margin": min(5.0, best.score - behind),
        "best_cosine": max(candidate.signals["sentence"] for candidate in ranked[:LEADING]),
    }


def _passage_signals(query: Query, candidate: Candidate, fused_rank: int) -> dict[str, float]:
    passage, known = candidate.passage, [term for term in query.terms if term.spread]
    in_order = [terms_in("other", sentence) for sentence in sentences(passage.text)]
    heading = set(terms_in("other", passage.near_headings))
    nearby = [heading.union(*pair) for pair in pairwise([[], *in_order])]
    asked_pairs = set(pairwise(terms_in("other", query.text)))
    own_pairs = {pair for found in in_order for pair in pairwise(found)}
    missing_names = [term for term in query.terms if term.is_name and term.stem not in candidate.terms]
    cosine = 0.0 if candidate.distance is None else 1 - candidate.distance
    return {
        "cosine": cosine,
        "sentence": cosine,  # until the passage's sentences are embedded
        "fused_rank": 1 / (3 + fused_rank),
        "coverage": coverage(query.terms, candidate.terms),
        "known_coverage": coverage(known, candidate.terms),
        "sentence_coverage": max(coverage(query.terms, heading.union(found)) for found in in_order),
        "near_coverage": max(coverage(known, found) for found in nearby),
        "matched": math.log1p(max(sum(t.weight for t in known if t.stem in found) for found in nearby)),
        "whole_words": _whole_words(query.terms, candidate.terms),
        "phrases": len(asked_pairs & own_pairs) / max(1, len(asked_pairs)),
        "missing_name": max((term.weight for term in missing_names), default=0.0),
        "length": math.log(min(max(len(passage.text.encode()), 150), 800) / 500),
    }


def _whole_words(wanted: Sequence[Term], found: Set[str]) -> float:
    """Pieces match by chance too. A word counts by the square of the share of it that is there."""
    by_word = defaultdict(list)
    for term in wanted:
        by_word[term.word].append(term)
    weights = {word: max(term.weight for term in own) * len(own) ** 0.5 for word, own in by_word.items()}
    covered = sum(weights[word] * coverage(own, found) ** 2 for word, own in by_word.items())
    return covered / (sum(weights.values()) or 1)
