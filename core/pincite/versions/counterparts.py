"""What another version says in place of a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from pincite.answers.check.normalising import normalise
from pincite.documents.model import HEADING_SEPARATOR
from pincite.text.sentences import Span, sentence_spans
from pincite.text.terms import terms
from pincite.versions.changes import WEIGHTY, Change, Edit, Side
from pincite.versions.statements import Stated

SHORT_SECTION = 2  # blocks


class Counterpart(NamedTuple):
    side: Side | None  # None if the other version has nothing in its place
    text: str = ""


def counterpart(stated: Stated, changes: Sequence[Change], is_of_old: bool) -> Counterpart | None:
    """None where both say the same, if not in the same words."""
    for change in changes:
        ours, theirs = (change.old, change.new) if is_of_old else (change.new, change.old)
        if ours and any(map(stated.is_in, ours.blocks)):
            edits = change.edits if is_of_old else [Edit(edit.new, edit.old) for edit in change.edits]
            return _in_place_of(stated.text, ours, theirs, edits) if theirs else _rewritten(stated, change, changes)
    return None


def _rewritten(stated: Stated, change: Change, changes: Sequence[Change]) -> Counterpart:
    """A short section that was written anew shares too few words to be aligned, but keeps its heading."""
    title = _title(change)
    opposite = [other for other in changes if {other.kind, change.kind} == {"added", "removed"}]
    under_title = (other.old or other.new for other in opposite if _title(other) == title)
    sides = [side for side in under_title if side and side.blocks[0].kind not in ("heading", "row")]
    if not title or not 0 < len(sides) <= SHORT_SECTION:
        return Counterpart(None)
    nearest = max(sides, key=lambda side: len(set(terms(side.text)).intersection(terms(stated.text))))
    return Counterpart(nearest, nearest.text)


def _title(change: Change) -> list[str]:
    return [term for term in terms(change.heading.rpartition(HEADING_SEPARATOR)[2]) if term.isalpha()]


def _in_place_of(text: str, ours: Side, theirs: Side, edits: Sequence[Edit]) -> Counterpart | None:
    """Each edit's `old` is in `ours`."""
    start = ours.text.index(text)
    end = start + len(text)
    own = [edit for edit in edits if edit.old[0] <= end and start <= edit.old[1]]
    if not own:
        return None
    if ours.blocks[0].cells:
        return Counterpart(theirs, theirs.text)
    if any(edit.old[0] <= start + 1 and end - 1 <= edit.old[1] and edit.new[0] == edit.new[1] for edit in own):
        return Counterpart(None)
    first, last = own[0], own[-1]
    reach = first.new[0] - (first.old[0] > start), last.new[1] + (last.old[1] < end - 1)
    other = " ".join(theirs.text[slice(*span)].strip() for span in sentence_spans(theirs.text) if _overlap(span, reach))
    return Counterpart(theirs, other) if other and _meaning(other) != _meaning(text) else None


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1] - 1


def _meaning(text: str) -> tuple[list[str], list[str]]:
    """The same for "shall pay thirty" and "must pay 30"."""
    plain = normalise(text.lstrip("0123456789.)") if text.partition(" ")[0].endswith((".", ")")) else text).lower()
    plain = plain.replace("shall", "must")
    return terms(plain), WEIGHTY.findall(plain)
