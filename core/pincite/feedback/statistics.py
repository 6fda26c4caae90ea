"""The figures of the statistics pane."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from statistics import fmean

from pincite.bands import BANDS, Band, band_of, two_decimals
from pincite.coefficients import shifted
from pincite.feedback.review import IS_QUESTION, ToReview, to_review
from pincite.store.database import Sqlite


@dataclass(frozen=True)
class Statistics:
    questions: int
    refusals: int
    reactions: dict[str, int]  # like, dislike, copy, view
    satisfaction: float | None  # liked over rated
    average_confidence: float | None  # over feedback entries
    by_band: dict[str, int]
    confidence_over_time: list[tuple[datetime, float]]  # each answer
    satisfaction_over_time: list[tuple[datetime, float]]  # so far, after each rating
    liked_by_band: dict[str, tuple[float, float]]  # rated answers' mean confidence, and the share of them liked
    shown_for_80: float  # what the user's ratings make of a fitted 0.80
    to_review: list[ToReview]

    @property
    def positive_reactions(self) -> int:
        return self.reactions["like"]


def statistics(sqlite: Sqlite, scale_shift: float) -> Statistics:
    answers = sqlite.rows(f"SELECT asked_at, confidence, refused FROM answers WHERE {IS_QUESTION} ORDER BY id")
    feedback = sqlite.rows("SELECT given_at, kind, confidence FROM feedback ORDER BY given_at")
    scored = [(datetime.fromisoformat(time), confidence) for time, confidence, _ in answers if confidence is not None]
    rated = [(datetime.fromisoformat(time), kind) for time, kind, _ in feedback if kind in ("like", "dislike")]
    liked_so_far = accumulate(int(kind == "like") for _, kind in rated)
    satisfaction = [(rated[index][0], liked / (index + 1)) for index, liked in enumerate(liked_so_far)]
    confidences = [confidence for _, _, confidence in feedback if confidence is not None]
    kinds = Counter(kind for _, kind, _ in feedback)
    bands = Counter(band_of(confidence) for _, confidence in scored)
    by_band: dict[Band, list[tuple[float, bool]]] = {band: [] for band in BANDS}
    for _, kind, confidence in feedback:
        if kind in ("like", "dislike") and confidence is not None:
            by_band[band_of(confidence)].append((confidence, kind == "like"))
    return Statistics(
        questions=len(answers),
        refusals=sum(refused for _, _, refused in answers),
        reactions={kind: kinds[kind] for kind in ("like", "dislike", "copy", "view")},
        satisfaction=two_decimals(satisfaction[-1][1]) if satisfaction else None,
        average_confidence=two_decimals(fmean(confidences)) if confidences else None,
        by_band={band.name: bands[band] for band in BANDS},
        confidence_over_time=scored,
        satisfaction_over_time=satisfaction,
        liked_by_band={
            band.name: (fmean(confidence for confidence, _ in own), fmean(liked for _, liked in own))
            for band, own in by_band.items()
            if own
        },
        shown_for_80=two_decimals(shifted(0.8, scale_shift)),
        to_review=to_review(sqlite),
    )
