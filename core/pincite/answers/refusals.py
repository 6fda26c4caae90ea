"""What is said where the documents do not answer."""

from pincite.answers.evidence import numbered
from pincite.search.findings import Findings
from pincite.store.answer import Answer, Sentence
from pincite.store.contents import Contents

NEAREST = 3
REFUSAL = (
    "Your documents hold nothing relevant to this question. Check its wording and which documents are "
    "selected, or add files that cover it: drop them on the window, or put them in the inbox folder."
)
DECLINED = (
    "The passages that were found do not answer this question, in the model's reading. Check its wording, "
    "or add files that cover it."
)


def shut_out(question: str, findings: Findings, contents: Contents) -> Answer:
    """No passage passed the gate."""
    return Answer(question, "refusal", (Sentence(REFUSAL),), nearest=numbered(findings.candidates[:NEAREST], contents))


def declined(draft: Answer) -> Answer:
    """The model found no answer in the evidence."""
    return Answer(draft.question, "refusal", (Sentence(DECLINED),), nearest=draft.evidence[:NEAREST], model=draft.model)
