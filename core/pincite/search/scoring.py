"""Rerank and read the short list, and give each passage its relevance."""

import math
from collections.abc import Sequence
from itertools import batched

from pincite.coefficients import Linear, sigmoid
from pincite.encoders.encoders import Encoders
from pincite.encoders.results import Reading
from pincite.search import phrasing
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate
from pincite.search.codes import has_look_alike_instead
from pincite.search.parts import best_part, part_signals
from pincite.search.query import Query
from pincite.search.signals import missing_terms, passage_signals
from pincite.text.terms import condensed, terms

FIRST_ROUND = 12  # passages
RELATED = -2.0  # a logit; where none of the first round reaches it, the others are reranked too
PROMISING = 5  # passages at most whose parts may be quoted
IN_DOUBT = 4.0  # how far one may trail the most promising
READ_AT_ONCE, MOST_READ = 2, 4  # passages; each costs the reader what eight cost the reranker
SURE = -1.0  # by which the reader's span must beat "no answer" for the reading to end
# A first order, before anything is read. The weights are rounded from the fit without the reader.
PROMISE = Linear(
    {
        "reranker": 0.55, "cosine": 5.3, "fused_rank": 2.9, "heading": 0.6, "sentence_coverage": 1.2,
        "missing_name": -2.2, "other_document": -1.7,
    }
)  # fmt: skip
LEADING = 3  # passages that a user can be expected to check
UNRELATED = -11.3  # the reranker's logit for text that has nothing to do with the question
UNREAD = {"reader": -10.0, "reader_margin": -12.0, "echo": 0.0}  # as for a passage in which the reader finds nothing
UNMARKED = {"marked": 0.0, "surely_marked": 0.0}
REACH = 6.0  # a passage this far behind the best, in rank score, falls to a relevance of 0.5


def rerank(query: Query, candidates: list[Candidate], encoders: Encoders) -> list[Candidate]:
    """Returns those that were reranked, with their signals."""
    pairs = [_as_pair(query, candidate, candidate.passage.with_heading) for candidate in candidates]
    logits = encoders.rerank(pairs[:FIRST_ROUND])
    collections = {candidate.document.collection for candidate in candidates}
    if max(logits, default=0) < RELATED or len(collections) > 1:  # each collection must have its say
        logits += encoders.rerank(pairs[FIRST_ROUND:])
    candidates = candidates[: len(logits)]
    cosines = _cosines(query, candidates, encoders)
    for rank, candidate in enumerate(candidates):
        encoded = {"reranker": logits[rank], "sentence": logits[rank], "cosine": cosines[rank]}
        candidate.signals = passage_signals(query, candidate, rank) | encoded | UNREAD
    return candidates


def most_promising(query: Query, reranked: Sequence[Candidate]) -> list[Candidate]:
    """The few whose parts may be quoted, best first. Each part gets its signals."""
    promise = {candidate: PROMISE.score(candidate.signals) for candidate in reranked}
    ordered = sorted(reranked, key=lambda candidate: -promise[candidate])[:PROMISING]
    promising = [candidate for candidate in ordered if promise[candidate] > promise[ordered[0]] - IN_DOUBT]
    for candidate in promising:
        candidate.part_signals = part_signals(query, candidate.passage)
        for text, signals in candidate.part_signals.items():
            no_value = float(lacks_asked_value(query.text, text))
            signals |= {"reranker": candidate.signals["reranker"], "no_value": no_value, **UNMARKED}
    return promising


def mark_answers(query: Query, promising: Sequence[Candidate], encoders: Encoders) -> None:
    """The reader goes on only while it is in doubt."""
    for some in batched(promising[:MOST_READ], READ_AT_ONCE, strict=False):
        pairs = [_as_pair(query, candidate, candidate.passage.with_heading) for candidate in some]
        for candidate, (_, text), reading in zip(some, pairs, encoders.read(pairs), strict=True):
            _note_reading(query, candidate, text, reading)
        if any(candidate.span and candidate.signals["reader_margin"] > SURE for candidate in some):
            return


