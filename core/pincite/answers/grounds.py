"""What an answer rests on: the findings of a search, or passages from all over a document."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pincite.answers import scores
from pincite.answers.bands import two_decimals
from pincite.answers.model import Answer, Scores, Sentence
from pincite.answers.quotes import opening_sentence, quote
from pincite.answers.shortening import shortened
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.settings import Settings
from pincite.store.document import Document

OnDraft = Callable[[Answer], None]


@dataclass(frozen=True)
class Found:
    findings: Findings
    encoders: Encoders
    shift: float  # of confidence's logit, from the user's ratings

    @property
    def evidence(self) -> list[Candidate]:
        return self.findings.evidence

    @property
    def nearest(self) -> list[Candidate]:
        return self.findings.candidates

    def for_model(self) -> "Found":
        return replace(self, findings=shortened(self.findings))

    def names_of(self, candidate: Candidate) -> list[str]:
        return [term.word for term in self.findings.query.names_of(candidate.content)]

    def quotes(self) -> tuple[Sentence, ...]:
        return quote(self.findings.query, self.evidence, self.encoders)

    def scored(self, answer: Answer, doubts: list[str]) -> Answer:
        written = answer.sentences if answer.kind == "model" else None
        supported = None if written is None else scores.support(written)
        doubts = scores.doubts(self.findings, written) + doubts
        return replace(
            answer,
            scores=scores.score(self.findings, len(answer.evidence), supported, bool(doubts), self.shift),
            reasons=scores.explain(self.findings, supported, doubts, self.shift),
        )


@dataclass(frozen=True)
class Summarised:
    evidence: list[Candidate]
    documents: Sequence[Document]
    nearest: tuple[Candidate, ...] = ()
    request = "Summarise these sources from first to last, in one short sentence for each."

    def for_model(self) -> "Summarised":
        return self

    def names_of(self, candidate: Candidate) -> list[str]:
        return [candidate.document.title]

    def quotes(self) -> tuple[Sentence, ...]:
        numbered = enumerate(self.evidence, 1)
        return tuple(Sentence(f"“{opening_sentence(one)}”", (n,), starts_line=True) for n, one in numbered)

    def scored(self, answer: Answer, doubts: list[str]) -> Answer:
        """No fitted probability applies, so coverage stands in, as for a key section."""
        used = self.evidence[: len(answer.evidence)]
        coverage = scores.coverage(len({candidate.source for candidate in used}), len(used))
        supported = scores.support(answer.sentences) if answer.kind == "model" else None
        if len(used) < sum(document.passages for document in self.documents):
            doubts = [*doubts, "It rests on a sample of the text."]
        confidence = scores.confidence(coverage, 1 if supported is None else supported, bool(doubts))
        reasons = ["A summary's confidence is its coverage, times support."]
        return replace(
            answer,
            scores=Scores(
                coverage=two_decimals(coverage), support=supported and two_decimals(supported), confidence=confidence
            ),
            reasons=(*reasons, *([scores.fair_at_best(doubts)] if doubts else [])),
        )

    def extent(self, used: int) -> str:
        total, covered = sum(d.passages for d in self.documents), self.evidence[:used]
        if len(self.documents) > 1:
            where = f"{len({candidate.content for candidate in covered})} of {len(self.documents)} documents"
        else:
            last = max((candidate.passage.last_page for candidate in covered), default=0)
            where = f"{self.documents[0].name}, as far as page {last} of {self.documents[0].pages}"
        return f"This summary used {used} of {total} passages, from {where}."


@dataclass(frozen=True)
class Asking:
    """One question on its way to an answer."""

    question: str
    for_model: str
    grounds: Found | Summarised
    settings: Settings
    on_draft: OnDraft
    stop: threading.Event
