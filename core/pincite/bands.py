"""The six bands in which a confidence is shown."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal


@dataclass(frozen=True)
class Band:
    name: str
    advice: str
    lowest: float


BANDS = (
    Band("Excellent", "Trust the answer", 0.95),
    Band("Very good", "Generally reliable", 0.85),
    Band("Good", "Mostly accurate", 0.75),
    Band("Fair", "Review carefully", 0.65),
    Band("Low", "Verify with the source", 0.50),
    Band("Very low", "Manual review needed", 0.0),
)


def two_decimals(value: float) -> float:
    """Halves go up. Binary fractions make 0.865 a hair less, hence the first rounding."""
    return float(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def band_of(confidence: float) -> Band:
    return next(band for band in BANDS if two_decimals(confidence) >= band.lowest)


def relevance_word(relevance: float) -> str:
    steps = ((0.8, "excellent"), (0.5, "good"), (0.3, "weak"), (0.0, "poor"))
    return next(word for lowest, word in steps if relevance >= lowest)
