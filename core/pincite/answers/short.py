"""The few words within an answer that settle it. In doubt there are none."""

import re

from pincite.documents.model import CELL_SEPARATOR, is_comment
from pincite.question.forms import asks_for_several
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.parts import best_part
from pincite.search.phrasing import question_kind
from pincite.store.answer import Answer

LEAST_CONFIDENCE = 0.65
LEAST_MARGIN = -1.5  # by which the span beats "no answer", which the reader is too ready to give
MOST_CHARACTERS = 120


def short_answer(findings: Findings, answer: Answer) -> str | None:
    """The reader's span, where it is fairly sure and the answer shows those very words."""
    (holder, part), question = best_part(findings.evidence), findings.query.text
    span = holder.span.strip(" .,;:")
    is_one_fact = not (holder.in_list or asks_for_several(question) or question_kind(question) == "Yes or no")
    if not span or not is_one_fact or len(span) > MOST_CHARACTERS or lacks_asked_value(question, span):
        return None
    if is_comment(part):
        return None
    is_read_well = holder.signals["reader_margin"] > LEAST_MARGIN and CELL_SEPARATOR not in part  # it mixes up columns
    is_sure = is_read_well and (answer.confidence or 0) >= LEAST_CONFIDENCE
    is_sure &= not any(_gives_another_figure(entry, span, answer) for entry in findings.evidence)
    is_shown = span in part and any(span in one.text for one in answer.sentences if not one.held_back)
    return span if is_sure and is_shown and not findings.lacks_a_name and not findings.is_redacted else None


def _gives_another_figure(entry: Candidate, span: str, answer: Answer) -> bool:
    """Two doses in one answer are for different people, and the reader cannot be trusted to tell whose is meant."""
    own, other = (re.findall(r"\d+", text) for text in (span, entry.span))
    is_rival = bool(own and other) and own != other and entry.signals["reader_margin"] > LEAST_MARGIN
    return is_rival and entry.span in answer.text
