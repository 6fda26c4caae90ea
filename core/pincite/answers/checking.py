"""Check: whether the sentences that passed, taken together, answer as well as quotes would."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.answers.check.sources import without_marker
from pincite.answers.check.statements import Statement
from pincite.answers.generating import Written
from pincite.answers.unusable import UnusableError
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.store.answer import Answer, Sentence
from pincite.text.terms import terms

MOST_OF_ITEM = 0.8  # of its terms
ITEMS_DROPPED = "The model left out part of the list, so it is given whole and word for word."
BEST_LOST = "Part of what the model wrote failed the check, and the rest leaves out the best passage."
SHORT_LOST = "The model left out the words that answer the question, so the answer is quoted."


def check(written: Written, findings: Findings, short: str | None) -> Answer:
    """Raises `UnusableError` if they do not. `short` is what the quotes would mark."""
    answer, fault, was_stopped = written
    if answer.refused:
        return answer
    cited = {entry.n for entry in answer.cited}
    listed = [entry for entry in findings.evidence if entry.in_list]
    if not cited:
        why = fault or (
            "Nothing the model wrote passed the check." if answer.held_back else "The model gave no answer."
        )
    elif answer.held_back and 1 not in cited:
        why = fault or BEST_LOST
    elif _drops_items(answer.sentences, listed):
        why = fault if was_stopped else ITEMS_DROPPED
    elif _leaves_out(answer, short):
        why = SHORT_LOST
    else:
        return replace(answer, notes=(*answer.notes, fault)) if fault else answer
    raise UnusableError(why, answer, was_stopped)


def _drops_items(sentences: Sequence[Sentence], listed: Sequence[Candidate]) -> bool:
    """Whether an item or an exception of a whole list is missing from the answer."""
    said = {term for sentence in sentences if not sentence.held_back for term in terms(sentence.text)}
    lines = (line for one in listed for line in one.passage.text.split("\n") if line not in one.passage.heading)
    items = (set(terms(without_marker(line))) for line in lines if not line.endswith(":"))
    return any(len(item & said) < MOST_OF_ITEM * len(item) for item in items)


def _leaves_out(written: Answer, short: str | None) -> bool:
    """Whether a finished answer lacks the span that quotes would mark, in any form of its words and numbers."""
    if not short or not written.complete:
        return False
    passed = [sentence for sentence in written.sentences if not sentence.held_back]
    wanted, said = Statement(short), Statement(" ".join(sentence.text for sentence in passed))
    # With the same kind of figure from another passage, the model may have chosen better than the reader.
    has_figure = {one.unit for one in wanted.quantities} & {one.unit for one in said.quantities}
    if has_figure and not any(short in written.evidence[n - 1].text for sentence in passed for n in sentence.cites):
        return False
    return len(wanted.terms & said.terms) < MOST_OF_ITEM * len(wanted.terms)
