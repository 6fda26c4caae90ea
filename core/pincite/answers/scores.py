"""The scores of an answer, and their explanation in plain words."""

from collections.abc import Sequence

from pincite.answers.bands import relevance_word, two_decimals
from pincite.answers.model import Scores, Sentence
from pincite.coefficients import shifted
from pincite.search.searcher import Findings
from pincite.search.signals import missing_terms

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


def confidence(probability: float, supported: float, doubtful: bool = False) -> float:
    """An answer with a sentence held back, or one that is `doubtful` for another reason, is Fair at best."""
    return two_decimals(min(probability * supported, TOP_OF_FAIR if supported < 1 or doubtful else MAX_CONFIDENCE))


def score(findings: Findings, used: int, supported: float | None, whole: bool, shift: float) -> Scores:
    """Of an answer from the first `used` pieces of evidence. `supported` is None for quotes."""
    best, evidence = findings.candidates[0], findings.evidence[:used]
    doubtful = findings.lacks_a_name or not whole
    measured = {
        "similarity": best.similarity,
        "relevance": best.relevance,
        "match": None if best.distance is None else match(best.distance),
        "coverage": coverage(len({candidate.source for candidate in evidence}), len(evidence)),
        "support": supported,
        "probability": findings.probability,
        "confidence": confidence(shifted(findings.probability, shift), 1 if supported is None else supported, doubtful),
    }
    return Scores(**{name: None if value is None else two_decimals(value) for name, value in measured.items()})


def explain(findings: Findings, sentences: Sequence[Sentence] | None, shift: float) -> tuple[str, ...]:
    best, query = findings.candidates[0], findings.query
    missing = dict.fromkeys(term.word for term in missing_terms(query, best))
    reasons = [f"The best passage's relevance is {relevance_word(best.relevance)}."]
    if missing:
        reasons.append(f"It does not use these words of the question: {', '.join(missing)}.")
    else:
        reasons.append("It has every key word of the question.")
    if findings.lacks_a_name:
        reasons.append("It may be about something else than you named, so the band is Fair at best.")
    if findings.signals["no_value"]:
        reasons.append("It does not seem to hold the kind of figure that you asked for.")
    if findings.signals["lead"] >= 0.8:
        reasons.append("The leading passages stand clearly above the others.")
    else:
        reasons.append("Other passages fit about as well, so the answer may be in one of them.")
    if sentences is None:
        reasons.append("The answer is quoted word for word, so there was nothing to check.")
    elif held := sum(sentence.held_back for sentence in sentences):
        reasons.append(f"{held} of the model's sentences failed the check, so the band is Fair at best.")
    else:
        reasons.append("Every sentence was checked against the sources, and passed.")
    if points := round(100 * (shifted(findings.probability, shift) - findings.probability)):
        reasons.append(f"Your ratings in this library moved it by {points:+d} in a hundred.")
    return tuple(reasons)
