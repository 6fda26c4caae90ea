"""A question as the search understands it: its terms, their weight, and the documents it names."""

import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path

from pincite.encoders.catalog import EMBEDDERS
from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.limits import QUESTION_CHARACTERS
from pincite.question.spelling import repair_spelling
from pincite.search.abbreviations import Alternative, abbreviations
from pincite.search.phrasing import search_text
from pincite.search.scope import Scope
from pincite.store.store import Store
from pincite.text.language import Language, is_english_question
from pincite.text.terms import WORD, has_capitals_of_name, is_code, terms, terms_of_word, words

# Words that shape a request and say nothing of its subject.
FILLER = frozenset(
    terms(
        "tell give list explain describe show say need want get got know mean happen supposed actually ok okay "
        "according kind sort thing stuff everyone something anything us let like document mentioned"
    )
)
NAMING_SHARE = 0.75  # of a term's use across the scope, held by the documents that go by it
MIN_TOPIC = 0.4  # the weight that must remain beside a name, or else the name is the topic

Names = dict[int, frozenset[str]]  # terms, by content


@dataclass(frozen=True)
class Term:
    stem: str
    word: str  # as typed
    weight: float  # inverse document frequency, from 0 (in every passage) to 1 (in one or none)
    spread: dict[int, int]  # passages that hold it, by content
    names: frozenset[int]  # the contents that go by it
    alternatives: tuple[frozenset[str], ...]  # the terms of each other way to say it
    is_code: bool
    is_common: bool  # an everyday word, for which a document may have another
    is_name: bool  # capitalised, or a number

    def is_among(self, found: Set[str]) -> bool:
        return self.stem in found or any(form <= found for form in self.alternatives)


@dataclass(frozen=True)
class Query:
    text: str
    reworded: bool  # its spelling was repaired, or it was completed as a follow-up
    terms: tuple[Term, ...]
    alternatives: tuple[Alternative, ...]
    named: frozenset[int]  # the contents that the question points at, if any
    language: Language = "english"  # of the passages that it is put to
    is_across: bool = False  # it is in another language than they are

    def names_of(self, content: int) -> list[Term]:
        return [term for term in self.terms if content in term.names]

    @property
    def topic(self) -> list[Term]:
        """The terms that remain once the named documents are chosen."""
        return [term for term in self.terms if not term.names & self.named] or list(self.terms)

    @property
    def topic_text(self) -> str:
        naming = {term.word for term in self.terms} - {term.word for term in self.topic}
        return " ".join(WORD.sub(lambda word: "" if word[0] in naming else word[0], self.text).split())

    def worded_like(self, found: Set[str]) -> str:
        """The question in a passage's own words: the encoders do not know its abbreviations."""
        text = self.text
        for other in self.alternatives:
            if other.stems <= found and not found >= set(terms(other.typed)):
                text = re.sub(rf"\b{re.escape(other.typed)}\b", other.text.replace("\\", ""), text)
        return text

    def closeness(self, texts: Sequence[str], encoders: Encoders) -> list[float]:
        """The cosine of each text with the question."""
        vectors = encoders.embed([self.text, *texts], EMBEDDERS[self.language]) if texts else []
        return [float(vectors[0] @ vector) for vector in vectors[1:]]


def checked_question(question: str) -> str:
    question = " ".join(question[: 50 * QUESTION_CHARACTERS].encode(errors="replace").decode().split())
    if not any(map(str.isalnum, question)):
        raise UsageError("Type a question first.")
    if len(question) > QUESTION_CHARACTERS:
        raise UsageError(
            f"A question can have at most {QUESTION_CHARACTERS:,} characters. Ask about one thing at a time."
        )
    return question


