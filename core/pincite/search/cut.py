"""The gate and the cut: which passages go on to the answer."""

from collections.abc import Sequence

from pincite.search.candidates import Candidate
from pincite.settings import Settings

TOO_MANY = "past the most sources"


def cutoff(best_distance: float, settings: Settings) -> float:
    return max(settings.cut_multiplier * best_distance, settings.cut_floor)


def gate(ranked: Sequence[Candidate], settings: Settings) -> list[Candidate]:
    """Those that are relevant enough, and not dropped already. The others are told why not."""
    for candidate in ranked:
        if not candidate.reason and candidate.relevance < settings.threshold:
            candidate.reason = "below the threshold"
    return [candidate for candidate in ranked if not candidate.reason]


def cut(passed: Sequence[Candidate], settings: Settings) -> float | None:
    """Mark each, most relevant first, as kept or dropped. Returns the cutoff, if any passed."""
    if not passed:
        return None
    limit = cutoff(1 - passed[0].relevance, settings)
    sources: set[tuple[int, int]] = set()
    for candidate in passed:
        if candidate.source not in sources and len(sources) >= settings.max_sources:
            candidate.reason = TOO_MANY
        elif 1 - candidate.relevance <= limit + 1e-9:
            candidate.kept, candidate.reason = True, "within the cutoff"
        elif len(sources) < settings.min_sources:
            candidate.kept, candidate.reason = True, "kept to reach the fewest sources"
        else:
            candidate.reason = "beyond the cutoff"
        if candidate.kept:
            sources.add(candidate.source)
    return limit
