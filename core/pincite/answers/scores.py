"""The scores of an answer, and their explanation in plain words."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.answers.short import short_answer
from pincite.bands import relevance_word, two_decimals
from pincite.coefficients import shifted
from pincite.documents.model import is_comment
from pincite.encoders.catalog import READER
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.scoring import LEADING
from pincite.search.signals import missing_terms
from pincite.store.answer import Answer, Scores, Sentence

MAX_CONFIDENCE = 0.95
TOP_OF_FAIR = 0.74
NO_READER = (
    f"The {READER.title} is not installed: click Download in the window, or run “pincite-cli models --download”."
)

SCORE_MEANINGS = {
    "similarity": "How close the best passage is to the question in meaning.",
    "relevance": "How likely the best passage is to bear on the question. The gate and the cut use it.",
    "match": "The same closeness as similarity, on the plain cosine scale.",
    "coverage": "Grows with the number of pages and passages used. It says little about being right.",
    "support": "The share of the model's sentences that passed the check.",
    "confidence": "The chance that the answer as shown is right and whole.",
}


def match(distance: float) -> float:
    return max(0.0, 1 - distance)


def coverage(sources: int, passages: int) -> float:
    return min(0.95, 0.70 + min(0.20, 0.04 * sources) + min(0.10, 0.02 * passages))


def support(sentences: Sequence[Sentence]) -> float:
    """Sentences that claim nothing, such as "Here is the list:", count neither way."""
    claims = [sentence for sentence in sentences if sentence.cites or sentence.held_back]
    return sum(not sentence.held_back for sentence in claims) / len(claims) if claims else 0.0


def confidence(probability: float, doubtful: bool = False) -> float:
    return two_decimals(min(probability, TOP_OF_FAIR if doubtful else MAX_CONFIDENCE))


def doubts(findings: Findings, answer: Answer) -> list[str]:
    """What keeps an answer at Fair however well it scores."""
    used = [findings.evidence[entry.n - 1] for entry in answer.cited]
    found = {
        "The evidence may be about something other than what you named.": findings.lacks_a_name,
        "Part of the passage is redacted.": findings.is_redacted,
        "A page that it rests on has a difficult layout, and waits for a closer reading.": any(
            map(waits_for_closer_reading, used)
        ),
        "It draws on a comment, which is not the document's own text.": _has_comment(answer),
        NO_READER: findings.models == "unread",
    }
    if answer.kind == "model":
        shown = [sentence for sentence in answer.sentences if not sentence.held_back]
        text = " ".join(sentence.text for sentence in shown)
        found |= {
            "The check of the model's sentences is made for English.": findings.query.language != "english",
            "Some of what the model wrote failed the check.": len(shown) < len(answer.sentences),
            "The model used none of the leading passages.": bool(used)
            and not any(entry.in_list or entry in findings.evidence[:LEADING] for entry in used),
            "The answer lacks the kind of figure that you asked for.": lacks_asked_value(findings.query.text, text),
            "The answer is incomplete.": not answer.complete,
        }
    return [doubt for doubt, applies in found.items() if applies]


def _has_comment(answer: Answer) -> bool:
    """A model may have taken its words from anywhere in the passages that it cites."""
    texts = [entry.text for entry in answer.cited] if answer.kind == "model" else [answer.text]
    return any(is_comment(line.lstrip("“")) for text in texts for line in text.split("\n"))


def waits_for_closer_reading(entry: Candidate) -> bool:
    return any(entry.passage.page <= page <= entry.passage.last_page for page in entry.document.pages_to_reread)


def score(answer: Answer, findings: Findings, shift: float) -> Answer:
    """`shift` is of confidence's logit, from the user's ratings."""
    supported = support(answer.sentences) if answer.kind == "model" else None
    doubted = doubts(findings, answer)
    scored = replace(
        answer,
        scores=scores_of(findings, len(answer.evidence), supported, bool(doubted), shift),
        reasons=explain(findings, supported, doubted, shift),
    )
    return replace(scored, short=short_answer(findings, scored))


def scores_of(findings: Findings, used: int, supported: float | None, doubtful: bool, shift: float) -> Scores:
    """Of an answer from the first `used` pieces of evidence. `supported` is None for quotes."""
    best, evidence = findings.candidates[0], findings.evidence[:used]
    measured = {
        "similarity": best.similarity,
        "relevance": best.relevance,
        "match": None if best.distance is None else match(best.distance),
        "coverage": coverage(len({candidate.source for candidate in evidence}), len(evidence)),
        "support": supported,
        "probability": findings.probability,
        "confidence": confidence(shifted(findings.probability, shift), doubtful),
    }
    return Scores(**{name: None if value is None else two_decimals(value) for name, value in measured.items()})


def fair_at_best(doubted: Sequence[str]) -> str:
    return f"{' '.join(doubted)} So the band is Fair at best."


def explain(findings: Findings, supported: float | None, doubted: Sequence[str], shift: float) -> tuple[str, ...]:
    best = findings.candidates[0]
    is_english = findings.query.language == "english"
    missing = ", ".join(dict.fromkeys(t.word for t in missing_terms(findings.query, best) if is_english or t.is_name))
    points = round(100 * (shifted(findings.probability, shift) - findings.probability))
    stands_out = findings.signals["lead"] >= 0.8
    reasons = {
        f"The best passage's relevance is {relevance_word(best.relevance)}.": True,
        f"It does not use these words of the question: {missing}.": missing,
        "It has every key word of the question.": is_english and not missing,
        "It does not seem to hold the kind of figure that you asked for.": findings.signals.get("no_value"),
        "The leading passages stand clearly above the others.": stands_out,
        "Other passages fit about as well, so the answer may be in one of them.": not stands_out,
        "The answer is quoted word for word.": supported is None,
        "Every sentence was checked against the sources, and passed.": supported == 1,
        fair_at_best(doubted): doubted,
        f"Your ratings in this library moved it by {points:+d} in a hundred.": points,
    }
    return tuple(reason for reason, applies in reasons.items() if applies)
