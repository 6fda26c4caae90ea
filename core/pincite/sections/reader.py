"""A key section as an answer: by its heading, by a heading's meaning, or else from the best passages of a search."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pincite.answers import measured
from pincite.answers.model import NOT_FOUND, Answer, Sentence
from pincite.answers.verbatim import excerpt, word_for_word
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.search.signals import coverage
from pincite.sections.finder import Outline
from pincite.sections.meaning import Meanings
from pincite.sections.templates import Template, Wanted
from pincite.store.document import Document
from pincite.store.store import Store

BEST_PASSAGES = 4
MIN_COVERAGE = 0.5  # of the question's words in the best passage, or the section counts as absent
THIN = 250  # characters; a section with fewer may only point elsewhere
BY_HEADING = "The section was found by its heading, and is given word for word."
BY_MEANING = "The section was found by what its heading means, and is given word for word."
BY_SEARCH = "No heading fits, so these are the best passages of a search. They may not be the whole section."
WITH_SEARCH = "The section says little, so the best passages of a search follow it."


class SectionReader:
    def __init__(
        self,
        document: Document,
        template: Template,
        store: Store,
        encoders: Encoders,
        search: Callable[[str], Findings],
    ) -> None:
        self._document, self._contents, self._search, self._encoders = document, store.contents, search, encoders
        self._outline = Outline(store.passages.tree(document.content_id or 0), template)
        self._meanings = Meanings(self._outline, encoders)

    def read(self, wanted: Wanted) -> Answer:
        blocks, share_right, how = self._outline.by_pattern(wanted), measured.BY_HEADING, BY_HEADING
        if not blocks:
            blocks, share_right, how = self._meanings.section(wanted), measured.BY_MEANING, BY_MEANING
        found = excerpt(self._document, self._outline.tree, blocks)
        searched = [] if self._answers(wanted, found) else self._searched(wanted, set(blocks))
        if not found and not searched:
            return Answer(wanted.title, "refusal", (Sentence(NOT_FOUND),))
        if not searched:
            return word_for_word(wanted.title, found, self._contents, share_right, how)
        how = WITH_SEARCH if found else BY_SEARCH
        answer = word_for_word(wanted.title, found + searched, self._contents, measured.BY_SEARCH, how)
        return replace(answer, notes=(how, *answer.notes))

    def _answers(self, wanted: Wanted, found: Sequence[Candidate]) -> bool:
        """A short section may only say where else to look, as "According to the package insert" does."""
        texts = [candidate.passage.with_heading for candidate in found]
        if not texts or sum(map(len, texts)) >= THIN or not wanted.question:
            return bool(texts)
        return max(self._encoders.rerank([(wanted.question, text) for text in texts])) > 0

    def _searched(self, wanted: Wanted, known: set[int]) -> list[Candidate]:
        findings = self._search(wanted.question or wanted.title)
        if not findings.evidence or coverage(findings.query.terms, findings.candidates[0].terms) < MIN_COVERAGE:
            return []
        kept = [one for one in findings.candidates if one.kept and known.isdisjoint(one.passage.blocks)]
        return kept[:BEST_PASSAGES]
