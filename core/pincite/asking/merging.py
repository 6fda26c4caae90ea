"""Several answers as one, with one list of evidence."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.store.answer import Answer, Evidence, Sentence
from pincite.store.numbering import renumbered


def merged(question: str, answers: Sequence[Answer]) -> Answer:
    """It has the kind and the scores of the first that is no refusal."""
    evidence: dict[tuple[str, int, str], Evidence] = {}
    sentences, rejected = list[Sentence](), list[Sentence]()
    for answer in answers:
        numbers = {}
        for entry in answer.evidence:
            key = entry.content, entry.page, entry.text
            numbers[entry.n] = evidence.setdefault(key, replace(entry, n=len(evidence) + 1)).n
        sentences += [renumbered(sentence, numbers) for sentence in answer.sentences]
        rejected += [renumbered(sentence, numbers) for sentence in answer.rejected]
    answered = [answer for answer in answers if not answer.refused] or answers
    documents = {answer.document for answer in answered}
    return replace(
        answered[0],
        question=question,
        sentences=tuple(sentences),
        evidence=tuple(evidence.values()),
        rejected=tuple(rejected),
        nearest=tuple(entry for answer in answered for entry in answer.nearest),
        reasons=tuple(dict.fromkeys(reason for answer in answered for reason in answer.reasons)),
        notes=tuple(dict.fromkeys(note for answer in answers for note in answer.notes)),
        own_notes=tuple(dict.fromkeys(note for answer in answers for note in answer.own_notes)),
        document=documents.pop() if len(documents) == 1 else "",
        is_superseded=any(answer.is_superseded for answer in answers),
        is_unsettled=any(answer.is_unsettled for answer in answers),
        complete=all(answer.complete for answer in answers),
    )


def under(title: str, answer: Answer) -> Answer:
    """With a line of our own above it."""
    opening = [
        Sentence(title, is_label=True),
        *[Sentence(answer.preface)] * bool(answer.preface),
        *answer.sentences[:1],
    ]
    on_own_lines = (replace(sentence, starts_line=True) for sentence in opening)
    return replace(answer, preface="", sentences=(*on_own_lines, *answer.sentences[1:]))
