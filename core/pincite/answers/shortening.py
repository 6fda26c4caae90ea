"""The length of the prompt is the wait for the model. So it reads whole only the passages likely to hold the answer."""

from dataclasses import replace

from pincite.answers.quotes import joined, with_context
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.parts import parts_of
from pincite.search.query import Query
from pincite.search.signals import topic_coverage

LIKELY = 0.1  # the chance that a passage holds the answer
POSSIBLE = 0.01  # that a part does


def shortened(findings: Findings) -> Findings:
    def kept(entry: Candidate) -> Candidate:
        is_likely = entry is findings.evidence[0] or sum(entry.shares.values()) > LIKELY
        if entry.in_list or is_likely or entry.passage.language != findings.query.language:
            return entry
        return _best_parts(findings.query, entry)

    return replace(findings, evidence=list(map(kept, findings.evidence)))


def _best_parts(query: Query, entry: Candidate) -> Candidate:
    parts = parts_of(entry.passage)
    fits = [(entry.shares.get(part.text, 0.0), topic_coverage(query, part.text)) for part in parts]
    wanted = [place for place, fit in enumerate(fits) if fit == max(fits) or fit[0] > POSSIBLE]
    places = set[int]().union(*(with_context(parts, place) for place in wanted[:3]))
    lines = {parts[place].line for place in places}
    marks = tuple(mark for mark in entry.passage.marks if mark.paragraph in lines) or entry.passage.marks
    text = joined(parts, places)
    return replace(
        entry, passage=replace(entry.passage, page=marks[0].page, last_page=marks[-1].page, text=text, marks=marks)
    )
