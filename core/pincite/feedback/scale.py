"""Ratings nudge this library's confidence scale, cautiously."""

from collections.abc import Iterable

INERTIA = 20.0  # five dislikes take an answer of 0.90 to 0.88; fifty in a row take it to about 0.67
LOWEST, HIGHEST = -1.5, 0.5  # likes may do less than dislikes, since overconfidence is the worse fault


def nudge(rated: Iterable[tuple[float, bool]]) -> float:
    """The shift of confidence's logit, from each rated answer's fitted probability and whether it was liked."""
    surprise, information = 0.0, INERTIA
    for probability, liked in rated:
        surprise += liked - probability
        information += probability * (1 - probability)
    return min(HIGHEST, max(LOWEST, surprise / information))
