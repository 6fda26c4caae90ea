"""Each part of a question is searched and gated on its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from pincite.answers import scores
from pincite.answers.request import Request
from pincite.asking.merging import merged, under
from pincite.bands import two_decimals
from pincite.question.plan import Parts
from pincite.store.answer import Answer, Sentence

NOT_ANSWERED = "Your documents do not answer this part."
ALL_RIGHT = "Every part must be right, so their confidences are multiplied."

AnswerPart = Callable[[str, Request, Sequence[Answer]], Answer]


def in_parts(question: str, parts: Parts, request: Request, answer_part: AnswerPart) -> Answer:
    """`answer_part` gets a part, and the answers to those before it."""
    answers, shown = list[Answer](), list[Answer]()
    for part in parts.questions:

        def on_draft(draft: Answer, part: str = part) -> None:
            request.on_draft(merged(question, [*shown, under(part, draft)]))

        in_full = f"{parts.opening} {part[0].lower()}{part[1:]}" if parts.opening else part
        answers.append(answer := answer_part(in_full, replace(request, on_draft=on_draft), answers))
        shown.append(under(part, replace(answer, sentences=(Sentence(NOT_ANSWERED),)) if answer.refused else answer))
    if all(answer.refused for answer in answers):
        return replace(answers[0], question=question, read_as=None)
    return _scored(merged(question, shown), answers)


def _scored(whole: Answer, answers: Sequence[Answer]) -> Answer:
    confidences = [answer.confidence for answer in answers if not answer.refused]
    missing = ["A part of the question is not answered."] * any(answer.refused for answer in answers)
    confidence = None
    if None not in confidences:
        confidence = two_decimals(min(math.prod(filter(None, confidences)), scores.TOP_OF_FAIR if missing else 1))
    kinds = {answer.kind for answer in answers if not answer.refused}
    return replace(
        whole,
        kind=whole.kind if len(kinds) == 1 else "model" if "model" in kinds else "quotes",
        scores=replace(whole.scores, probability=None, confidence=confidence),
        reasons=(ALL_RIGHT, *[scores.fair_at_best(missing)] * bool(missing)),
        read_as=f"{len(answers)} questions",
        short=None,
    )
