"""The gate and the cut: which passages go on to the answer."""

from collections.abc import Sequence

from pincite.search.candidates import Candidate
from pincite.settings import Settings

TOO_MANY = "past the most sources"


def cutoff(best_distance: float, settings: Settings) -> float:
    return max(settings.cut_multiplier * best_distance, settings.cut_floor)


def gate_and_cut(ranked: Sequence[Candidate], settings: Settings) -> float | None:
    """Mark each candidate, most relevant first, as kept or dropped. Returns the cutoff, if any passed."""
    limit = None
    sources: set[tuple[int, int]] = set()
    for candidate in ranked:
        distance = 1 - candidate.relevance
        if candidate.reason:
            continue
        if candidate.relevance < settings.threshold:
            candidate.reason = "below the threshold"
            continue
        limit = cutoff(distance, settings) if limit is None else limit
        is_new = candidate.source not in sources
        if is_new and len(sources) >= settings.max_sources:
            candidate.reason = TOO_MANY
        elif distance <= limit + 1e-9:
            candidate.kept, candidate.reason = True, "within the cutoff"
        elif len(sources) < settings.min_sources:
            candidate.kept, candidate.reason = True, "kept to reach the fewest sources"
        else:
            candidate.reason = "beyond the cutoff"
        if candidate.kept:
            sources.add(candidate.source)
    return limit
