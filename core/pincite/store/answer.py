"""An answer and its parts. They are stored as they are, so a new field needs a default."""

from dataclasses import dataclass
from typing import Any, Literal

from pincite.bands import Band, band_of
from pincite.documents.model import Mark
from pincite.store.collections import DEFAULT_COLLECTION

HELD_BACK = "[A sentence was held back: the sources do not support it.]"
RECOGNISED = "Recognised from an image"
NOT_FOUND = "Not found"
QUOTES_LABEL = "Quoted from your documents:"

Kind = Literal["model", "quotes", "refusal", "section", "listing", "rows", "changes"]


@dataclass(frozen=True)
class Evidence:
    n: int
    document: str
    collection: str
    page: int
    last_page: int
    page_label: str  # the printed number, where it differs from `page`
    heading: str
    text: str
    relevance: float
    similarity: float | None
    content: str  # the hash of the version that was read
    marks: tuple[Mark, ...]
    recognised: bool = False  # its page has text that was read from an image, where mistakes can happen
    rank: int = 0  # its place by relevance, where the evidence was numbered anew
    chosen_for: str = ""  # the question to which the user marked it as the answer

    @property
    def pages(self) -> str:
        pages = f"page {self.page}" if self.page == self.last_page else f"pages {self.page}-{self.last_page}"
        return f"{pages} (printed {self.page_label})" if self.page_label else pages

    @property
    def source(self) -> str:
        return f"{self.document}, {self.pages}"

    @property
    def full_source(self) -> str:
        source = self.source if self.collection == DEFAULT_COLLECTION else f"{self.source}, in {self.collection}"
        return f"{source} ({RECOGNISED.lower()})" if self.recognised else source


@dataclass(frozen=True)
class Sentence:
    text: str
    cites: tuple[int, ...] = ()
    starts_line: bool = False
    marker: str = ""  # of a list item
    held_back: bool = False
    reason: str = ""
    nearest: str = ""  # for one that is held back: the source sentence most like it, in evidence `cites[0]`
    says_otherwise: bool = False  # it quotes a source that disagrees with the answer, or that is superseded
    is_label: bool = False  # a line of Pincite's own over what follows it, such as a part of the question

    @property
    def shown(self) -> str:
        body = (
            HELD_BACK if self.held_back else self.text + " " * bool(self.cites) + "".join(f"[{n}]" for n in self.cites)
        )
        return f"{self.marker} {body}".strip()


@dataclass(frozen=True)
class Conflict:
    n: int
    document: str
    page: int
    text: str


@dataclass(frozen=True)
class Scores:
    similarity: float | None = None
    relevance: float | None = None
    match: float | None = None
    coverage: float | None = None
    support: float | None = None
    probability: float | None = None
    confidence: float | None = None


@dataclass(frozen=True)
class Answer:
    question: str
    kind: Kind
    sentences: tuple[Sentence, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    nearest: tuple[Evidence, ...] = ()  # on a refusal: what came closest
    rejected: tuple[Sentence, ...] = ()  # the model's sentences, where quotes took their place
    scores: Scores = Scores()
    reasons: tuple[str, ...] = ()  # why the confidence is what it is
    notes: tuple[str, ...] = ()
    own_notes: tuple[str, ...] = ()  # the user's corrections of earlier answers to this question
    read_as: str | None = None  # the question as it was searched, where that differs
    in_full: str = ""  # a follow-up or a misspelt question, as it would be asked by itself
    document: str = ""  # the one that it is about, if there is one
    preface: str = ""  # what must be read first
    short: str | None = None  # the few words within the answer that settle it
    is_superseded: bool = False  # a newer version, which was not asked, says otherwise
    is_unsettled: bool = False  # its sources disagree, and nothing shows which is in force
    best_quote: Sentence | None = None  # of a draft: what to show while the model is still reading
    model: str | None = None
    complete: bool = True
    seconds: float = 0.0
    id: int = 0
    conversation: int = 0

    @property
    def refused(self) -> bool:
        return self.kind == "refusal"

    @property
    def confidence(self) -> float | None:
        return self.scores.confidence

    @property
    def band(self) -> Band | None:
        return None if self.confidence is None else band_of(self.confidence)

    @property
    def held_back(self) -> list[Sentence]:
        return [sentence for sentence in (*self.rejected, *self.sentences) if sentence.held_back]

    @property
    def cited(self) -> list[Evidence]:
        numbers = {n for sentence in self.sentences if not sentence.held_back for n in sentence.cites}
        return [evidence for evidence in self.evidence if evidence.n in numbers]

    @property
    def conflicts(self) -> list[Conflict]:
        sources = {entry.n: entry for entry in self.evidence}
        others = ((sources[s.cites[0]], s.text[1:-1]) for s in self.sentences if s.says_otherwise)
        return [Conflict(entry.n, entry.document, entry.page, text) for entry, text in others]

    @property
    def text(self) -> str:
        body = "".join(("\n" if s.starts_line else " ") + s.shown for s in self.sentences).strip()
        return "\n".join(filter(None, [self.preface, QUOTES_LABEL * (self.kind == "quotes"), body]))

    @property
    def verdict(self) -> str:
        return f"{self.band.name}, {self.confidence:.0%}. {self.band.advice}." if self.band else ""

    @property
    def footnotes(self) -> list[str]:
        """Its sources, and every caveat that the window shows."""
        read_as = [f"Read as: {self.read_as}"] if self.read_as else []
        return [*(f"[{entry.n}] {entry.full_source}" for entry in self.cited), *read_as, *self.notes, *self.own_notes]

    def with_citations(self) -> str:
        footer = [f"Confidence: {self.verdict}"] if self.band else []
        return "\n\n".join(filter(None, [self.text, "\n".join([*footer, *self.footnotes])]))

    def as_json(self) -> dict[str, Any]:
        def entry(evidence: Evidence) -> dict[str, Any]:
            return {name: value for name, value in vars(evidence).items() if name not in ("content", "marks", "rank")}

        return {
            "question": self.question,
            "answer": self.text,
            "short": self.short,
            "conflicts": list(map(vars, self.conflicts)),
            "refused": self.refused,
            "confidence": self.confidence,
            "band": self.band and self.band.name,
            "sources": list(dict.fromkeys(evidence.source for evidence in self.cited)),
            "evidence": list(map(entry, sorted(self.evidence, key=lambda evidence: evidence.rank))),
            "held_back": [sentence.text for sentence in self.held_back],
            "scores": vars(self.scores),
            "seconds": round(self.seconds, 3),
            "kind": self.kind,
            "nearest": list(map(entry, self.nearest)),
            "reasons": list(self.reasons),
            "notes": list(self.notes),
            "own_notes": list(self.own_notes),
            "read_as": self.read_as,
            "document": self.document,
            "id": self.id,
            "conversation": self.conversation,
            "model": self.model,
            "complete": self.complete,
        }
