"""Route a question to a listing, a summary or a search, and store what comes of it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pincite.answers.answerer import Answerer
from pincite.answers.caveats import caveats, documents_left_out, language_notes
from pincite.answers.grounds import Asking, Found, OnDraft, Summarised
from pincite.answers.history import History
from pincite.answers.model import Answer
from pincite.asking import whole_documents
from pincite.encoders.encoders import Encoders
from pincite.feedback.feedback import Feedback
from pincite.indexing.priority import Priority
from pincite.llm.service import Ollama
from pincite.progress import ignore
from pincite.question.follow_ups import resolve
from pincite.search.scope import Scope
from pincite.search.scoring import LEADING
from pincite.search.searcher import Findings, Searcher
from pincite.search.signals import coverage
from pincite.settings import Settings
from pincite.store.store import Store
from pincite.text.terms import terms


@dataclass(frozen=True)
class Request:
    """What every kind of asking comes with."""

    scope: Scope
    settings: Settings
    on_draft: OnDraft = ignore
    stop: threading.Event = field(default_factory=threading.Event)


class Asker:
    def __init__(self, store: Store, encoders: Encoders, ollama: Ollama, priority: Priority) -> None:
        self._store, self._encoders, self._priority = store, encoders, priority
        self._answerer = Answerer(store.contents, encoders, ollama)
        self.searcher = Searcher(store, encoders)
        self.history = History(store.sqlite)
        self.feedback = Feedback(store.sqlite)

    @contextmanager
    def foreground(self, request: Request) -> Iterator[None]:
        """Embedding waits meanwhile."""
        self._encoders.install(stop=request.stop)
        with self._priority.urgent():
            yield

    def ask(self, question: str, request: Request, conversation: int | None) -> Answer:
        with self.foreground(request):
            self.searcher.load(request.scope)
            started = time.perf_counter()
            answer = self._answer(question, request, conversation)
        return self.history.save(replace(answer, seconds=time.perf_counter() - started), conversation)

    def from_findings(self, question: str, findings: Findings, request: Request) -> Answer:
        query, scope = findings.query, request.scope
        read_as = query.text if query.reworded else None
        grounds = Found(findings, self._encoders, self.feedback.scale_shift())
        answer = self._answerer.answer(
            Asking(question, read_as or question, grounds, request.settings, request.on_draft, request.stop)
        )
        searched = [document.name for document in scope.documents.values()]
        return replace(
            answer,
            notes=(
                *answer.notes,
                *documents_left_out(answer, findings, scope),
                *caveats(scope, answer.refused),
                *(language_notes(query) if answer.refused else ()),
            ),
            own_notes=tuple(self.feedback.corrections(read_as or question, searched)),
            read_as=read_as,
            document=answer.evidence[0].document if answer.evidence else searched[0] if len(searched) == 1 else "",
        )

    def _answer(self, question: str, request: Request, conversation: int | None) -> Answer:
        scope, last = request.scope, self.history.last(conversation)
        if listed := whole_documents.listing(question, self._store.catalog.documents, scope):
            return listed
        if documents := whole_documents.to_summarise(question, scope):
            if last and "this" in question.lower().split():  # the document that was last spoken of
                documents = [document for document in documents if document.name == last.document] or documents
            grounds = Summarised(whole_documents.spread_over(documents, self._store.passages), documents)
            asking = Asking(question, grounds.request, grounds, request.settings, request.on_draft, request.stop)
            answer = self._answerer.answer(asking)
            document = documents[0].name if len(documents) == 1 else ""
            return replace(answer, notes=(*answer.notes, grounds.extent(len(answer.evidence))), document=document)
        previous = last.read_as or last.question if last and last.scores.probability is not None else None
        return self.from_findings(question, self._search(question, previous, request), request)

    def _search(self, question: str, previous: str | None, request: Request) -> Findings:
        """A follow-up to `previous` counts as one only if the evidence has what it newly asks about."""
        if previous and (resolved := resolve(question, previous, self._encoders)):
            findings, asked = self.searcher.search(resolved, request.scope, request.settings), set(terms(question))
            new = [term for term in findings.query.terms if term.stem in asked]
            if not new or any(coverage(new, entry.terms) >= 0.5 for entry in findings.evidence[:LEADING]):
                return replace(findings, query=replace(findings.query, reworded=True))
        return self.searcher.search(question, request.scope, request.settings)