def rerank_parts(query: Query, promising: Sequence[Candidate], encoders: Encoders) -> None:
    """In place of the reader. Beside it, this adds nothing."""
    parts = [(candidate, text) for candidate in promising for text in candidate.part_signals]
    logits = encoders.rerank([_as_pair(query, candidate, text) for candidate, text in parts])
    for (candidate, text), logit in zip(parts, logits, strict=True):
        candidate.part_signals[text]["reranker"] = logit
    for candidate in promising:
        candidate.signals["sentence"] = max(signals["reranker"] for signals in candidate.part_signals.values())


def rank(query: Query, candidates: Sequence[Candidate], model: Linear) -> list[Candidate]:
    """The promising ones come first: the others' scores are guesses, and they have no part to quote."""
    for candidate in candidates:
        candidate.score = model.score(candidate.signals) - 2 * REACH * has_look_alike_instead(query, candidate)
    best = max(candidate.score for candidate in candidates if candidate.part_signals)
    for candidate in candidates:
        candidate.score = min(candidate.score, best if candidate.part_signals else best - 0.1)
    return sorted(candidates, key=lambda candidate: -candidate.score)


def question_signals(query: Query, ranked: Sequence[Candidate]) -> dict[str, float]:
    """The best passage's signals, how it stands among the others, and how the question is put."""
    best, (holder, part) = ranked[0], best_part(ranked)
    first, second, *_ = sorted([*(candidate.signals["reranker"] for candidate in ranked), UNRELATED], reverse=True)
    unknown = [term for term in missing_terms(query, best) if best.content not in term.spread and not term.alternatives]
    return best.signals | {
        "rank_score": best.score,
        "margin": first - second,
        "any_relation": min(first, -8.0),
        "best_cosine": max(candidate.signals["cosine"] for candidate in ranked),
        "best_reading": max(candidate.signals["reader_margin"] for candidate in ranked),
        "plain_answer": max(0.0, best.signals["sentence"]),
        "every_word": float(not best.signals["missing"]),
        "reworded": min(best.signals["missing"], 2.0),  # one word missing is a near miss, and several a paraphrase
        "no_value": holder.part_signals[part]["no_value"],
        # As when "…in children?" is put to a document that never speaks of them.
        "absent_case": float(any(phrasing.narrows(term.word, query.text) for term in unknown)),
        # The encoders learnt from plain, short questions, and mark other ways of asking down.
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


def _as_pair(query: Query, candidate: Candidate, text: str) -> tuple[str, str]:
    """A page of a game's rules seldom names the game, and the encoders would hold that against it."""
    found = set(terms(candidate.passage.with_heading))
    names = dict.fromkeys(term.word for term in query.names_of(candidate.content) if term.stem not in found)
    return query.worded_like(found), f"{' '.join(names)}: {text}" if names else text


def _cosines(query: Query, candidates: Sequence[Candidate], encoders: Encoders) -> list[float]:
    """Passages whose vectors are pending are embedded here, so that one fit serves them too."""
    pending = [candidate for candidate in candidates if candidate.distance is None]
    texts = [condensed(candidate.passage.with_heading) for candidate in pending]
    late = dict(zip(pending, query.closeness(texts, encoders), strict=True))
    return [late[candidate] if candidate.distance is None else 1 - candidate.distance for candidate in candidates]


def _note_reading(query: Query, candidate: Candidate, text: str, reading: Reading) -> None:
    margin, span = reading.score - reading.no_answer, text[reading.start : reading.end]
    is_echo = set(terms(span)) <= {term.stem for term in query.terms}
    candidate.span = "" if is_echo else span
    candidate.signals |= {"reader": reading.score, "reader_margin": margin, "echo": float(is_echo)}
    end = len(text) - len(candidate.passage.text)  # its headings come first
    for part, signals in candidate.part_signals.items():
        start = text.index(part, end)
        end = start + len(part)
        if start < reading.end and reading.start < end:
            signals |= {"marked": 1.0, "surely_marked": sigmoid(margin / 3)}
