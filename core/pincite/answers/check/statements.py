"""A sentence taken apart for comparison: its terms and numbers in order, with their clause and polarity."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from pincite.answers.check.normalising import normalise
from pincite.answers.check.quantities import Quantity, quantities
from pincite.documents.model import HEADING_SEPARATOR
from pincite.text.sentences import LIST_MARKER, sentences
from pincite.text.terms import WORD, terms

_NEGATION = re.compile(
    "not|no|never|none|neither|nor|without|nothing|nobody"
    "|nicht|kein(?:e[mnrs]?)?|niemals|ohne|nunca|ningun[ao]?|jamais|aucune?|niet|geen|não|не",
    re.IGNORECASE,
)
# These can be put as a negation: "avoid X" as "do not take X".
_NEGATIVE = re.compile(
    r"\b(?:not?|never|none|neither|nor|without|nothing|except|unless|only|instead|rather|rarely|hardly|non|free)\b"
    rf"|\b(?:{_NEGATION.pattern})\b"
    r"|\b(?:avoid|exclu[ds]|refrain|lack|absen|fail|stop|prevent|discontinu|withh[eo]ld|prohibit|den[iy]|refus)",
    re.IGNORECASE,
)
_LIST_TITLE = re.compile("inclusion|exclusion|contraindications|prohibited", re.IGNORECASE)
# Mid-sentence these are labels, as in "Arm A" and "phase I", though search takes them for small words.
_LABEL = re.compile(r"(?<=[a-z] )[ADMST]\b|(?<=(?:hase|type|tage|lass|rade) )I\b")
_CLAUSE_BREAK = re.compile(r"[;:]|, |\b(?:but|whereas|while|although|however|and|if|because|so|when)\b")


@dataclass(frozen=True)
class Token:
    stem: str
    word: str
    start: int
    clause: int
    negated: bool  # the first term after "not", "no" or "never"
    quantity: Quantity | None = None


class Statement:
    def __init__(self, sentence: str, lead_in: str = "") -> None:
        """A list item is read after its `lead_in`, which may hold its verb and its "not"."""
        self.sentence = sentence
        marker = None if LIST_MARKER.fullmatch(sentence) else LIST_MARKER.match(sentence)
        self.is_item = marker is not None
        self.text = normalise(f"{lead_in.rstrip(':')} {sentence[marker.end() if marker else 0 :]}".strip())
        self._breaks = [found.start() for found in _CLAUSE_BREAK.finditer(self.text)]
        self.quantities = quantities(self.text)
        self.tokens = list(self._tokens())
        self.words = [token for token in self.tokens if not token.quantity]
        self.stems = frozenset(token.stem for token in self.words)
        self.negated = frozenset(token.stem for token in self.tokens if token.negated)
        self.negative_clauses = {bisect_right(self._breaks, cue.start()) for cue in _NEGATIVE.finditer(self.text)}

    def stems_of(self, clause: int) -> set[str]:
        return {token.stem for token in self.tokens if token.clause == clause}

    def aligned_with(self, other: "Statement") -> SequenceMatcher[str]:
        return SequenceMatcher(None, [t.stem for t in self.tokens], [t.stem for t in other.tokens], autojunk=False)

    def _tokens(self) -> Iterator[Token]:
        negated_clause, unread = None, list(self.quantities)
        read_to = 0
        for word in WORD.finditer(self.text):
            clause = bisect_right(self._breaks, word.start())
            while unread and unread[0].start < word.end():
                quantity = unread.pop(0)
                written = self.text[quantity.start : quantity.end]
                yield Token(f"{quantity.value:g}", written, quantity.start, clause, negated_clause == clause, quantity)
                negated_clause, read_to = None, quantity.end
            if _NEGATION.fullmatch(word[0]):
                negated_clause = clause
            elif word.start() >= read_to:
                for stem in (
                    [f"_{word[0]}"] if len(word[0]) == 1 and _LABEL.match(self.text, word.start()) else terms(word[0])
                ):
                    yield Token(stem, word[0], word.start(), clause, negated_clause == clause)
                    negated_clause = None


@dataclass(frozen=True)
class Source:
    text: str
    context: str = ""  # what the model was told about it: document, heading


@dataclass(frozen=True)
class SourceSentence:
    source: int  # its place among the sources
    statement: Statement
    around: frozenset[str]  # terms of the context and of the sentence before
    excludes: bool  # it stands under a heading such as "Exclusion criteria"


def _excludes(title: str) -> bool:
    return bool(_LIST_TITLE.search(title)) and "inclusion" not in title.lower()


def read_source(index: int, source: Source) -> Iterator[SourceSentence]:
    context = frozenset(terms(source.context))
    excludes = _excludes(source.context.rpartition(HEADING_SEPARATOR)[2]) or _excludes(source.context)
    lead_in, before = "", frozenset[str]()
    for sentence in sentences(source.text):
        if not sentence.endswith(".") and _LIST_TITLE.search(sentence):
            excludes = _excludes(sentence)
        is_heading = len(sentence) < 200 and sentence in source.context  # whose number counts nothing
        statement = Statement(
            sentence.lstrip("0123456789. ") or sentence if is_heading else sentence,
            lead_in if LIST_MARKER.match(sentence) else "",
        )
        yield SourceSentence(index, statement, context | before, excludes)
        before = statement.stems
        lead_in = sentence if sentence.endswith(":") else lead_in if statement.is_item else ""
