"""A question as the search understands it: its terms, their weight, and the documents it names."""

import math
import re
from dataclasses import dataclass

from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.search.scope import Scope
from pincite.search.spelling import repair_spelling
from pincite.store.contents import Wording
from pincite.store.store import Store
from pincite.text.terms import WORD, is_code, terms, terms_of_word, words

# Words that shape a request and say nothing of its subject.
FILLER = frozenset(
    terms(
        "tell give list explain describe show say need want get got know mean happen supposed actually ok okay "
        "according kind sort thing stuff everyone something anything us let like document mentioned"
    )
)
MAX_QUESTION = 1000  # characters; it must fit in the reranker beside a passage
NAMING_SHARE = 0.75  # of a term's weight across the scope, held by the documents that go by it


@dataclass(frozen=True)
class Term:
    stem: str
    word: str  # as typed
    weight: float  # inverse document frequency, from 0 (in every passage) to 1 (in one or none)
    spread: dict[int, int]  # passages that hold it, by content
    names: frozenset[int]  # the contents that go by it
    alternatives: tuple[frozenset[str], ...]  # the documents' own long or short forms of it
    is_code: bool
    is_common: bool  # an everyday word, for which a document may have another
    is_name: bool  # capitalised, or a number


@dataclass(frozen=True)
class Query:
    text: str
    terms: tuple[Term, ...]
    expansions: tuple[str, ...]  # the alternatives, as the documents write them
    named: frozenset[int]  # the contents that the question points at, if any

    def names_of(self, content: int) -> list[Term]:
        return [term for term in self.terms if content in term.names]

    @property
    def has_unknown_code(self) -> bool:
        return any(term.is_code and not (term.spread or term.names or term.alternatives) for term in self.terms)

    @property
    def topic(self) -> list[Term]:
        """The terms that remain once the named documents are chosen."""
        return [term for term in self.terms if not term.names & self.named] or list(self.terms)

    @property
    def topic_text(self) -> str:
        naming = {term.word for term in self.terms} - {term.word for term in self.topic}
        return " ".join(WORD.sub(lambda word: "" if word[0] in naming else word[0], self.text).split())


def checked_question(question: str) -> str:
    question = " ".join(question.encode(errors="replace").decode().split())
    if not any(map(str.isalnum, question)):
        raise UsageError("Type a question first.")
    if len(question) > MAX_QUESTION:
        raise UsageError(f"A question can have at most {MAX_QUESTION:,} characters. Ask about one thing at a time.")
    return question


def understand(question: str, scope: Scope, store: Store, encoders: Encoders) -> Query:
    contents = list(scope.documents)
    text = question.lower() if question.isupper() and len(question.split()) > 3 else question
    text = repair_spelling(text, store.passages, contents, encoders.is_common_word)
    typed = {stem: word for word in words(text) for stem in terms_of_word(word)}
    typed = {stem: word for stem, word in typed.items() if stem not in FILLER} or typed

    wordings = store.contents.wordings(contents)
    titles = {c: frozenset(terms(f"{d.path.stem} {d.title}")) for c, d in scope.documents.items()}
    names = {c: wording.names | titles[c] for c, wording in wordings.items()}
    expansions = _expansions(text, list(wordings.values()))
    found = []
    for stem, word in typed.items():
        spread = store.passages.spread(stem, contents)
        is_common = all(map(encoders.is_common_word, word.lower().split("-")))
        # An everyday word in lower case names a document only from its title.
        is_name = word[0].isdigit() or word[1:2].isupper() or (word[0].isupper() and not text.startswith(word))
        found.append(
            Term(
                stem,
                word,
                weight=math.log((scope.passages + 20) / (sum(spread.values()) + 0.5))
                / math.log(2 * scope.passages + 40),
                spread=spread,
                names=_named_by(stem, spread, names if is_name or not is_common else titles, scope),
                alternatives=tuple(frozenset(terms(other)) for other, stems in expansions.items() if stem in stems),
                is_code=is_code(word) and stem == terms_of_word(word)[-1] and sum(map(str.isdigit, word)) > 1,
                is_common=is_common,
                is_name=is_name,
            )
        )
    votes = {c: sum(1 / len(term.names) for term in found if c in term.names) for c in contents}
    most = max(votes.values())
    return Query(text, tuple(found), tuple(expansions), frozenset(c for c, n in votes.items() if n and n > 0.7 * most))


def _named_by(stem: str, spread: dict[int, int], names: dict[int, frozenset[str]], scope: Scope) -> frozenset[int]:
    """ "Warfarin" names its label; "study" is on many title pages and names none."""
    bearers = frozenset(content for content, own in names.items() if stem in own)
    if not bearers or len(bearers) > max(2, len(names) / 5):
        return frozenset()
    density = {content: count / scope.documents[content].passages for content, count in spread.items()}
    own = sum(max(density.get(content, 0), 0.1) for content in bearers)
    others = sum(share for content, share in density.items() if content not in bearers)
    return bearers if own / (own + others) >= NAMING_SHARE else frozenset()


def _expansions(text: str, wordings: list[Wording]) -> dict[str, set[str]]:
    """The other form of each abbreviation in the question, with the question's terms that it stands for."""
    typed, lowered = set(words(text)), text.lower()
    expansions: dict[str, set[str]] = {}
    explained: set[str] = set()
    for wording in wordings:
        for short, long in wording.abbreviations.items():
            if short in explained:
                continue
            if short in typed or f"{short}s" in typed or (len(short) > 3 and short.lower() in typed):
                expansions[long] = set(terms(f"{short} {short}s"))
            elif long.lower() in lowered and re.search(rf"\b{re.escape(long.lower())}s?\b", lowered):
                expansions[short] = set(terms(long))
            else:
                continue
            explained.add(short)
    return expansions
