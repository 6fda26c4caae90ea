"""The scores of an answer, and their explanation in plain words."""

from collections.abc import Sequence

from pincite.answers.bands import relevance_word, two_decimals
from pincite.answers.model import Scores, Sentence
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.search.signals import is_among
from pincite.text.terms import terms

MAX_CONFIDENCE = 0.95
TOP_OF_FAIR = 0.74

MEANINGS = {
    "similarity": "How close the best passage is to the question in meaning.",
    "relevance": "How likely the best passage is to bear on the question. The gate and the cut use it.",
    "match": "The same closeness as similarity, on the plain cosine scale.",
    "coverage": "Grows with the number of pages and passages used. It says little about being right.",
    "support": "The share of the model's sentences that passed the check.",
    "confidence": "The chance that the cited evidence answers the question, times support.",
}


def match(distance: float) -> float:
    return max(0.0, 1 - distance)


def coverage(sources: int, passages: int) -> float:
    return min(0.95, 0.70 + min(0.20, 0.04 * sources) + min(0.10, 0.02 * passages))


def support(sentences: Sequence[Sentence]) -> float:
    """Sentences that claim nothing, such as "Here is the list:", count neither way."""
    claims = [sentence for sentence in sentences if sentence.cites or sentence.held_back]
    return sum(not sentence.held_back for sentence in claims) / len(claims) if claims else 0.0


def confidence(probability: float, supported: float, whole: bool = True) -> float:
    """An answer with a sentence held back, or one that is not `whole`, is Fair at best."""
    return two_decimals(min(probability * supported, MAX_CONFIDENCE if supported == 1 and whole else TOP_OF_FAIR))


def score(evidence: Sequence[Candidate], probability: float, supported: float | None, whole: bool) -> Scores:
    """`supported` is None for quotes, which need no check."""
    best = max(evidence, key=lambda candidate: candidate.score if candidate.signals else -1e9)
    measured = {
        "similarity": best.similarity,
        "relevance": best.relevance,
        "match": None if best.distance is None else match(best.distance),
        "coverage": coverage(len({candidate.source for candidate in evidence}), len(evidence)),
        "support": supported,
        "probability": probability,
        "confidence": confidence(probability, 1 if supported is None else supported, whole),
    }
    return Scores(**{name: None if value is None else two_decimals(value) for name, value in measured.items()})


def explain(findings: Findings, sentences: Sequence[Sentence] | None) -> tuple[str, ...]:
    best, query = findings.candidates[0], findings.query
    found = set(terms(f"{best.passage.heading} {best.passage.text}"))
    missing = dict.fromkeys(t.word for t in query.terms if not is_among(t, found) and best.content not in t.names)
    reasons = [f"The best passage's relevance is {relevance_word(best.relevance)}."]
    if missing:
        reasons.append(f"It does not use these words of the question: {', '.join(missing)}.")
    else:
        reasons.append("It has every key word of the question.")
    if findings.signals["lead"] >= 0.6:
        reasons.append("It stands clearly above the other passages.")
    else:
        reasons.append("Other passages fit about as well, so the answer may be in one of them.")
    if sentences is None:
        reasons.append("The answer is quoted word for word, so there was nothing to check.")
    elif held := sum(sentence.held_back for sentence in sentences):
        reasons.append(f"{held} of the model's sentences failed the check, so the band is Fair at best.")
    else:
        reasons.append("Every sentence was checked against the sources, and passed.")
    return tuple(reasons)
