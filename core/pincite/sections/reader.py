"""A key section as an answer: by its heading, or else from the best passages of a search."""

from collections.abc import Callable
from dataclasses import replace

from pincite.answers import scores
from pincite.answers.bands import two_decimals
from pincite.answers.evidence import numbered
from pincite.answers.model import NOT_FOUND, Answer, Scores, Sentence
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.sections.finder import Outline
from pincite.sections.templates import Wanted
from pincite.store.contents import Contents
from pincite.store.document import Document

BEST_PASSAGES = 6
MIN_COVERAGE = 0.5  # of the question's words in the best passage, or the section counts as absent
BY_HEADING = "The section was found by its heading, and is given word for word."
BY_SEARCH = "No heading fits, so these are the best passages of a search. They may not be the whole section."


def read_section(
    wanted: Wanted, document: Document, outline: Outline, search: Callable[[str], Findings], contents: Contents
) -> Answer:
    found = [Candidate(i, document, passage, None, relevance=1.0) for i, passage in outline.section(wanted).items()]
    probability = None
    if not found:
        findings = search(wanted.question or wanted.title)
        if not findings.evidence or findings.signals["coverage"] < MIN_COVERAGE:
            return Answer(wanted.title, "refusal", (Sentence(NOT_FOUND),))
        found, probability = (
            [one for one in findings.candidates if one.kept][:BEST_PASSAGES],
            two_decimals(findings.probability),
        )
    evidence = numbered(found, contents)
    coverage = two_decimals(scores.coverage(len({candidate.source for candidate in found}), len(found)))
    answer = Answer(
        wanted.title,
        "section",
        tuple(Sentence(entry.text, (entry.n,), starts_line=True) for entry in evidence),
        evidence,
        scores=Scores(coverage=coverage, confidence=coverage),
        reasons=(BY_HEADING, "A key section's confidence is its coverage."),
    )
    if probability is None:
        return answer
    measured = Scores(
        relevance=two_decimals(found[0].relevance), coverage=coverage, confidence=min(coverage, probability)
    )
    reasons = ("Its confidence is its coverage, or the fitted probability where that is lower.",)
    return replace(answer, scores=measured, reasons=reasons, notes=(BY_SEARCH,))
