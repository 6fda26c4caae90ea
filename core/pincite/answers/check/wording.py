"""How a claim's words differ from those of its sources."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import fmean

from pincite.answers.check.entailment import UNLIKELY, Judgement
from pincite.answers.check.framing import FRAMING_TERMS
from pincite.answers.check.sources import SourceSentence
from pincite.answers.check.statements import Statement, Token
from pincite.encoders.encoders import Encoders
from pincite.text.terms import WORD, has_capitals_of_name, is_code, terms

EVERYDAY, RARE = 1500, 30000  # ranks of words by frequency: paraphrase brings everyday words, and invention rarer ones
SHORT, MEDIUM = 6, 10  # terms of a sentence
BORROWED, HALF, NEARLY_ALL = 0.25, 0.5, 0.85  # shares of them


def signals_of(claim: Statement, judged: Judgement, known: set[str], encoders: Encoders) -> dict[str, float]:
    """What the fitted models see. In a near copy, entailment can overlook a changed word or a changed order."""
    is_elsewhere = judged.closest not in judged.support  # a look-alike in another section then says nothing
    closest, tried = (judged.support[0], judged.tried[-1:]) if is_elsewhere else (judged.closest, judged.tried)
    source, content = closest.statement, _content(claim)
    new = [token for token in content if token.stem not in known]
    ranks = [encoders.word_rank(token.word.lower()) or RARE for token in new if not token.quantity]
    phrases = re.split(r", | and | or |: |\(", claim.text)
    return {
        "entailed": _logit(judged.entailed),
        "contradicted": fmean(_logit(one.contradicted) for one in tried),
        "novel": math.log1p(sum(math.log(rank / EVERYDAY) for rank in ranks if rank > EVERYDAY)),
        "shared": shared(claim, judged.support),
        "restates": (1 - judged.entailed) * len(claim.terms & source.terms) / max(1, len(source.terms)),
        "unbroken": math.log(max(1, len(content)) / len(phrases)),  # entailment misreads a list of short phrases
        "has_number": bool(claim.quantities),
        "opposed": 0 if any(token.quantity for token in new) else _opposition(claim, source, encoders),  # left to code
        "reordered": shared(claim, [closest]) > NEARLY_ALL and _is_reordered(claim, source),
    }


def fails_outright(claim: Statement, judged: Judgement, sentences: Sequence[SourceSentence]) -> bool:
    """Entailment alone is believed of a short sentence, or a pieced-together one. It fails many long true ones."""
    is_pieced = shared(claim, sentences) - shared(claim, judged.support) >= BORROWED
    is_short = len(_content(claim)) <= (MEDIUM if is_pieced else SHORT)
    return judged.entailed < UNLIKELY and is_short and claim.text.endswith(".")


def unknown_name(claim: Statement, known: set[str], question: Statement, encoders: Encoders) -> str | None:
    """A code, a word with a capital inside a sentence, or a rare word that opens it or was asked about."""
    for token in (token for token in _content(claim) if token.stem not in known and not token.quantity):
        word, before = token.word, claim.text[: token.start].rstrip()
        is_inside = before[-1:].isalnum() or before[-1:] == ","
        is_marked = is_code(word) or has_capitals_of_name(word, opens_sentence=not is_inside)
        if is_marked or (_is_rare(token, encoders) and (word[0].isupper() or token.stem in question.stems)):
            return word
    return None


def swapped_name(claim: Statement, support: Sequence[SourceSentence], encoders: Encoders) -> str | None:
    """A rare word from elsewhere, where the source opens with another. To the model all rare words are alike."""
    source = max(support, key=lambda one: len(one.statement.terms & claim.terms)).statement
    if any(_is_rare(token, encoders) and token.stem not in claim.stems for token in source.words[:1]):
        strays = (token for token in claim.words if not any(token.stem in one.stems for one in support))
        return next((token.word for token in strays if _is_rare(token, encoders)), None)
    return None


def shared(claim: Statement, support: Sequence[SourceSentence]) -> float:
    """The share of its terms that these sentences have, with their headings."""
    return fmean([any(token.stem in one.stems for one in support) for token in _content(claim)] or [0])


def _opposition(claim: Statement, source: Statement, encoders: Encoders) -> float:
    """Where a claim mostly copies its source: how surely a few words contradict those whose place they take."""
    ours, theirs = WORD.findall(claim.text), WORD.findall(source.text)
    our_keys, their_keys = ([" ".join(terms(word)) or word.lower() for word in words] for words in (ours, theirs))
    alignment = SequenceMatcher(None, our_keys, their_keys, autojunk=False)
    copied = sum(block.size for block in alignment.get_matching_blocks()) / max(1, len(ours))
    replacements = [
        (" ".join(theirs[first:last]), " ".join(ours[start:end]))
        for change, start, end, first, last in alignment.get_opcodes()
        if copied >= HALF and change == "replace" and max(end - start, last - first) <= 3
    ]
    return copied * max([0, *(_logit(one.contradicted) for one in encoders.entail(replacements))])


def _is_reordered(claim: Statement, source: Statement) -> bool:
    """Whether two terms have changed sides around a third, as when two parties swap roles."""
    ours, theirs = ([token.stem for token in one.tokens] for one in (claim, source))
    places = [theirs.index(stem) for stem in ours if ours.count(stem) == theirs.count(stem) == 1]
    return any(max(places[:at]) > places[at] > min(places[at + 1 :]) for at in range(1, len(places) - 1))


def _logit(chance: float) -> float:
    chance = min(max(chance, 0.003), 0.997)  # beyond these, the model's chances mean nothing
    return math.log(chance / (1 - chance))


def _content(claim: Statement) -> list[Token]:
    return list({token.stem: token for token in claim.tokens if token.stem not in FRAMING_TERMS}.values())


def _is_rare(token: Token, encoders: Encoders) -> bool:
    forms = (token.word.lower(), token.stem, f"{token.stem}e", f"{token.stem[:-1]}y")
    return len(token.word) > 4 and "-" not in token.word and not any(map(encoders.is_common_word, forms))
