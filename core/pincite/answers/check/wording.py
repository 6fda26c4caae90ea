"""How a claim's words differ from those of its sources."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import fmean

from pincite.answers.check.framing import FRAMING_TERMS
from pincite.answers.check.sources import SourceSentence
from pincite.answers.check.statements import Statement, Token
from pincite.encoders.encoders import Encoders
from pincite.text.terms import WORD, is_code, terms


def unknown_name(claim: Statement, known: set[str], question: Statement, encoders: Encoders) -> str | None:
    """A code, a word with a capital inside a sentence, or a rare word that opens it or was asked about."""
    for token in (token for token in _content(claim) if token.stem not in known and not token.quantity):
        word, before = token.word, claim.text[: token.start].rstrip()
        is_inside = before[-1:].isalnum() or before[-1:] == ","
        is_marked = is_code(word) or word[1:2].isupper() or (word[0].isupper() and is_inside)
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


def replacements(claim: Statement, source: Statement) -> list[tuple[str, str]]:
    """Where a claim mostly copies its source: the few words of the source, and those that stand in their place."""
    ours, theirs = WORD.findall(claim.text), WORD.findall(source.text)
    our_keys, their_keys = ([" ".join(terms(word)) or word.lower() for word in words] for words in (ours, theirs))
    alignment = SequenceMatcher(None, our_keys, their_keys, autojunk=False)
    if sum(block.size for block in alignment.get_matching_blocks()) < len(ours) / 2:
        return []
    return [
        (" ".join(theirs[first:last]), " ".join(ours[start:end]))
        for change, start, end, first, last in alignment.get_opcodes()
        if change == "replace" and max(end - start, last - first) <= 3
    ]


def is_reordered(claim: Statement, source: Statement) -> bool:
    """Whether two terms have changed sides around a third, as when two parties swap roles."""
    theirs = [token.stem for token in source.tokens]
    places = list(dict.fromkeys(theirs.index(token.stem) for token in claim.tokens if token.stem in theirs))
    return any(max(places[:at]) > places[at] > min(places[at + 1 :]) for at in range(1, len(places) - 1))


def _content(claim: Statement) -> list[Token]:
    return list({token.stem: token for token in claim.tokens if token.stem not in FRAMING_TERMS}.values())


def _is_rare(token: Token, encoders: Encoders) -> bool:
    forms = (token.word.lower(), token.stem, f"{token.stem}e", f"{token.stem[:-1]}y")
    return len(token.word) > 4 and "-" not in token.word and not any(map(encoders.is_common_word, forms))
