"""The parts of a passage that can be quoted, and how likely each is to hold the answer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pincite.coefficients import Linear
from pincite.documents.model import CELL_SEPARATOR, Passage, is_comment
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.signals import topic_coverage
from pincite.text.sentences import sentences


class Part(NamedTuple):
    """A sentence, a whole row of a table, or a whole comment with its label."""

    text: str
    line: int


def parts_of(passage: Passage) -> list[Part]:
    return [
        Part(text, number)
        for number, line in enumerate(passage.text.split("\n"))
        for text in ([line] if CELL_SEPARATOR in line or is_comment(line) else sentences(line))
    ]


def part_signals(query: Query, passage: Passage) -> dict[str, dict[str, float]]:
    """By each part's text: what is known of it before an encoder has read it."""
    texts = [part.text for part in parts_of(passage)]
    return {
        text: {
            "coverage": topic_coverage(query, f"{passage.near_headings} {text}"),
            "coverage_before": topic_coverage(query, before),
            "announces": float(text in passage.heading or text.endswith(":")),
        }
        for before, text in zip(["", *texts], texts, strict=False)
    }


def placed_signals(ranked: Sequence[Candidate]) -> list[tuple[Candidate, str, dict[str, float]]]:
    """Each part that was read, with how far its passage trails the best."""
    return [
        (candidate, text, signals | {"passage": candidate.score - ranked[0].score})
        for candidate in ranked
        for text, signals in candidate.part_signals.items()
    ]


def assign_shares(ranked: Sequence[Candidate], model: Linear) -> None:
    """If any part that was read holds the answer, its share is the chance that it is this one."""
    odds = [(candidate, text, math.exp(model.score(signals))) for candidate, text, signals in placed_signals(ranked)]
    total = sum(own for _, _, own in odds)
    for candidate in ranked:
        candidate.shares = {text: own / total for owner, text, own in odds if owner is candidate}


def best_part(ranked: Sequence[Candidate]) -> tuple[Candidate, str]:
    candidate = max(ranked, key=lambda candidate: max(candidate.shares.values(), default=0))
    return candidate, max(candidate.shares, key=lambda text: candidate.shares[text], default="")
