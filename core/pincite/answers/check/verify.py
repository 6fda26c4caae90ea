"""The claim check for a text that is already written."""

from collections.abc import Sequence
from dataclasses import dataclass

from pincite.answers.check.checker import Checker, Faults, Verdict
from pincite.answers.check.sources import Source
from pincite.answers.markers import take_markers
from pincite.encoders.encoders import Encoders
from pincite.text.sentences import sentence_spans


@dataclass(frozen=True)
class CheckedSentence:
    start: int
    end: int
    text: str
    verdict: Verdict


def verify(
    text: str, passages: Sequence[str], question: str, encoders: Encoders, faults: Faults | None = None
) -> list[CheckedSentence]:
    """The sentences cover all of `text`."""
    checker = Checker([Source(passage) for passage in passages], question, encoders, faults)
    claims = {(a, b): take_markers(text[a:b].replace("**", ""), len(passages))[0] for a, b in sentence_spans(text)}
    return [CheckedSentence(a, b, text[a:b], checker.check(claim)) for (a, b), claim in claims.items()]
