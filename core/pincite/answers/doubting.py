"""Lower a finished answer's confidence."""

from dataclasses import replace

from pincite.answers import scores
from pincite.store.answer import Answer


def at_best_fair(answer: Answer, doubt: str) -> Answer:
    if (answer.confidence or 0) <= scores.TOP_OF_FAIR:
        return answer
    capped = replace(answer.scores, confidence=scores.TOP_OF_FAIR)
    return replace(answer, scores=capped, reasons=(*answer.reasons, scores.fair_at_best([doubt])))