def understand(question: str, scope: Scope, store: Store, encoders: Encoders) -> Query:
    contents = list(scope.documents)
    spread_of = cache(partial(store.keywords["english"].spread, scope=contents))
    searched = search_text(question)
    text = repair_spelling(searched, store.passages.words_like, spread_of, encoders.is_common_word)
    typed = {stem: word for word in words(text) for stem in terms_of_word(word)}
    typed = {stem: word for stem, word in typed.items() if stem not in FILLER} or typed

    wordings = store.contents.wordings(contents)
    titles = {content: _title_terms(document.path, document.title) for content, document in scope.documents.items()}
    names = {content: wording.names for content, wording in wordings.items()}
    defined = [wording.abbreviations for wording in wordings.values()]
    alternatives = [other for other in abbreviations(text, defined) if other.stems and all(map(spread_of, other.stems))]
    found = []
    for stem, word in typed.items():
        spread = spread_of(stem)
        is_common = all(map(encoders.is_common_word, word.lower().split("-")))
        is_name = word[0].isdigit() or has_capitals_of_name(word, opens_sentence=text.startswith(word))
        found.append(
            Term(
                stem,
                word,
                weight=term_weight(sum(spread.values()), scope.passages),
                spread=spread,
                # An everyday word in lower case names a document only from its title.
                names=_named_by(stem, spread, titles, names if is_name or not is_common else {}, scope),
                alternatives=tuple(other.stems for other in alternatives if stem in terms(other.typed)),
                is_code=is_whole_code(stem, word),
                is_common=is_common,
                is_name=is_name,
            )
        )
    if sum(term.weight for term in found if not term.names) < MIN_TOPIC:
        found = [replace(term, names=frozenset()) if term.spread else term for term in found]
    unknown = sum(not term.spread and not term.is_common for term in found) / max(1, len(found))
    is_across = not is_english_question(searched, unknown)
    return Query(text, text != searched, tuple(found), tuple(alternatives), _most_named(found), "english", is_across)


def absent_names(query: Query, scope: Scope, store: Store) -> tuple[str, ...]:
    """Names, codes and rare words that the documents have in no form, not even in a title or a running header."""
    titles = set[str]().union(*(_title_terms(document.path, document.title) for document in scope.documents.values()))

    def is_absent(word: str) -> bool:
        own = [term for term in query.terms if term.word == word]
        own = [term for term in own if term.is_code] or own  # E-048 is absent though "E" is there
        if any(term.spread or term.names or term.alternatives or term.stem in titles for term in own):
            return False
        pieces = re.split(r"[-.]", word.lower())
        return any(store.passages.contents_with(piece).isdisjoint(scope.documents) for piece in pieces)

    names = (term.word for term in query.terms if term.word[0].isalpha() and (term.is_name or not term.is_common))
    return tuple(filter(is_absent, dict.fromkeys(names)))


def is_whole_code(stem: str, word: str) -> bool:
    """As "e047" is of E-047, and its parts "e" and "047" are not."""
    return is_code(word) and stem == terms_of_word(word)[-1] and sum(map(str.isdigit, word)) > 1


def term_weight(holding: int, passages: int) -> float:
    """Smoothed, so that it means about the same in one page as in thousands."""
    return math.log((passages + 20) / (holding + 0.5)) / math.log(2 * passages + 40)


@lru_cache(maxsize=50_000)
def _title_terms(path: Path, title: str) -> frozenset[str]:
    return frozenset(terms(f"{path.stem} {title}"))


def _named_by(stem: str, spread: dict[int, int], titles: Names, names: Names, scope: Scope) -> frozenset[int]:
    """A drug's name points at its label; "study" is on many title pages and points at none."""
    bearers = frozenset(content for known in (titles, names) for content, own in known.items() if stem in own)
    if not bearers or len(bearers) > max(2, len(titles) / 5):
        return frozenset()
    density = {content: count / scope.documents[content].passages for content, count in spread.items()}
    own = sum(max(density.get(content, 0), 0.1) for content in bearers)
    others = sum(share for content, share in density.items() if content not in bearers)
    return bearers if own / (own + others) >= NAMING_SHARE else frozenset()


def _most_named(found: list[Term]) -> frozenset[int]:
    named = set[int]().union(*(term.names for term in found))
    votes = {content: sum(1 / len(term.names) for term in found if content in term.names) for content in named}
    most = max(votes.values(), default=0)
    return frozenset(content for content, count in votes.items() if count > 0.7 * most)
