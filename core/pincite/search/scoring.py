"""Rerank the short list and give each passage its relevance."""

import math
from collections.abc import Sequence

from pincite.coefficients import Linear, sigmoid
from pincite.encoders.encoders import Encoders
from pincite.search import phrasing
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate
from pincite.search.codes import has_look_alike_instead
from pincite.search.query import Query, Term
from pincite.search.signals import missing_terms, passage_signals, topic_coverage
from pincite.text.sentences import sentences
from pincite.text.terms import terms

FIRST_ROUND = 12  # passages
PLAIN_ANSWER = 5.0  # a logit
CLOSE_READ = 6  # passages whose sentences are scored one by one
SENTENCES_EACH = 3
LEADING = 3  # passages that a reader can be expected to check
UNRELATED = -11.3  # the reranker's logit for text that has nothing to do with the question
REACH = 6.0  # a passage this far behind the best, in rank score, falls to a relevance of 0.5


def measure(query: Query, candidates: list[Candidate], encoders: Encoders) -> list[Candidate]:
    """Returns those that were read: where the first round holds a plain answer, the rest is not."""
    pairs = [as_pair(query, candidate, candidate.passage.with_heading) for candidate in candidates]
    logits = encoders.rerank(pairs[:FIRST_ROUND])
    # With several collections, each must have its say.
    if max(logits, default=0) < PLAIN_ANSWER or len({c.document.collection for c in candidates}) > 1:
        logits += encoders.rerank(pairs[FIRST_ROUND:])
    candidates = candidates[: len(logits)]
    for rank, (candidate, logit) in enumerate(zip(candidates, logits, strict=True)):
        candidate.signals = passage_signals(query, candidate, logit, rank)
    close = [
        (c, s) for c in sorted(candidates, key=_promise, reverse=True)[:CLOSE_READ] for s in likely_sentences(query, c)
    ]
    logits = encoders.rerank([as_pair(query, c, sentence) for c, sentence in close])
    for (candidate, sentence), logit in zip(close, logits, strict=True):
        candidate.sentence_logits[sentence] = logit
        candidate.signals["sentence"] = max(candidate.sentence_logits.values())
    return candidates


def as_pair(query: Query, candidate: Candidate, text: str) -> tuple[str, str]:
    """A page of a game's rules seldom names the game, and the reranker would hold that against it."""
    found = set(terms(candidate.passage.with_heading))
    names = dict.fromkeys(term.word for term in query.names_of(candidate.content) if term.stem not in found)
    return query.worded_like(found), f"{' '.join(names)}: {text}" if names else text


def rank(query: Query, candidates: Sequence[Candidate], model: Linear) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = model.score(candidate.signals) - 2 * REACH * has_look_alike_instead(query, candidate)
    return sorted(candidates, key=lambda candidate: -candidate.score)


def question_signals(query: Query, ranked: Sequence[Candidate]) -> dict[str, float]:
    """The best passage's signals, how it stands among the others, and how the question is put."""
    best, leading = ranked[0], ranked[:LEADING]
    first, second, *_ = sorted([*(candidate.signals["reranker"] for candidate in ranked), UNRELATED], reverse=True)
    read = sorted((logit for candidate in leading for logit in candidate.sentence_logits.values()), reverse=True)
    unmatched = set.intersection(*({t.stem for t in missing_terms(query, c) if not t.is_common} for c in leading))
    return best.signals | {
        "rank_score": best.score,
        "margin": first - second,
        "lead": lead(ranked),
        "plain_answer": max([0.0, *read]),
        "sentence_margin": read[0] - read[1] if len(read) > 1 else 0.0,
        "any_relation": min(first, -8.0),
        "no_value": float(lacks_asked_value(query.text, best.passage.text)),
        "unmatched_rare": max((term.weight for term in query.terms if term.stem in unmatched), default=0.0),
        "absent_case": float(any(_is_absent_case(term, query, best) for term in missing_terms(query, best))),
        # The reranker learnt from short web searches, and marks other ways of asking down.
        "personal": float(phrasing.is_personal(query.text)),
        "no_question_word": float(not phrasing.has_question_word(query.text)),
    }


def lead(ranked: Sequence[Candidate]) -> float:
    """How much of the belief that any passage is the right one goes to the leading ones."""
    shares = [math.exp(candidate.score - ranked[0].score) for candidate in ranked]
    return sum(shares[:LEADING]) / sum(shares)


def assign_relevance(ranked: Sequence[Candidate], gate_logit: float) -> None:
    """The best passage gets the gate's probability; the others fall away with their distance from it."""
    slope = gate_logit / REACH if gate_logit > 0 else 0.5
    for candidate in ranked:
        candidate.relevance = sigmoid(gate_logit - slope * (ranked[0].score - candidate.score))


def _is_absent_case(term: Term, query: Query, best: Candidate) -> bool:
    """As when "…in children?" is put to a document that never speaks of them."""
    return best.content not in term.spread and not term.alternatives and phrasing.narrows(term.word, query.text)


def _promise(candidate: Candidate) -> float:
    signals = candidate.signals
    return signals["reranker"] + 10 * signals["fused_rank"] + 6 * signals["coverage"]


def likely_sentences(query: Query, candidate: Candidate) -> list[str]:
    found = dict.fromkeys(sentences(candidate.passage.text))
    return sorted(found, key=lambda sentence: -topic_coverage(query, sentence))[:SENTENCES_EACH]
