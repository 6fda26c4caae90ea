"""Check one sentence at a time against a fixed list of sources."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pincite.answers.check import conflicts, framing
from pincite.answers.check.conflicts import SourceSentence
from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Statement, Token
from pincite.text.sentences import LIST_MARKER, sentences
from pincite.text.terms import is_code, terms

MAX_NEW_SHARE = 0.4  # of a claim's terms that no source holds
MAX_NEW_TERMS = 5


@dataclass(frozen=True)
class Source:
    text: str
    context: str = ""  # what the model was told about it: document, heading


@dataclass(frozen=True)
class Verdict:
    supported: bool
    sources: tuple[int, ...] = ()  # places in the list of sources; empty for a sentence that claims nothing
    reason: str = ""
    nearest: tuple[int, str] | None = None  # the source sentence most like it


class Checker:
    def __init__(self, sources: Sequence[Source], question: str, is_common_word: Callable[[str], bool]) -> None:
        self._is_common_word = is_common_word
        self._question = Statement(question)
        self._sentences = [found for index, source in enumerate(sources) for found in _read(index, source)]
        self._counts = Counter(stem for sentence in self._sentences for stem in sentence.statement.stems)
        self._known = {
            *self._counts,
            *terms(" ".join(f"{source.context} {source.text}" for source in sources)),
        }
        self._roots = {stem[:5] for stem in self._known}
        self._labels = {q.value for s in sources for q in Statement(s.context).quantities}

    def check(self, sentence: str, cited: Sequence[int] = ()) -> Verdict:
        """Where several sources would do, those in `cited` are preferred."""
        affirms, rest = framing.split_verdict(framing.without_references(sentence))
        claim = Statement(framing.claim_in(rest))
        verdict = self._check(claim, cited)
        if affirms is None or not verdict.supported:
            return verdict
        return self._check_yes_or_no(affirms, verdict, cited)

    def _check(self, claim: Statement, cited: Sequence[int]) -> Verdict:
        stems = claim.stems - framing.FRAMING_TERMS
        announces = claim.text.endswith(":") and stems <= self._question.stems
        if announces or not (stems or claim.quantities):
            return Verdict(True)
        support = self._support(claim, cited)
        if not support:
            return Verdict(False, reason="The sources say nothing like this.")
        reason = self._new_wording(claim, support)
        for quantity in claim.quantities:
            ordered = [*support, *self._sentences]
            if found := conflicts.number_source(quantity, claim, ordered, self._weight):
                support.append(found)
            elif not self._is_given(quantity):
                reason = f"The sources do not give “{claim.text[quantity.start : quantity.end]}” for this."
        if self._share(claim, support[0]) >= 0.5:
            if swapped := conflicts.swapped_word(claim, support[0], lambda token: self._is_name(token)):
                reason = f"The source has another word in place of “{swapped}”."
            if conflicts.flips_polarity(claim, support[0]):
                reason = "The source says the opposite."
        nearest = support[0].source, support[0].statement.sentence
        return Verdict(not reason, () if reason else tuple(sorted({s.source for s in support})), reason, nearest)

    def _support(self, claim: Statement, cited: Sequence[int]) -> list[SourceSentence]:
        """The sentence most like the claim, then those that add most of what is still missing."""
        values = {quantity.value for quantity in claim.quantities}
        missing, support = set(claim.stems), list[SourceSentence]()

        def gain(sentence: SourceSentence) -> tuple[float, bool, bool, int]:
            statement = sentence.statement
            numbers = 0 if support else len(values & {quantity.value for quantity in statement.quantities})
            shared = sum(map(self._weight, missing & statement.stems)) + 0.5 * numbers
            shared += 0.3 * sum(map(self._weight, missing & sentence.around - statement.stems)) if shared else 0
            return (
                round(shared, 6),
                statement.negated == claim.negated,
                sentence.source in cited,
                -len(statement.stems),
            )

        while self._sentences and len(support) < 3:
            best = max(self._sentences, key=gain)
            if not gain(best)[0] or (support and len(missing & best.statement.stems - framing.FRAMING_TERMS) < 2):
                break
            support.append(best)
            missing -= best.statement.stems | best.around
        return support

    def _new_wording(self, claim: Statement, support: list[SourceSentence]) -> str:
        own = [token for token in claim.tokens if token.stem not in framing.FRAMING_TERMS]
        unknown = [token for token in own if token.stem not in self._known]
        if name := next((token.word for token in unknown if self._is_name(token)), None):
            return f"The sources do not mention “{name}”."
        new = {t.stem for t in unknown if t.stem[:5] not in self._roots and t.stem not in self._question.stems}
        total = len({token.stem for token in own}) + len(claim.quantities)
        if len(new) > MAX_NEW_SHARE * total or len(new) > MAX_NEW_TERMS:
            return "Too much of this is not in the sources."
        return ""

    def _check_yes_or_no(self, affirms: bool, rest: Verdict, cited: Sequence[int]) -> Verdict:
        """The question is read as a claim: "Yes" needs it borne out, and "No" needs it contradicted."""
        asked = self._check(self._question, cited)
        support = self._support(self._question, cited)
        about_it = bool(support) and self._share(self._question, support[0]) >= 0.6
        denied = about_it and (not asked.supported or _denies(support[0], self._question))
        affirmed = about_it and asked.supported and not denied
        borne_out, contradicted = (affirmed, denied) if affirms else (denied, affirmed)
        if borne_out:
            return Verdict(True, rest.sources or (support[0].source,), nearest=asked.nearest)
        if rest.sources and not contradicted:
            return rest
        return Verdict(
            False,
            reason=f"The sources do not bear out “{'Yes' if affirms else 'No'}”.",
            nearest=asked.nearest,
        )

    def _is_given(self, quantity: Quantity) -> bool:
        """A heading's number, or the asker's own figure where it falls within a bound of the sources."""
        asked = any(quantity.value == other.value for other in self._question.quantities)
        bounds = (bound for sentence in self._sentences for bound in sentence.statement.quantities)
        is_case = asked and not quantity.comparator and any(map(quantity.lies_within, bounds))
        return is_case or (not quantity.unit and quantity.value in self._labels)

    def _is_name(self, token: Token) -> bool:
        word = token.word
        if is_code(word) or (word[0].isupper() and (token.start > 0 or word[1:2].isupper())):
            return True
        forms = (word.lower(), token.stem, f"{token.stem}e", f"{token.stem[:-1]}y")
        return len(word) > 4 and "-" not in word and not any(map(self._is_common_word, forms))

    def _share(self, claim: Statement, sentence: SourceSentence) -> float:
        stems = claim.stems - framing.FRAMING_TERMS
        return len(stems & (sentence.statement.stems | sentence.around)) / max(1, len(stems))

    def _weight(self, stem: str) -> float:
        return 0.2 if stem in framing.FRAMING_TERMS else 1 / math.sqrt(self._counts[stem] or 1)


def _denies(sentence: SourceSentence, question: Statement) -> bool:
    return bool(sentence.statement.negated or sentence.negative_heading) != bool(question.negated)


def _read(index: int, source: Source) -> Iterator[SourceSentence]:
    context, negative = frozenset(terms(source.context)), "exclusion" in source.context.lower()
    lead_in, before = "", frozenset[str]()
    for sentence in sentences(source.text):
        statement = Statement(sentence, lead_in if LIST_MARKER.match(sentence) else "")
        yield SourceSentence(index, statement, context | before, negative)
        before = statement.stems
        lead_in = sentence if sentence.endswith(":") else lead_in if statement.label else ""
