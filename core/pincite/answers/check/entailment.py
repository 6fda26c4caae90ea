"""Whether a statement follows from some sources, by the entailment model."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pincite.answers.check.sources import Source, SourceSentence, premise, read_source
from pincite.answers.check.statements import Statement
from pincite.encoders.encoders import Encoders
from pincite.encoders.results import Entailment

ABOVE, CITED = 0.7, 1.5  # what a term counts in a sentence's heading or lead-in, and in a cited source
REACH, LONGEST_PREMISE = 8, 700  # sentences each way, and characters
UNLIKELY, LIKELY, SURE = 0.1, 0.5, 0.95  # chances from the model

Run = tuple[SourceSentence, ...]


@dataclass(frozen=True)
class Judgement:
    closest: SourceSentence
    support: Run  # the premise that bears the claim out, or else the widest around the closest sentence
    tried: tuple[Entailment, ...]  # from the closest sentence alone, and then from more
    entailed: float  # the best of those
    nearest: tuple[int, str]  # the closest sentence's source and words


class Judge:
    def __init__(self, sources: Sequence[Source], encoders: Encoders) -> None:
        self.sentences = [found for index, source in enumerate(sources) for found in read_source(index, source)]
        self._encoders = encoders
        self._counts = Counter(stem for sentence in self.sentences for stem in sentence.statement.terms)

    def judge(self, claim: Statement, cited: Sequence[int] = (), known: str = "") -> Judgement:
        """There must be a sentence. Sources in `cited` are preferred. `known` joins each premise."""
        fits = {one: self._fit(claim.terms, one) * (CITED if one.source in cited else 1) for one in self.sentences}
        ranked = sorted(fits, key=lambda one: (-fits[one], len(one.stems)))
        tried: dict[Run, Entailment] = {}
        for run in self._premises(claim.terms, ranked):
            if run not in tried:
                tried[run] = self.of(run, claim.text, known)
                if tried[run].entailed >= SURE:
                    break
        support = max(tried, key=lambda run: tried[run].entailed)
        entailed, closest = tried[support].entailed, ranked[0]
        if entailed < LIKELY:  # then the differences are noise
            support = max((run for run in tried if closest in run), key=len)
        return Judgement(closest, support, (*tried.values(),), entailed, (closest.source, closest.statement.sentence))

    def of(self, run: Sequence[SourceSentence], claim: str, known: str = "") -> Entailment:
        if any(one.statement.text.rstrip(".;,").lower() == claim.rstrip(".;,").lower() for one in run):
            return Entailment(0, 1, 0)
        # The model reads such a list unsteadily in either wording, and better in the two together.
        wordings = [premise(run), *([premise(run, spelt_out=True)] if any(one.spelt_out for one in run) else [])]
        found = self._encoders.entail([(f"{wording} {known}".strip(), claim) for wording in wordings])
        return Entailment(*np.mean(found, axis=0).tolist())

    def section_of(self, sentence: SourceSentence) -> list[SourceSentence]:
        return [one for one in self.sentences if (one.source, one.heading) == (sentence.source, sentence.heading)]

    def _fit(self, stems: frozenset[str], sentence: SourceSentence) -> float:
        """By shared terms, the rare ones above all. A lead-in counts less, since it comes with each of its items."""
        shares = dict.fromkeys(stems & sentence.above.terms, ABOVE) | dict.fromkeys(stems & sentence.statement.terms, 1)
        fit = math.fsum(share / math.sqrt(self._counts[stem] or 1) for stem, share in shares.items())
        return fit / 2 if sentence.statement.text.endswith(":") else fit

    def _premises(self, stems: frozenset[str], ranked: list[SourceSentence]) -> Iterator[Run]:
        """None joins what stands under two headings, or a false sentence could be pieced together from true parts."""
        closest = ranked[0]
        yield (closest,)
        section = self.section_of(closest)
        unmet = stems - closest.statement.terms
        second = max((s for s in ranked[1:] if s in section), key=lambda s: self._fit(unmet, s), default=closest)
        yield tuple(one for one in section if one in (closest, second))
        at = section.index(closest)
        windows = (section[max(0, at - reach) : at + reach + 1] for reach in range(min(REACH, len(section)), 0, -1))
        yield next((tuple(run) for run in windows if len(premise(run)) <= LONGEST_PREMISE), (closest,))
        if len(ranked) > 1 and ranked[1] not in section:
            yield (ranked[1],)
