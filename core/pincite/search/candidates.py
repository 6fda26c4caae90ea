"""Keyword and vector search, fused into the short list that the reranker reads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from pincite.documents.model import Passage
from pincite.encoders.catalog import EMBEDDERS
from pincite.encoders.encoders import Encoders
from pincite.search.query import Query, Term
from pincite.search.scope import Scope
from pincite.store.document import Document
from pincite.store.passages import content_of
from pincite.store.store import Store
from pincite.text.terms import terms_in

DEPTH = 40  # of each ranking
SHORT_LIST = 24
SURE_OF_EACH = 3
FROM_EACH_COLLECTION = 5
MIN_SIMILARITY = 0.2
RANK_OFFSET = 5
MOST_MATCHES = 60_000  # passages that one keyword search scores


class Standing(NamedTuple):
    """Where a line of a passage stands in its document's tree."""

    title: str  # of its section, clause or table
    lead_ins: tuple[tuple[int, str], ...] = ()  # the blocks that announce its list, with their text, outermost first


@dataclass(eq=False)
class Candidate:
    """A passage on its way through the stages, which fill in the rest."""

    id: int
    document: Document
    passage: Passage
    distance: float | None  # cosine; None while the document's vectors are pending
    signals: dict[str, float] = field(default_factory=dict)
    part_signals: dict[str, dict[str, float]] = field(
        default_factory=dict
    )  # by text, if it is among the most promising
    shares: dict[str, float] = field(default_factory=dict)  # each part's chance of holding the answer
    span: str = ""  # what the reader marked
    score: float = 0.0
    relevance: float = 0.0
    kept: bool = False
    standings: tuple[Standing, ...] = ()  # of each line, once it is evidence
    in_list: bool = False  # part of a list that the question asks for as a whole
    reason: str = ""

    @property
    def content(self) -> int:
        return content_of(self.id)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms_in(self.passage.language, f"{self.passage.near_headings} {self.passage.text}"))

    @property
    def source(self) -> tuple[int, int]:
        return self.content, self.passage.page

    @property
    def similarity(self) -> float | None:
        return None if self.distance is None else similarity(self.distance)


def similarity(distance: float) -> float:
    return max(0.0, (1.2 - distance) / 1.2)


def similar_enough(distances: dict[int, float]) -> list[int]:
    return [passage for passage, distance in distances.items() if similarity(distance) > MIN_SIMILARITY]


def fuse(rankings: Iterable[Iterable[int]]) -> list[int]:
    """Reciprocal rank fusion."""
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, passage in enumerate(ranking):
            scores[passage] += 1 / (RANK_OFFSET + rank)
    return sorted(scores, key=lambda passage: -scores[passage])


def likely_contents(query: Query, scope: Scope, store: Store, encoders: Encoders) -> list[int]:
    """Documents in the order of their best passage, from rankings deep enough to get past one long document."""
    (vector,) = _embedded([query.text], scope, encoders)
    by_keyword = _matching(query.terms, set(scope.documents), scope, store, 20 * DEPTH)
    by_vector = _nearest(vector, scope.embedded, scope, store, 20 * DEPTH)
    return fuse(dict.fromkeys(map(content_of, ranking)) for ranking in (by_keyword, by_vector))


def _embedded(texts: list[str], scope: Scope, encoders: Encoders) -> list[Any]:
    """With no vectors to compare, the embedder is not needed, and may not be installed."""
    if not scope.embedded:
        return [None] * len(texts)
    distinct = list(dict.fromkeys(texts))
    vectors = dict(zip(distinct, encoders.embed(distinct, EMBEDDERS[scope.language]), strict=True))
    return [vectors[text] for text in texts]


def _nearest(vector: Any, contents: set[int], scope: Scope, store: Store, depth: int) -> list[int]:
    among, vectors = contents & scope.embedded, store.vectors[scope.language]
    if scope.within is None:
        return similar_enough(vectors.nearest(vector, among, scope.passages_of(among), depth))
    allowed = [passage for passage in scope.within if content_of(passage) in among]
    return similar_enough(vectors.distances(vector, allowed))[:depth]


def _matching(wanted: Sequence[Term], contents: set[int], scope: Scope, store: Store, depth: int) -> list[int]:
    keywords = store.keywords[scope.language]
    if scope.within is None:
        return keywords.matching(_forms(wanted), contents, depth)
    among = contents.intersection(map(content_of, scope.within))
    matches = keywords.matching(_forms(wanted), among, scope.passages_of(among))
    return [passage for passage in matches if passage in scope.within][:depth]


def _forms(wanted: Sequence[Term]) -> list[frozenset[str]]:
    """The rarest terms, as far as the budget goes. A term that is everywhere costs much and ranks little."""
    by_rarity = sorted(wanted, key=lambda term: -term.weight)
    costs = accumulate(sum(term.spread.values()) for term in by_rarity)
    wanted = [
        t for t, cost in zip(by_rarity, costs, strict=True) if cost <= MOST_MATCHES or cost == sum(t.spread.values())
    ]
    return list(dict.fromkeys(form for term in wanted for form in (frozenset([term.stem]), *term.alternatives)))


def gather(query: Query, scope: Scope, store: Store, encoders: Encoders) -> list[Candidate]:
    vector, topic_vector = _embedded([query.text, query.topic_text], scope, encoders)

    def ranked(contents: set[int]) -> list[int]:
        searches = [(list(query.terms), contents, vector)]
        if query.named & contents and len(query.topic) < len(query.terms):
            searches.append((query.topic, contents & query.named, topic_vector))
        rankings = []
        for wanted, among, near in searches:
            matches = _matching(wanted, among, scope, store, DEPTH)
            rankings += [matches, _nearest(near, among, scope, store, DEPTH)]
            # Passages without vectors are in one ranking where the others are in two.
            if among - scope.embedded and among & scope.embedded:
                rankings.append([passage for passage in matches if content_of(passage) not in scope.embedded])
        # A rare word can single out a passage that the vectors overlook, and the other way round.
        fused = fuse(rankings)
        sure = {passage for ranking in rankings for passage in ranking[:SURE_OF_EACH]}
        chosen = sure.union([passage for passage in fused if passage not in sure][: SHORT_LIST - len(sure)])
        return [passage for passage in fused if passage in chosen]

    ids = ranked(set(scope.documents))
    if len(scope.collections) > 1:
        ids += [passage for own in scope.collections.values() for passage in ranked(own)[:FROM_EACH_COLLECTION]]
    passages = {i: passage for i, passage in store.passages.get(ids).items() if passage.language == scope.language}
    distances = store.vectors[scope.language].distances(
        vector, [i for i in passages if content_of(i) in scope.embedded]
    )
    return [
        Candidate(i, scope.documents[content_of(i)], passages[i], distances.get(i))
        for i in dict.fromkeys(ids)
        if i in passages
    ]
