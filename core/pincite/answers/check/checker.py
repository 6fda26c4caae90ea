"""Check the sentences of one answer, in order, against a fixed list of sources."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from pincite.answers.check import framing
from pincite.answers.check.framing import FRAMING_TERMS
from pincite.answers.check.given import is_askers_age, is_heading_number
from pincite.answers.check.novelty import Novelty, WordRank
from pincite.answers.check.numbers import number_source
from pincite.answers.check.polarity import flips_polarity, rules_out
from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Source, SourceSentence, Statement, read_source
from pincite.answers.check.swaps import swapped_word
from pincite.coefficients import Linear

MAX_NEW_SHARE = 0.7  # of a claim's terms, whatever the fitted model says
TERSE = 3  # terms
CLOSE = 0.5  # the share of a claim's terms that makes a source sentence its counterpart
MOST_SUPPORT = 3  # sentences


@dataclass(frozen=True)
class Verdict:
    supported: bool
    sources: tuple[int, ...] = ()  # places in the list of sources; empty for a sentence that claims nothing
    reason: str = ""
    nearest: tuple[int, str] | None = None  # the source sentence most like it
    contradicted: bool = False
    signals: dict[str, float] = field(default_factory=dict)  # what the fitted model saw


class Checker:
    def __init__(self, sources: Sequence[Source], question: str, word_rank: WordRank, invented: Linear) -> None:
        self._sources, self._invented = sources, invented
        self._question = Statement(question)
        self._novelty = Novelty(sources, self._question, word_rank)
        self._sentences = [found for index, source in enumerate(sources) for found in read_source(index, source)]
        self._counts = Counter(stem for sentence in self._sentences for stem in sentence.statement.stems)
        self._recent: list[float] = []  # a model that has begun to invent tends to go on

    def check(self, sentence: str, cited: Sequence[int] = ()) -> Verdict:
        """Where several sources would do, those in `cited` are preferred."""
        affirms, rest = framing.split_verdict(framing.without_references(sentence))
        # "The tender documents do not include VAT" only sounds like a disclaimer.
        is_quoted = any(
            framing.declines(s.statement.sentence) and self._share(Statement(rest), s) > 0.8 for s in self._sentences
        )
        verdict = self._check(Statement(rest if is_quoted else framing.claim_in(rest)), cited)
        if verdict.signals:
            self._recent = [*self._recent[-1:], verdict.signals["new_share"]]
        return verdict if affirms is None or not verdict.supported else self._check_yes_or_no(affirms, verdict, cited)

    def _check(self, claim: Statement, cited: Sequence[int]) -> Verdict:
        stems = claim.stems - FRAMING_TERMS
        announces = claim.text.endswith(":") and stems <= self._question.stems and not claim.negated
        if not claim.quantities and (announces or not stems):
            return Verdict(True)
        support = self._support(claim, cited)
        signals = self._novelty.signals(claim) | {"item": claim.is_item, "recent": fmean(self._recent or [0])}
        if not support:
            return Verdict(False, reason="The sources say nothing like this.", signals=signals)
        signals["counterpart"] = self._share(claim, support[0])
        verdict = Verdict(False, nearest=(support[0].source, support[0].statement.sentence), signals=signals)

        givers = []
        for number in claim.tokens:
            if number.quantity:
                if giver := number_source(number, claim, [*support, *self._sentences], self._weight):
                    givers.append(giver)
                elif not self._is_given(number.quantity, claim):
                    return replace(
                        verdict, reason=f"The sources do not give “{number.word}” for this.", contradicted=True
                    )
        for sentence in (support[0], *givers):
            if self._share(claim, sentence) >= CLOSE and (word := self._swapped(claim, sentence.statement)):
                return replace(verdict, reason=f"The source has another word in place of “{word}”.", contradicted=True)
        if name := self._novelty.unknown_name(claim, replaced=bool(givers)):
            return replace(verdict, reason=f"The sources do not mention “{name}”.")
        if flips_polarity(claim, [*support, *givers]):
            return replace(verdict, reason="It differs from the source by a “not”.", contradicted=True)
        # In a few words there is no room for paraphrase: the new one is the claim.
        is_terse = len(stems) <= TERSE and claim.text.endswith(".") and not claim.quantities
        if signals["new_share"] > (0.3 if is_terse else MAX_NEW_SHARE) or self._invented.score(signals) > 0:
            return replace(verdict, reason="Too much of it is not in the sources.")
        return replace(verdict, supported=True, sources=tuple(sorted({s.source for s in (*support, *givers)})))

    def _support(self, claim: Statement, cited: Sequence[int]) -> list[SourceSentence]:
        """The sentence most like the claim, then those that add most of what is still missing."""
        missing, support = {token.stem for token in claim.tokens}, list[SourceSentence]()

        def gain(sentence: SourceSentence) -> tuple[float, bool, bool, int]:
            own = {token.stem for token in sentence.statement.tokens}
            shared = sum(map(self._weight, missing & own))
            shared += 0.3 * sum(map(self._weight, missing & sentence.around - own)) if shared else 0
            return round(shared, 6), sentence.statement.negated == claim.negated, sentence.source in cited, -len(own)

        while self._sentences and len(support) < MOST_SUPPORT:
            best = max(self._sentences, key=gain)
            if not gain(best)[0] or (support and len(missing & best.statement.stems - FRAMING_TERMS) < 2):
                break
            support.append(best)
            missing -= {token.stem for token in best.statement.tokens} | best.around
        return support

    def _check_yes_or_no(self, affirms: bool, rest: Verdict, cited: Sequence[int]) -> Verdict:
        """The question is read as a claim: "Yes" needs it borne out, and "No" needs it contradicted."""
        question = self._question
        asked, support = self._check(question, cited), self._support(question, cited)
        topic = question.stems - FRAMING_TERMS - framing.PERMISSION
        at_hand = support[0].statement.stems | support[0].around if support else frozenset()
        about_it = bool(topic) and len(topic & at_hand) >= 0.6 * len(topic)
        negative = about_it and (support[0].excludes or rules_out(support[0].statement)) != rules_out(question)
        denied = negative or (about_it and asked.contradicted)
        affirmed = about_it and not asked.contradicted and not denied and topic <= self._said(support)
        borne_out, contradicted = (affirmed, denied) if affirms else (denied, affirmed)
        if borne_out:
            return replace(rest, sources=rest.sources or (support[0].source,), nearest=asked.nearest)
        if rest.sources and not contradicted:  # the rest of the sentence carries the answer
            return rest
        word = "Yes" if affirms else "No"
        return Verdict(False, reason=f"The sources do not bear out “{word}”.", nearest=asked.nearest)

    def _said(self, support: Sequence[SourceSentence]) -> frozenset[str]:
        return framing.PERMISSION.union(*(sentence.statement.stems | sentence.around for sentence in support))

    def _is_given(self, quantity: Quantity, claim: Statement) -> bool:
        return is_heading_number(quantity, claim, self._sources) or is_askers_age(
            quantity, self._question, self._sentences
        )

    def _swapped(self, claim: Statement, source: Statement) -> str | None:
        return swapped_word(claim, source, lambda t: self._novelty.is_name(t, claim if t in claim.tokens else source))

    def _share(self, claim: Statement, sentence: SourceSentence) -> float:
        stems = {token.stem for token in claim.tokens} - FRAMING_TERMS
        at_hand = sentence.around.union(token.stem for token in sentence.statement.tokens)
        return len(stems & at_hand) / max(1, len(stems))

    def _weight(self, stem: str) -> float:
        return 0.2 if stem in FRAMING_TERMS else 1 / math.sqrt(self._counts[stem] or 1)
