"""Hits that follow each other in a document are read as one passage."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pincite.search.candidates import Candidate

MAX_CHARACTERS = 1500


def join_neighbours(evidence: Sequence[Candidate]) -> list[Candidate]:
    """A joined entry keeps the place and scores of its best part. A list's parts stay entries of their own."""
    groups: list[list[Candidate]] = []
    for candidate in evidence:
        group = next((group for group in groups if _adjoins(candidate, group)), None)
        if group is None:
            groups.append([candidate])
        else:
            group.append(candidate)
    return [_joined(group) for group in groups]


def _adjoins(candidate: Candidate, group: list[Candidate]) -> bool:
    passages = [member.passage for member in (candidate, *group)]
    return (
        any(abs(candidate.id - member.id) == 1 for member in group)
        and not (candidate.in_list or group[0].in_list)
        and candidate.passage.heading == group[0].passage.heading
        and sum(len(passage.text) + 1 for passage in passages) <= MAX_CHARACTERS
        # Never across a page that neither of them crosses, or the citation would get vaguer.
        and any(p.page <= candidate.passage.last_page and candidate.passage.page <= p.last_page for p in passages[1:])
        and max(passage.last_page for passage in passages) - min(passage.page for passage in passages) <= 1
    )


def _joined(group: list[Candidate]) -> Candidate:
    parts = [member.passage for member in sorted(group, key=lambda member: member.id)]
    text = "\n".join(part.text for part in parts)
    starts = accumulate((part.text.count("\n") + 1 for part in parts), initial=0)
    marks = tuple(
        m._replace(paragraph=start + m.paragraph) for p, start in zip(parts, starts, strict=False) for m in p.marks
    )
    blocks = tuple(block for part in parts for block in part.blocks)
    passage = replace(parts[0], last_page=parts[-1].last_page, text=text, marks=marks, blocks=blocks)
    shares = {part: share for member in reversed(group) for part, share in member.shares.items()}
    return replace(group[0], passage=passage, shares=shares)
