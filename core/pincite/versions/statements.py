"""The sentences of the documents that an answer rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pincite.documents.model import CELL_SEPARATOR
from pincite.documents.structure.model import Block, Tree
from pincite.store.answer import Answer, Evidence
from pincite.text.sentences import sentences
from pincite.text.terms import terms


@dataclass(frozen=True)
class Stated:
    """A sentence or a row of some evidence."""

    evidence: Evidence
    text: str

    def is_in(self, block: Block) -> bool:
        """Not if the block only has the same words, somewhere else."""
        if self.text not in block.text:
            return False
        lines = {(mark.page, mark.box) for mark in self.evidence.marks}
        return any((line.page, line.box) in lines for line in block.placed)

    def place_in(self, tree: Tree) -> int | None:
        return next((index for index in tree.content if self.is_in(tree[index])), None)


def statements_of(text: str) -> list[str]:
    by_line = ([line] if CELL_SEPARATOR in line else sentences(line) for line in text.split("\n"))
    return [statement for own in by_line for statement in own]


def stated_in(evidence: Evidence) -> list[Stated]:
    """Without its headings."""
    own = statements_of(evidence.text)
    return [Stated(evidence, text) for text in own if text not in evidence.heading and terms(text)]


def shown(answer: Answer) -> list[Stated]:
    """What it quotes, and for a model's sentence, the source sentence most like it."""
    evidence = {entry.n: entry for entry in answer.evidence}
    found: list[Stated] = []
    for sentence in (sentence for sentence in answer.sentences if sentence.cites and not sentence.held_back):
        sources = [stated for n in sentence.cites for stated in stated_in(evidence[n])]
        if answer.kind == "model":
            found += _most_alike(sentence.text, sources)
        else:
            found += [stated for stated in sources if stated.text in sentence.text]
    return list(dict.fromkeys(found))


def leading(answer: Answer) -> list[Stated]:
    """Quotes bring neighbours along. Only what bears on the question may raise a conflict."""
    found = shown(answer)
    if answer.kind != "quotes" or not found or not answer.sentences[0].text.endswith("”"):
        return found
    asked = set(terms(answer.read_as or answer.question))
    fits = {stated: len(asked & set(terms(f"{_title_above(stated)} {stated.text}"))) for stated in found}
    first = [stated for stated in found if stated.evidence == found[0].evidence]
    best = max(fits[stated] for stated in first)
    fitting = [stated for stated in found if fits[stated] >= best] if best else first
    return [stated for stated in found if stated in fitting or (answer.short and answer.short in stated.text)]


def _title_above(stated: Stated) -> str:
    lines = stated.evidence.text.partition(stated.text)[0].split("\n")[:-1]
    return lines[-1] if lines and not lines[-1].endswith(".") and CELL_SEPARATOR not in lines[-1] else ""


def _most_alike(text: str, sources: Sequence[Stated]) -> Iterator[Stated]:
    """Each in turn that accounts for the most of the words that are left."""
    left = set(terms(text))
    least = 1
    while sources:
        best = max(sources, key=lambda stated: len(left.intersection(terms(stated.text))))
        if len(left.intersection(terms(best.text))) < least:
            return
        yield best
        left, least = left.difference(terms(best.text)), 3
