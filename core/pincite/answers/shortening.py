"""The length of the prompt is the wait for the model. So it reads whole only the passages likely to hold the answer."""

import math
from dataclasses import replace

from pincite.answers.quotes import REFERS_BACK, quotable
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.scoring import LEADING
from pincite.search.searcher import Findings
from pincite.search.signals import topic_coverage

LIKELY = 0.15  # the chance of being the right passage, as a share of the best one's
LEADING_CHARACTERS, OTHER_CHARACTERS = 300, 0  # beyond the best sentence, which is always kept


def shortened(findings: Findings) -> Findings:
    best = findings.evidence[0]

    def kept(place: int, entry: Candidate) -> Candidate:
        is_likely = place < LEADING and entry.score > best.score + math.log(LIKELY)
        if entry.in_list or is_likely or entry.passage.language != findings.query.language:
            return entry
        return _best_sentences(findings.query, entry, LEADING_CHARACTERS if place < LEADING else OTHER_CHARACTERS)

    return replace(findings, evidence=[kept(place, entry) for place, entry in enumerate(findings.evidence)])


def _best_sentences(query: Query, entry: Candidate, room: int) -> Candidate:
    """Neighbours, so that no two sentences are set side by side that the document keeps apart."""
    parts = quotable(entry)

    def fit(part: str) -> float:
        read = [logit for sentence, logit in entry.sentence_logits.items() if sentence in part]
        return 10 * topic_coverage(query, part) + max(read, default=-12)

    first = last = max(range(len(parts)), key=lambda place: fit(parts[place]))
    # An exception is not cut from its rule, nor "it" from what it means.
    first -= bool(first and REFERS_BACK.match(parts[first]))
    while last + 1 < len(parts) and (
        REFERS_BACK.match(parts[last + 1]) or sum(map(len, parts[first : last + 2])) <= room
    ):
        last += 1
    text, paragraphs = "\n".join(parts[first : last + 1]), entry.passage.text.split("\n")
    lines = [line.removesuffix(" […]") for line in text.split("\n")]
    used = {number for number, paragraph in enumerate(paragraphs) if any(line in paragraph for line in lines)}
    marks = tuple(mark for mark in entry.passage.marks if mark.paragraph in used) or entry.passage.marks
    return replace(
        entry, passage=replace(entry.passage, page=marks[0].page, last_page=marks[-1].page, text=text, marks=marks)
    )
