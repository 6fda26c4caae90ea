"""What is known of a question's passages. Each stage of the path fills in more."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pincite.coefficients import ModelsName
from pincite.documents.model import REDACTED
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.search.scope import Scope
from pincite.search.signals import topic_coverage
from pincite.settings import Settings
from pincite.text.sentences import sentences


@dataclass(frozen=True)
class Findings:
    query: Query
    candidates: list[Candidate] = field(default_factory=list)  # most relevant first, once they are weighed
    evidence: list[Candidate] = field(default_factory=list)  # what the gate and the cut left
    cutoff: float | None = None
    signals: dict[str, float] = field(default_factory=dict)
    probability: float = 0.0  # that the answer quoted from the evidence is right
    models: ModelsName = "english"
    searched: frozenset[int] = frozenset()  # contents
    absent: tuple[str, ...] = ()  # names in the question that those never use

    @property
    def considered(self) -> list[Candidate]:
        """The candidates, and the passages that were added to complete a list."""
        searched = {candidate.id for candidate in self.candidates}
        return [*self.candidates, *(entry for entry in self.evidence if entry.id not in searched)]

    @property
    def is_redacted(self) -> bool:
        """Whether the sentence that fits the question best has something blacked out."""
        text = self.candidates[0].passage.text.replace(f":\n{REDACTED}", f": {REDACTED}")
        fits = {sentence: topic_coverage(self.query, sentence) for sentence in sentences(text)}
        return any(REDACTED in sentence and fit >= max(fits.values()) > 0 for sentence, fit in fits.items())

    @property
    def lacks_a_name(self) -> bool:
        """Whether the evidence may be about another drug, year or group than the question is."""
        return bool(self.absent or self.signals["missing_name"] or self.signals.get("absent_case"))


Find = Callable[[str, Scope, Settings], Findings]
