"""Whether a claim says "not" where its sources do, and only there."""

import re
from collections.abc import Sequence

from pincite.answers.check.statements import SourceSentence, Statement

_ADMITS = re.compile(
    r"\b(?:eligible|included|allowed|accepted|qualif\w+"
    r"|(?:can|may) (?:take|join|participate|enrol+|enter|use|receive|be))\b",
    re.IGNORECASE,
)


def rules_out(statement: Statement) -> bool:
    """Both "is not allowed" and "is excluded" say the same, and "is not excluded" the opposite."""
    return bool(statement.negated) != bool(re.search(r"\bexclu[ds]", statement.text, re.IGNORECASE))


def flips_polarity(claim: Statement, support: Sequence[SourceSentence]) -> bool:
    source = support[0].statement
    # An item of an exclusion list has no "not" of its own, and still means one.
    admits = bool(_ADMITS.search(claim.text) or "exclud" in claim.negated) and not rules_out(claim)
    if support[0].excludes and admits and not _ADMITS.search(source.text) and "exclud" not in source.negated:
        return True
    return _adds_negation(claim, support) or _drops_negation(claim, support[0]) or _moves_negation(claim, support[0])


def _adds_negation(claim: Statement, support: Sequence[SourceSentence]) -> bool:
    """To deny what the sources speak of takes a negative clause of theirs about some of the same things."""
    denied = set().union(*(s.statement.stems_of(clause) for s in support for clause in s.statement.negative_clauses))
    spoken_of = {token.stem for sentence in support for token in sentence.statement.tokens}
    for negated in (token for token in claim.tokens if token.negated):
        clause = claim.stems_of(negated.clause)
        if not clause & denied and len(clause & spoken_of) >= 0.5 * len(clause) and not support[0].excludes:
            return True
    return False


def _drops_negation(claim: Statement, sentence: SourceSentence) -> bool:
    source = sentence.statement
    claimed = {token.stem for token in claim.tokens}
    hedged = set().union(*map(claim.stems_of, claim.negative_clauses))
    for negated in (token for token in source.tokens if token.negated):
        denied = {t.stem for t in source.tokens if t.clause == negated.clause and t.start >= negated.start}
        affirmed = {t.stem for t in source.tokens if t.clause not in source.negative_clauses}
        telling = denied - affirmed or denied
        repeats = len(telling & claimed) > 0.5 * len(telling)
        if repeats and not denied & hedged and not (telling <= affirmed and len(denied) < 2):
            return True
    return False


def _moves_negation(claim: Statement, sentence: SourceSentence) -> bool:
    """Where the same words stand in the same order, each must be denied in both or in neither."""
    source = sentence.statement
    return any(
        claim.tokens[block.a + offset].negated != source.tokens[block.b + offset].negated
        for block in claim.aligned_with(source).get_matching_blocks()
        for offset in range(0 if block.a == block.b == 0 and block.size > 2 else 1, block.size)
    )
