"""Run the slow half of the search once for each labelled question."""

from dataclasses import dataclass, replace
from pathlib import Path

from pincite.answers.caveats import absent_names
from pincite.answers.evidence import numbered
from pincite.answers.quotes import quote
from pincite.asking.partial_lists import with_rest_of_list
from pincite.coefficients import SearchModels
from pincite.encoders.encoders import Encoders
from pincite.fitting.labels import QUESTIONS, Labelled, read_labels
from pincite.question.context import Context
from pincite.question.plan import Search
from pincite.question.planner import plan
from pincite.search.cut import cut, gate
from pincite.search.findings import Findings
from pincite.search.reading import read
from pincite.search.scope import Scope
from pincite.search.searching import search
from pincite.search.weighing import weigh
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.answer import Answer
from pincite.store.selection import select
from pincite.store.store import Store


@dataclass(frozen=True)
class Case:
    folder: str
    label: Labelled
    context: Context
    measured: Findings
    answering: frozenset[int]  # the candidates that hold the answer

    @property
    def group(self) -> str:
        """Cases about one document are left out together."""
        return self.label.gold[0].document if self.label.gold else self.label.scope or self.label.question

    def quoted(self, models: SearchModels) -> tuple[Findings, Answer | None]:
        """What a user would get at default settings with no model, before it is scored. None is a refusal."""
        if not self.measured.candidates:
            return self.measured, None
        store = self.context.store
        weighed = weigh(self.measured, models)
        cut(gate(weighed.candidates, Settings()), Settings())
        findings = widen(weighed, store.passages, self.context.encoders)
        if not findings.evidence:
            return findings, None
        answer = Answer(
            self.label.question, "quotes", quote(findings.evidence), numbered(findings.evidence, store.contents)
        )
        answer = replace(answer, preface=absent_names(findings, Scope(self.context.documents), refused=False))
        return findings, with_rest_of_list(answer, self.context)


def measure(folder: Path, store: Store, encoders: Encoders) -> list[Case]:
    """`store` holds the folder's documents. Questions that are answered without a plain search are left out."""
    library, cases = store.catalog.documents(), []
    for label in read_labels(folder / QUESTIONS, Labelled):
        documents = select(library, [label.scope] if label.scope else None, None)
        context = Context(documents, store, encoders, None)
        if isinstance(plan(label.question, context), Search):
            scope = max(Scope(documents).by_language, key=lambda part: part.passages)
            for measured in _both_ways(label.question, scope, store, encoders):
                answering = frozenset(one.id for one in measured.candidates if label.is_answered_by(one))
                cases.append(Case(folder.name, label, context, measured, answering))
    return cases


def _both_ways(question: str, scope: Scope, store: Store, encoders: Encoders) -> list[Findings]:
    """With every encoder, and without the one that may not be installed."""
    whole = read(search(question, scope, store, encoders), encoders)
    if scope.language == "english":
        return [whole, read(search(question, scope, store, encoders), encoders, with_reader=False)]
    scope.embedded.clear()
    by_keyword = read(search(question, scope, store, encoders), encoders)
    # Keywords cannot cross languages, so there such questions have nothing to teach.
    return [whole, by_keyword] if by_keyword.candidates and not whole.query.is_across else [whole]
