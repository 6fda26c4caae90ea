"""Add to an answer what other sources say, each with its evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pincite.answers import scores
from pincite.answers.evidence import numbered
from pincite.documents.model import Passage
from pincite.documents.structure.model import Block
from pincite.search.candidates import Candidate
from pincite.store.answer import Answer, Evidence, Sentence
from pincite.store.contents import Contents
from pincite.store.document import Document
from pincite.store.passages import id_range

_SENTENCE_END = re.compile(r"[a-z)%]\.|\|")


class Telling:
    """An answer that is being added to."""

    def __init__(self, answer: Answer, contents: Contents) -> None:
        self.answer, self._contents = answer, contents

    def source(self, document: Document, blocks: Sequence[Block], heading: str = "") -> int:
        """The number of evidence that is just these blocks."""
        marks = tuple(mark._replace(paragraph=n) for n, block in enumerate(blocks) for mark in block.marks())
        text = "\n".join(block.text for block in blocks)
        passage = Passage(blocks[0].page, blocks[-1].last_page, heading, text, marks, ())
        first_id = id_range(document.content_id or 0)[0]
        (entry,) = numbered([Candidate(first_id, document, passage, None, relevance=1.0)], self._contents)
        for known in self.answer.evidence:
            if (known.content, known.marks) == (entry.content, entry.marks):
                return known.n
        entry = replace(entry, n=len(self.answer.evidence) + 1)
        self.answer = replace(self.answer, evidence=(*self.answer.evidence, entry))
        return entry.n

    def say(self, label: str, *lines: Sentence) -> None:
        """A label is not repeated while its lines go on."""
        said = self.answer.sentences
        new = [line for line in lines if line not in said]
        last_label = next((sentence.text for sentence in reversed(said) if sentence.is_label), "")
        above = [Sentence(label, starts_line=True, is_label=True)] * bool(label and label != last_label and new)
        self.answer = replace(self.answer, sentences=(*said, *above, *new))

    def drop(self, text: str, document: Document) -> None:
        """Take these words out of the quotes from a document, to say them elsewhere."""
        own = {entry.n for entry in self.answer.evidence if entry.content == document.content}
        kept = []
        for sentence in self.answer.sentences:
            is_quote = sentence.text.endswith("”") and not sentence.says_otherwise and own.issuperset(sentence.cites)
            rest = sentence.text.replace(text, "[…]") if is_quote else sentence.text
            if rest == sentence.text or _SENTENCE_END.search(rest.partition("“")[2]):
                kept.append(replace(sentence, text=rest))
        self.answer = replace(self.answer, sentences=tuple(kept))

    def name_sources(self) -> None:
        """Quotes that read alike must say whose they are, and none of them settles the question alone."""
        answer = self.answer
        names = {entry.n: entry.document for entry in answer.evidence}
        unlabelled = list(takewhile(lambda sentence: sentence.cites, answer.sentences))
        if answer.kind == "quotes" and len({names[sentence.cites[0]] for sentence in unlabelled}) > 1:
            self.answer = replace(answer, sentences=(), short=None)
            for sentence in unlabelled:
                self.say(f"{names[sentence.cites[0]]} says", sentence)
            self.answer = replace(self.answer, sentences=self.answer.sentences + answer.sentences[len(unlabelled) :])

    def note(self, text: str) -> None:
        self.answer = replace(self.answer, notes=tuple(dict.fromkeys([*self.answer.notes, text])))

    def leave_unsettled(self) -> None:
        self.doubt("The sources disagree, and nothing shows which is in force.")
        self.answer = replace(self.answer, is_unsettled=True)

    def doubt(self, reason: str) -> None:
        answer, confidence = self.answer, self.answer.confidence
        self.answer = replace(
            answer,
            scores=replace(answer.scores, confidence=confidence and min(confidence, scores.TOP_OF_FAIR)),
            reasons=tuple(dict.fromkeys([*answer.reasons, scores.fair_at_best([reason])])),
            short=None,
        )


def quoted(text: str, source: Evidence | int, says_otherwise: bool = False) -> Sentence:
    number = source if isinstance(source, int) else source.n
    return Sentence(f"“{text}”", (number,), starts_line=True, says_otherwise=says_otherwise)
