"""What an answer rests on: the findings of a search."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from pincite.answers import scores
from pincite.answers.model import Answer, Sentence
from pincite.answers.quotes import quote
from pincite.answers.short import short_answer
from pincite.answers.shortening import shortened
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.settings import Settings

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

    def for_model(self) -> Found:
        return replace(self, findings=shortened(self.findings))

    def names_of(self, candidate: Candidate) -> list[str]:
        return [term.word for term in self.findings.query.names_of(candidate.content)]

    def quotes(self) -> tuple[Sentence, ...]:
        return quote(self.evidence)

    def scored(self, answer: Answer, doubts: list[str]) -> Answer:
        written = answer.sentences if answer.kind == "model" else None
        supported = None if written is None else scores.support(written)
        doubts = scores.doubts(self.findings, answer) + doubts
        answer = replace(
            answer,
            scores=scores.score(self.findings, len(answer.evidence), supported, bool(doubts), self.shift),
            reasons=scores.explain(self.findings, supported, doubts, self.shift),
        )
        return replace(answer, short=short_answer(self.findings, answer))


@dataclass(frozen=True)
class Asking:
    """One question on its way to an answer."""

    question: str
    for_model: str
    grounds: Found
    settings: Settings
    on_draft: OnDraft
    stop: threading.Event
