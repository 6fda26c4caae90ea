"""Rerank the short list and give each passage its relevance."""

import math
from collections.abc import Sequence

from pincite.coefficients import Coefficients, Linear, SearchModels, sigmoid
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.signals import coverage, passage_signals
from pincite.text.sentences import sentences
from pincite.text.terms import terms

CLOSE_READ = 6  # passages whose sentences are scored one by one
SENTENCES_EACH = 3
REACH = 5.0  # a passage this far behind the best, in rank score, falls to 0.5


def measure(query: Query, candidates: Sequence[Candidate], encoders: Encoders) -> None:
    logits = encoders.rerank(query.text, [_in_context(query, c, c.passage.with_heading) for c in candidates])
    for rank, (candidate, logit) in enumerate(zip(candidates, logits, strict=True)):
        candidate.signals = passage_signals(query, candidate, logit, rank)
    promising = sorted(candidates, key=lambda c: -(c.signals["reranker"] + 10 * c.signals["fused_rank"]))
    pairs = [(c, sentence) for c in promising[:CLOSE_READ] for sentence in _likely_sentences(query, c)]
    logits = encoders.rerank(query.text, [_in_context(query, c, sentence) for c, sentence in pairs])
    for (candidate, sentence), logit in zip(pairs, logits, strict=True):
        candidate.sentence_logits[sentence] = logit
        candidate.signals["sentence"] = max(candidate.sentence_logits.values())


def models_for(candidates: Sequence[Candidate], coefficients: Coefficients) -> SearchModels:
    pending = any(candidate.distance is None for candidate in candidates)
    return coefficients.keywords if pending else coefficients.hybrid


def rank(candidates: Sequence[Candidate], model: Linear) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = model.score(candidate.signals)
    return sorted(candidates, key=lambda candidate: -candidate.score)


def question_signals(query: Query, ranked: Sequence[Candidate]) -> dict[str, float]:
    """The best passage's signals, and how it stands among the others."""
    best = ranked[0]
    shares = [math.exp(candidate.score - best.score) for candidate in ranked]
    strongest = max(candidate.signals["reranker"] for candidate in ranked)
    return best.signals | {
        "rank_score": best.score,
        "lead": 1 / sum(shares),
        "lead_of_three": sum(shares[:3]) / sum(shares),
        "plain_answer": max(0.0, strongest),
        "terms": math.log(1 + len(query.terms)),
    }


def assign_relevance(ranked: Sequence[Candidate], gate_logit: float) -> None:
    """The best passage gets the gate's probability; the others fall away with their distance from it."""
    slope = gate_logit / REACH if gate_logit > 0 else 0.5
    for candidate in ranked:
        candidate.relevance = sigmoid(gate_logit - slope * (ranked[0].score - candidate.score))


def _likely_sentences(query: Query, candidate: Candidate) -> list[str]:
    found = dict.fromkeys(sentences(candidate.passage.text))
    return sorted(found, key=lambda sentence: -coverage(query.topic, set(terms(sentence))))[:SENTENCES_EACH]


def _in_context(query: Query, candidate: Candidate, text: str) -> str:
    """A page of the Catan rules seldom says "Catan", and the reranker would hold that against it."""
    found = set(terms(candidate.passage.with_heading))
    names = dict.fromkeys(term.word for term in query.names_of(candidate.content) if term.stem not in found)
    return f"{' '.join(names)}: {text}" if names else text
