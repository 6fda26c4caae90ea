"""Plan a question, hand the plan to its handler, and store what comes of it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import assert_never

from pincite.answers.answerer import Answerer
from pincite.answers.caveats import absent_names, caveats, documents_left_out, language_notes
from pincite.answers.grounds import Asking, Found
from pincite.answers.history import History
from pincite.answers.model import Answer
from pincite.answers.staleness import with_staleness
from pincite.asking.addresses import at_address, only_mentioned, or_named_part, refusal
from pincite.asking.arithmetic import calculated
from pincite.asking.correcting import Correcting
from pincite.asking.cross_references import with_cross_references
from pincite.asking.dates import find_dated, with_date_checked
from pincite.asking.listing import listing
from pincite.asking.mentions import every_mention
from pincite.asking.partial_lists import with_rest_of_list
from pincite.asking.parts import in_parts
from pincite.asking.request import Request
from pincite.asking.row_guard import unless_about_all_rows
from pincite.asking.rows import over_rows
from pincite.asking.searching import Searching
from pincite.asking.summary import summary
from pincite.asking.versioned import Versioned
from pincite.encoders.encoders import Encoders
from pincite.feedback.corrections import Corrections
from pincite.feedback.feedback import Feedback
from pincite.indexing.priority import Priority
from pincite.llm.service import Ollama
from pincite.question.context import Context, Earlier
from pincite.question.plan import (
    Address,
    Arithmetic,
    Dated,
    EveryMention,
    Listing,
    NoSuchPlace,
    Parts,
    Plan,
    Rows,
    Search,
    Summary,
)
from pincite.question.planner import plan, plan_part
from pincite.search.searcher import Findings, Searcher
from pincite.store.store import Store
from pincite.versions.versions import Versions

__all__ = ["Asker", "Request"]


class Asker:
    def __init__(self, store: Store, encoders: Encoders, ollama: Ollama, priority: Priority) -> None:
        self._store, self.encoders, self._priority = store, encoders, priority
        self._answerer = Answerer(store.contents, encoders, ollama)
        self.searcher = Searcher(store, encoders)
        self.corrections = Corrections(store)
        self._correcting = Correcting(self.corrections, encoders)
        self._searching = Searching(self.searcher, store.passages, self._correcting)
        self.versions = Versions(store)
        self.history = History(store.sqlite)
        self.feedback = Feedback(store.sqlite, self.corrections)

    @contextmanager
    def foreground(self, request: Request) -> Iterator[None]:
        """Embedding waits meanwhile."""
        self.encoders.install(stop=request.stop)
        with self._priority.urgent():
            yield

    def ask(self, question: str, request: Request, conversation: int | None) -> Answer:
        with self.foreground(request):
            self.searcher.load(request.scope)
            started = time.perf_counter()
            answer = self.answer(question, request, self.history.last(conversation))
        return self.history.save(replace(answer, seconds=time.perf_counter() - started), conversation)

    def answer(self, question: str, request: Request, last: Answer | None = None) -> Answer:
        context = Context(list(request.scope.documents.values()), self._store, self.encoders, _earlier(last))
        answer = self._in_versions(question, plan, replace(request, question=question), context)
        answer = self._correcting.applied(answer, request, self.versions.known.kin(context.documents))
        return self.with_caveats(with_cross_references(answer, context), request)

    def with_caveats(self, answer: Answer, request: Request) -> Answer:
        notes = *answer.notes, *caveats(request.scope, answer.refused or bool(answer.preface))
        return with_staleness(replace(answer, notes=notes), request.scope)

    def from_findings(self, question: str, findings: Findings, request: Request) -> Answer:
        query, scope = findings.query, request.scope
        read_as = query.text if query.reworded else None
        grounds = Found(findings, self.encoders, self.feedback.scale_shift())
        answer = self._answerer.answer(
            Asking(question, read_as or question, grounds, request.settings, request.on_draft, request.stop)
        )
        searched = [document.name for document in scope.documents.values()]
        return replace(
            answer,
            notes=(
                *answer.notes,
                *documents_left_out(answer, findings, scope),
                *(language_notes(query) if answer.refused else ()),
            ),
            own_notes=tuple(self.feedback.corrections(read_as or question, searched)),
            read_as=read_as,
            preface=absent_names(findings, scope, answer.refused),
            document=answer.evidence[0].document if answer.evidence else searched[0] if len(searched) == 1 else "",
        )

    def _in_versions(
        self, question: str, read: Callable[[str, Context], Plan], request: Request, context: Context
    ) -> Answer:
        def ask(text: str, narrowed: Request) -> Answer:
            own = replace(context, documents=list(narrowed.scope.documents.values()))
            planned = read(text, own)
            answer = self._carry_out(text, planned, narrowed, own)
            is_plain = isinstance(planned, Search) and not planned.within
            return replace(answer, in_full=(answer.read_as or "") if is_plain else "")

        return Versioned(self.versions, self.searcher, context, request, ask).answer(question)

    def _carry_out(self, question: str, planned: Plan, request: Request, context: Context) -> Answer:
        match planned:
            case Search():
                answer = self.from_findings(question, self._searching.find(planned, request), request)
                answer = _said_to_be_limited(with_rest_of_list(answer, context), planned)
                answer = unless_about_all_rows(answer, planned, context)
                return answer if planned.within else or_named_part(answer, context)
            case Dated():
                answer = self.from_findings(question, find_dated(planned, request, self._searching.find), request)
                answer = with_date_checked(with_rest_of_list(answer, context), planned)
                return unless_about_all_rows(answer, planned.search, context)
            case Rows():
                return over_rows(question, planned, context)
            case Arithmetic():
                return calculated(question, planned, context)
            case EveryMention():
                found = every_mention(question, planned.phrase, request, self._store)
                return found or _lacking(self._carry_out(question, Search(question), request, context), planned)
            case Address():
                return at_address(question, planned, context)
            case NoSuchPlace(is_mentioned=True):
                return only_mentioned(self._carry_out(question, Search(question), request, context), planned)
            case NoSuchPlace():
                return refusal(question, planned.explanation)
            case Parts():
                return in_parts(question, planned, request, partial(self._part, context=context))
            case Summary():
                return summary(question, planned.documents, context)
            case Listing():
                return listing(question, self._store.catalog.documents(), request.scope)
        assert_never(planned)

    def _part(self, part: str, request: Request, before: Sequence[Answer], context: Context) -> Answer:
        context = replace(context, earlier=_earlier(before[0]) if before else context.earlier)
        return self._in_versions(part, partial(plan_part, is_first=not before), request, context)


def _earlier(last: Answer | None) -> Earlier | None:
    if last is None:
        return None
    was_search = last.scores.probability is not None or any(entry.chosen_for for entry in last.evidence)
    return Earlier(last.question, (last.read_as or last.question) if was_search else None, last.document)


def _said_to_be_limited(answer: Answer, search: Search) -> Answer:
    if not search.within:
        return answer
    names = ", ".join(dict.fromkeys(place.name for place in search.within))
    return replace(answer, read_as=f"{(answer.read_as or search.text).rstrip('?')}, in {names}")


def _lacking(answer: Answer, wanted: EveryMention) -> Answer:
    return replace(answer, preface=f"The words “{wanted.phrase}” are not in the documents that were searched.")
