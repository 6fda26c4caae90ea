"""A key section as an answer: by its heading, by a heading's meaning, or else from the best passages of a search."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from pincite.answers import measured
from pincite.answers.verbatim import excerpt, word_for_word
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.signals import coverage
from pincite.sections.finder import Outline
from pincite.sections.meaning import Meanings
from pincite.sections.templates import Template, Wanted
from pincite.store.answer import NOT_FOUND, Answer, Sentence
from pincite.store.document import Document
from pincite.store.store import Store

SEARCHED_CHARACTERS = 2600
MIN_COVERAGE = 0.5  # of the question's words in the best passage, or the section counts as absent
DOUBTFUL = 3.6  # a higher cost means a mere label, or a heading in a synopsis or an amendment
BY_HEADING = "The section was found by its heading, and is given word for word."
BY_MEANING = "The section was found by what its heading means, and is given word for word."
BY_SEARCH = "No heading fits, so these are the best passages of a search. They may not be the whole section."
WITH_SEARCH = "That heading may not be the right one, so the best passages of a search follow its text."


class SectionReader:
    def __init__(
        self,
        document: Document,
        template: Template,
        store: Store,
        encoders: Encoders,
        search: Callable[[str], Findings],
    ) -> None:
        self._document, self._contents, self._search = document, store.contents, search
        self._outline = Outline(store.passages.tree(document.content_id or 0), template)
        self._meanings = Meanings(self._outline, encoders)

    def read(self, wanted: Wanted) -> Answer:
        choice, how = self._outline.by_pattern(wanted), BY_HEADING
        if choice.cost > DOUBTFUL and (by_meaning := self._meanings.section(wanted)).cost < choice.cost:
            choice, how = by_meaning, BY_MEANING
        found = excerpt(self._document, self._outline.tree, choice.blocks)
        if how == BY_HEADING and choice.cost <= DOUBTFUL:
            return word_for_word(wanted.title, found, self._contents, measured.BY_HEADING, how)
        searched = self._searched(wanted, set(choice.blocks))
        if not found and not searched:
            return Answer(wanted.title, "refusal", (Sentence(NOT_FOUND),))
        note = BY_SEARCH if not found else WITH_SEARCH if searched else ""
        answer = word_for_word(
            wanted.title, found + searched, self._contents, measured.IN_DOUBT, how if found else note
        )
        return replace(answer, notes=(*filter(None, [note]), *answer.notes))

    def _searched(self, wanted: Wanted, known: set[int]) -> list[Candidate]:
        findings = self._search(wanted.question or wanted.title)
        if not findings.evidence or coverage(findings.query.terms, findings.candidates[0].terms) < MIN_COVERAGE:
            return []
        kept = [one for one in findings.candidates if one.kept and known.isdisjoint(one.passage.blocks)]
        lengths = accumulate(len(one.passage.text) for one in kept)
        return [one for one, length in zip(kept, lengths, strict=True) if length <= SEARCHED_CHARACTERS]
