"""An answer from a clause that has been amended gives the clause as it now stands, and then as it stood."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pincite.documents.structure.model import Tree
from pincite.store.answer import Sentence
from pincite.versions.amendments import Provision, Reworded
from pincite.versions.comparing import Comparing
from pincite.versions.families import Version
from pincite.versions.statements import Stated, leading, shown, statements_of
from pincite.versions.telling import Telling, quoted

MOST_TOLD = 8


class _Step(NamedTuple):
    amendment: Version
    provision: Provision
    reworded: Reworded


class Amended:
    """One text with its amendments, the oldest first."""

    def __init__(self, text: Version, amendments: Sequence[Version], comparing: Comparing) -> None:
        self._text, self._comparing = text, comparing
        self._tree = comparing.tree(text.content_id)
        self._provisions = [
            (amendment, provision)
            for amendment in amendments
            for provision in comparing.provisions(amendment.content_id, text.content_id)
        ]

    def tell(self, telling: Telling, is_ordered: bool) -> None:
        answer = telling.answer
        sentences_of = {stated: list(self._amended_sentences(stated)) for stated in shown(answer)}
        amended = {stated: own for stated, own in sentences_of.items() if own}
        if not amended:
            return
        first = [stated for stated in leading(answer) if stated in amended]
        rest = [stated for stated in shown(answer) if stated not in amended]
        is_whole = answer.kind == "section"
        kind = answer.kind if is_whole else "quotes"  # a model's sentence may rest on the old wording
        telling.answer = replace(answer, kind=kind, sentences=(), short=None if first else answer.short)
        for stated in () if first or is_whole else rest:
            telling.say("", quoted(stated.text, stated.evidence))
        sentences = list(dict.fromkeys(sentence for stated in first for sentence in amended[stated]))[:MOST_TOLD]
        steps = {sentence: list(self._steps(*sentence)) for sentence in sentences}
        for (place, _), chain in steps.items():
            self._tell_current(telling, place, chain)
        for (place, text), chain in steps.items():
            for step in chain[:-1]:
                line = quoted(step.provision.text, self._source(telling, step), says_otherwise=True)
                telling.say(f"{'Superseded: ' * is_ordered}{step.amendment.name} said", line)
            source = telling.source(self._text.document, [self._tree[place]])
            telling.say(f"Superseded: {self._text.name} said", quoted(text, source, says_otherwise=True))
            if len(chain) > 1 and not is_ordered:
                telling.leave_unsettled()
        for stated in rest if first and not is_whole else ():
            if stated in leading(answer):
                telling.say("Also", quoted(stated.text, stated.evidence))
        if is_whole and rest:
            telling.say("In full, without the amendments", *answer.sentences)

    def _tell_current(self, telling: Telling, place: int, steps: Sequence[_Step]) -> None:
        last = steps[-1]
        source = self._source(telling, last)
        if last.reworded.is_exact:
            cites = source, telling.source(self._text.document, [self._tree[place]])  # the first is the one that opens
            telling.say(f"As amended by {last.amendment.name}", Sentence(last.reworded.text, cites, starts_line=True))
        else:
            telling.say(f"Amended by {last.amendment.name}", quoted(last.provision.text, source))

    def _source(self, telling: Telling, step: _Step) -> int:
        tree = self._tree_of(step.amendment)
        return telling.source(step.amendment.document, [tree[index] for index in step.provision.blocks])

    def _amended_sentences(self, stated: Stated) -> Iterator[tuple[int, str]]:
        """The text's sentences, with their blocks, that this one is or that it amends."""
        found = []
        if stated.evidence.content == self._text.document.content:
            place = stated.place_in(self._tree)
            found = [(place, stated.text)] if place is not None and self._tree[place].kind != "heading" else []
        for amendment, provision in self._provisions:
            is_own = stated.evidence.content == amendment.document.content and stated.text in provision.text
            for place in sorted(provision.targets) if is_own else ():
                found += [
                    (place, text)
                    for text in statements_of(self._tree[place].text)
                    if self._tree[place].kind != "heading"
                ]
        return (sentence for sentence in found if any(self._steps(*sentence)))

    def _steps(self, place: int, sentence: str) -> Iterator[_Step]:
        """Each amendment works on what the one before left."""
        clause = self._tree[place].text
        for amendment, provision in self._provisions:
            reworded = provision.applied_to(sentence, clause) if place in provision.targets else None
            if reworded:
                yield _Step(amendment, provision, reworded)
                clause = clause.replace(sentence, reworded.text) if reworded.is_exact else ""
                sentence = reworded.text

    def _tree_of(self, version: Version) -> Tree:
        return self._comparing.tree(version.content_id)
