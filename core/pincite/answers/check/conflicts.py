"""The ways in which a claim can use the evidence's words and still say something else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Statement, Token
from pincite.text.terms import terms

# In each group, one word in place of another changes the meaning.
_RIVALS = [
    frozenset(terms(group))
    for group in (
        "increase decrease", "increase reduce", "higher lower", "high low", "more less", "more fewer", "raise lower",
        "maximum minimum", "inclusion exclusion", "include exclude", "start stop", "continue discontinue",
        "continue stop", "positive negative", "primary secondary", "inhibit induce", "adult child", "adult children",
        "male female", "men women", "left right", "upper lower", "required optional", "enable disable",
        "open close", "buy sell", "win lose", "acute chronic", "mild moderate severe", "first second third last",
        "daily weekly monthly yearly", "morning evening night", "north south east west", "systolic diastolic",
        "orally intravenous subcutaneous intramuscular", "earlier later", "above below", "tenant landlord",
        "buyer seller",
    )
]  # fmt: skip
SAME_SENTENCE, AROUND = 0.5, 0.3  # how much a term says about a number, beside 1 for the same clause
MARGIN = 0.3


@dataclass(frozen=True)
class SourceSentence:
    source: int  # its place in the evidence
    statement: Statement
    around: frozenset[str]  # terms of the heading, the title and the sentence before
    negative_heading: bool


Weight = Callable[[str], float]


def number_source(
    quantity: Quantity, claim: Statement, sentences: Sequence[SourceSentence], weight: Weight
) -> SourceSentence | None:
    """The sentence that gives this number, unless the claim's words fit another number better."""
    clause = claim.clause_at(quantity.start)
    own = {t.stem: AROUND for t in claim.tokens} | {t.stem: 1.0 for t in claim.tokens if t.clause == clause}

    def fit(sentence: SourceSentence, other: Quantity) -> float:
        statement, its_clause = sentence.statement, sentence.statement.clause_at(other.start)
        # A term beside another number of this kind is that number's.
        taken = {statement.clause_at(q.start) for q in statement.quantities if q.unit == other.unit}
        near = dict.fromkeys(sentence.around, AROUND)
        near |= {t.stem: AROUND if t.clause in taken else SAME_SENTENCE for t in statement.tokens}
        near |= {t.stem: 1.0 for t in statement.tokens if t.clause == its_clause}
        return sum(weight(stem) * share * near.get(stem, 0) for stem, share in own.items())

    stated = [(sentence, other) for sentence in sentences for other in sentence.statement.quantities]
    agreeing = [pair for pair in stated if quantity.agrees_with(pair[1])]
    if not agreeing:
        return None
    best = max(agreeing, key=lambda pair: fit(*pair))
    claimed = {(q.value, q.unit) for q in claim.quantities if claim.clause_at(q.start) == clause}
    rivals = [
        fit(sentence, other)
        for sentence, other in stated
        if (other.unit == best[1].unit or other.value == quantity.value)
        and not quantity.agrees_with(other)
        and ((other.value, other.unit) not in claimed or other.value == quantity.value)
    ]
    return best[0] if max(rivals, default=0) <= fit(*best) * 1.15 + MARGIN else None


def flips_polarity(claim: Statement, sentence: SourceSentence) -> bool:
    source = sentence.statement
    added = any(stem in source.stems for stem in claim.negated - source.negated)
    if added and not source.is_negative and not sentence.negative_heading:
        return True
    if not claim.is_negative and any(
        _clause_is_claimed(token, source, claim) for token in source.tokens if token.negated
    ):
        return True
    # Where both are negative somewhere, the same words in the same order must agree one by one.
    return any(
        mine.negated != theirs.negated
        for block in _aligned(claim, source).get_matching_blocks()
        for mine, theirs in zip(
            claim.tokens[block.a + 1 : block.a + block.size], source.tokens[block.b + 1 :], strict=False
        )
    )


def swapped_word(claim: Statement, sentence: SourceSentence, is_name: Callable[[Token], bool]) -> str | None:
    """A word of the claim that stands where the source has another name, or its opposite."""
    source = sentence.statement
    for rivals in _RIVALS:
        mine, theirs = rivals & claim.stems, rivals & source.stems
        if mine and theirs and not mine & theirs:
            return next(token.word for token in claim.tokens if token.stem in mine)
    for change, start, end, their_start, their_end in _aligned(claim, source).get_opcodes():
        if change == "replace" and end - start <= 3 and their_end - their_start <= 3:
            new = [t for t in claim.tokens[start:end] if is_name(t) and t.stem not in source.stems]
            gone = [t for t in source.tokens[their_start:their_end] if is_name(t) and t.stem not in claim.stems]
            if new and gone:
                return new[0].word
    return None


def _aligned(claim: Statement, source: Statement) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [t.stem for t in claim.tokens], [t.stem for t in source.tokens], autojunk=False)


def _clause_is_claimed(negated: Token, source: Statement, claim: Statement) -> bool:
    """Whether the claim repeats what the source denies."""
    denied = {token.stem for token in source.tokens if token.clause == negated.clause and token.start >= negated.start}
    affirmed = any(token.stem == negated.stem and not token.negated for token in source.tokens)
    return negated.stem in claim.stems and not affirmed and len(denied & claim.stems) >= 0.5 * len(denied)
