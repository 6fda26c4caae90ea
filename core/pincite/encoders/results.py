"""What the reader and the entailment model find."""

from typing import NamedTuple


class Reading(NamedTuple):
    """The span of a text that best answers a question: `text[start:end]`. Both scores are sums of two logits."""

    start: int
    end: int
    score: float
    no_answer: float  # that the text does not answer at all


class Entailment(NamedTuple):
    """The chances of how a statement stands to a premise. They add up to 1."""

    contradicted: float
    entailed: float
    neutral: float
