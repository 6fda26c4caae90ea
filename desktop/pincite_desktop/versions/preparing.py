"""What each side of a comparison shows. For long documents that takes a while, so it is worked out in a job."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pincite import Change, Mark, Profile, Redline
from pincite_desktop.evidence.sheets import Sheets

Marked = dict[int, list[tuple[str, Mark]]]  # each mark with its tone, by page


class Prepared(NamedTuple):
    profile: Profile
    marked: Marked
    levels: list[float]  # down its column of pages; the other side has the same text at its own


def prepared(redline: Redline, profiles: Sequence[Profile]) -> list[Prepared]:
    """For the old side and the new."""
    levels = _levels(redline, *(Sheets(profile.sizes) for profile in profiles))
    return [
        Prepared(profile, _marked(redline, place), [pair[place] for pair in levels])
        for place, profile in enumerate(profiles)
    ]


def _levels(redline: Redline, old_sheets: Sheets, new_sheets: Sheets) -> list[tuple[float, float]]:
    levels = [(0.0, 0.0)]
    for was, now in redline.anchors:
        old, new = old_sheets.level(was.page, was.box[1]), new_sheets.level(now.page, now.box[1])
        if old > levels[-1][0] and new > levels[-1][1]:  # a second column starts higher up again
            levels.append((old, new))
    return [*levels, (old_sheets.bounds.bottom(), new_sheets.bounds.bottom())]


def _marked(redline: Redline, place: int) -> Marked:
    marked: Marked = {}
    for change in redline.changes:
        for tone, mark in _toned(change, place):
            marked.setdefault(mark.page, []).append((tone, mark))
    return marked


def _toned(change: Change, place: int) -> Iterator[tuple[str, Mark]]:
    side, tone = ((change.old, "removed"), (change.new, "added"))[place]
    if side is None:
        return
    if not change.edits:
        yield from (("moved" if change.kind == "moved" else tone, mark) for mark in side.marks())
    for edit in change.edits:
        start, end = edit[place]
        if start < end:
            shade = f"weighty {tone}" if change.is_weighty_at(edit) else tone
            yield from ((shade, mark) for mark in side.marks((start, end)))
