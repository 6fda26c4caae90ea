"""The fitted models: each is a weighted sum of named signals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec

from pincite_resources import COEFFICIENTS

ModelsName = Literal["english", "unread", "other", "other_keywords", "across"]


@dataclass(frozen=True)
class Linear:
    weights: dict[str, float]
    bias: float = 0.0

    def score(self, signals: Mapping[str, float]) -> float:
        return self.bias + sum(weight * signals[name] for name, weight in self.weights.items())

    def probability(self, signals: Mapping[str, float]) -> float:
        return sigmoid(self.score(signals))


@dataclass(frozen=True)
class SearchModels:
    rank: Linear  # orders the passages
    quote: Linear  # orders their sentences and rows
    gate: Linear  # whether the best of them bears on the question
    confidence: Linear  # whether the quoted answer is right


@dataclass(frozen=True)
class Coefficients:
    english: SearchModels
    unread: SearchModels  # where the reader is not installed
    other: SearchModels  # for other languages than English
    other_keywords: SearchModels  # while their vectors are pending
    across: SearchModels  # for a question in another language than its documents

    def named(self, name: ModelsName) -> SearchModels:
        models: SearchModels = getattr(self, name)
        return models


@cache
def fitted() -> Coefficients:
    return msgspec.json.decode(COEFFICIENTS.read_bytes(), type=Coefficients)


def shifted(probability: float, shift: float) -> float:
    """With `shift` added to its logit."""
    return sigmoid(math.log(probability / (1 - probability)) + shift) if 0 < probability < 1 else probability


def sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)
