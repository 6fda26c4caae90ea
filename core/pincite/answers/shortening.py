"""The length of the prompt is the wait for the model. So it reads whole only the passages likely to hold the answer."""

from dataclasses import replace

from pincite.answers.quotes import joined, with_context
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.parts import parts_of
from pincite.search.query import Query
from pincite.search.signals import topic_coverage

LIKELY = 0.3  # the chance that a passage holds the answer
POSSIBLE = 0.01  # that a passage or a part does


def shortened(findings: Findings, min_sources: int) -> Findings:
    """Past the fewest sources, a passage stays only if it may hold the answer."""
    evidence = list[Candidate]()
    for entry in findings.evidence:
        chance = sum(entry.shares.values())
        if not evidence or entry.in_list or chance > LIKELY or entry.passage.language != findings.query.language:
            evidence.append(entry)
        elif chance > POSSIBLE or len({one.source for one in evidence}) < min_sources:
            evidence.append(_best_parts(findings.query, entry))
    return replace(findings, evidence=evidence)


def _best_parts(query: Query, entry: Candidate) -> Candidate:
    parts = parts_of(entry.passage)
    fits = [(entry.shares.get(part.text, 0.0), topic_coverage(query, part.text)) for part in parts]
    wanted = [place for place, fit in enumerate(fits) if fit == max(fits) or fit[0] > POSSIBLE]
    places = set[int]().union(*(with_context(entry, parts, place) for place in wanted[:3]))
    lines = {parts[place].line for place in places}
    marks = tuple(mark for mark in entry.passage.marks if mark.paragraph in lines) or entry.passage.marks
    text = joined(parts, places)
    return replace(
        entry, passage=replace(entry.passage, page=marks[0].page, last_page=marks[-1].page, text=text, marks=marks)
    )
