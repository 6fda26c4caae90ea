"""The few words within an answer that settle it. In doubt there are none."""

from pincite.answers.model import Answer
from pincite.question.forms import asks_for_several
from pincite.search.asked_value import lacks_asked_value
from pincite.search.parts import best_part
from pincite.search.phrasing import question_kind
from pincite.search.searcher import Findings

LEAST_CONFIDENCE = 0.65
MOST_CHARACTERS = 120


def short_answer(findings: Findings, answer: Answer) -> str | None:
    """The reader's span, where it prefers that to "no answer" and the answer shows those very words."""
    (holder, part), question = best_part(findings.evidence), findings.query.text
    span = holder.span.strip(" .,;:")
    is_one_fact = not (holder.in_list or asks_for_several(question) or question_kind(question) == "Yes or no")
    if not span or not is_one_fact or len(span) > MOST_CHARACTERS or lacks_asked_value(question, span):
        return None
    is_sure = holder.signals["reader_margin"] > 0 and (answer.confidence or 0) >= LEAST_CONFIDENCE
    is_shown = span in part and any(span in one.text for one in answer.sentences if not one.held_back)
    return span if is_sure and is_shown and not findings.lacks_a_name and not findings.is_redacted else None
