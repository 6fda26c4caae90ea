"""The numbers that a reader sees run 1, 2, 3, whichever of the passages were used."""

from collections.abc import Mapping
from dataclasses import replace

from pincite.store.answer import Answer, Sentence


def cited_first(answer: Answer) -> Answer:
    """In the order of citing, so that a draft's numbers hold as sentences are added to it."""
    cited = [n for sentence in answer.sentences if not sentence.held_back for n in sentence.cites]
    by_number = {entry.n: entry for entry in answer.evidence}
    numbers = {old: new for new, old in enumerate(dict.fromkeys([*cited, *by_number]), 1)}
    if all(old == new for old, new in numbers.items()):
        return answer
    return replace(
        answer,
        evidence=tuple(replace(by_number[old], n=new, rank=by_number[old].rank or old) for old, new in numbers.items()),
        sentences=tuple(renumbered(sentence, numbers) for sentence in answer.sentences),
        rejected=tuple(renumbered(sentence, numbers) for sentence in answer.rejected),
    )


def renumbered(sentence: Sentence, numbers: Mapping[int, int]) -> Sentence:
    cites = [numbers[n] for n in sentence.cites]
    # Of a sentence that is held back, the first is the source that comes nearest.
    return replace(sentence, cites=tuple(cites if sentence.held_back else sorted(cites)))
