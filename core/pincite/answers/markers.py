"""The [N] markers that a model writes, in their many forms."""

import re

_MARKER = re.compile(
    r"\s*(?:\[(?:(?:source|passage)s? ?)?(\d{1,3}(?: ?[,;–-] ?(?:source )?\d{1,3})*)\]"
    r"|\((?:source|passage)s? (\d{1,3}(?:(?:, ?| and )\d{1,3})*)\))",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"^(?:according to|in|from|per|as stated in)(?: sources?)?\s*[,:]\s*|^[,:]\s*", re.IGNORECASE)


def take_markers(sentence: str, count: int) -> tuple[str, tuple[int, ...]]:
    """The sentence without its markers, and those of their numbers that are from 1 to `count`."""
    numbers: set[int] = set()
    for marker in _MARKER.finditer(sentence):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", marker[1] or marker[2]):
            numbers.update(range(int(first), int(last or first) + 1))
    text = _MARKER.sub("", sentence).strip()
    if (trimmed := _DANGLING.sub("", text)) != text:
        text = trimmed[:1].upper() + trimmed[1:]
    return text, tuple(sorted(number for number in numbers if 1 <= number <= count))
