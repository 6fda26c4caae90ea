"""The path of a question, from top to bottom: plan, search, read, gate, cut, generate, check, score."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import assert_never

from pincite.answers.caveats import (
    with_caveats,
    with_how_searched,
)
from pincite.answers.checking import check
from pincite.answers.evidence import numbered
from pincite.answers.generating import BLACKED_OUT, generate
from pincite.answers.quotes import quote
from pincite.answers.refusals import shut_out
from pincite.answers.request import Request
from pincite.answers.scores import score
from pincite.answers.shortening import shortened
from pincite.answers.unusable import UnusableError
from pincite.asking.addresses import at_address, only_mentioned, or_named_part, refusal
from pincite.asking.arithmetic import calculated
from pincite.asking.correcting import Correcting
from pincite.asking.cross_references import with_cross_references
from pincite.asking.dates import find_dated, with_date_checked
from pincite.asking.listing import listing
from pincite.asking.mentions import every_mention
from pincite.asking.narrowing import Narrowing
from pincite.asking.partial_lists import with_rest_of_list
from pincite.asking.parts import in_parts
from pincite.asking.row_guard import unless_about_all_rows
from pincite.asking.rows import over_rows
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
from pincite.search.cut import cut, gate
from pincite.search.findings import Findings
from pincite.search.reading import read
from pincite.search.scope import Scope
from pincite.search.searching import load_engines, search
from pincite.search.weighing import weigh_together, with_probability
from pincite.search.widening import widen
from pincite.settings import Settings
from pincite.store.answer import Answer
from pincite.store.store import Store
from pincite.versions.versions import Versions


class QuestionPath:
    def __init__(
        self,
        store: Store,
        encoders: Encoders,
        ollama: Ollama,
        priority: Priority,
        versions: Versions,
        feedback: Feedback,
    ) -> None:
        self._store, self._encoders, self._ollama, self._priority = store, encoders, ollama, priority
        self._versions, self._feedback = versions, feedback
        self._correcting = Correcting(Corrections(store), encoders)
        self._narrowing = Narrowing(self.find, store.passages, self._correcting)
        self._has_loaded = False

    @contextmanager
    def foreground(self, request: Request) -> Iterator[None]:
        """Indexing waits meanwhile."""
        self._encoders.install(stop=request.stop)
        with self._priority.urgent():
            yield

    def ask(self, question: str, request: Request, conversation: int | None) -> Answer:
        history = self._store.history
        with self.foreground(request):
            self._load_if_needed(question, request.scope)
            started = time.perf_counter()
            answer = self.answer(question, request, history.last(conversation))
        return history.save(replace(answer, seconds=time.perf_counter() - started), conversation)

    def answer(self, question: str, request: Request, last: Answer | None = None) -> Answer:
        context = Context(list(request.scope.documents.values()), self._store, self._encoders, _earlier(last))
        answer = self._plan(question, plan, replace(request, question=question), context)
        answer = self._correcting.applied(answer, request, self._versions.known.kin(context.documents))
        answer = with_cross_references(answer, context)
        return with_caveats(answer, request.scope)

    def _load_if_needed(self, question: str, scope: Scope) -> None:
        """The engines take seconds to load, and an address or a table's rows are answered without them."""
        if not self._has_loaded:
            context = Context(list(scope.documents.values()), self._store, self._encoders)
            if isinstance(plan(question, context), Address | Rows | Arithmetic | EveryMention | Listing):
                return
        load_engines(scope, self._store, self._encoders)
        self._has_loaded = True

    # Plan

    def _plan(
        self, question: str, planner: Callable[[str, Context], Plan], request: Request, context: Context
    ) -> Answer:
        """For the versions of each document that the question is about."""

        def ask(text: str, narrowed: Request) -> Answer:
            own = replace(context, documents=list(narrowed.scope.documents.values()))
            planned = planner(text, own)
            answer = self._carry_out(text, planned, narrowed, own)
            is_plain = isinstance(planned, Search) and not planned.within
            return replace(answer, in_full=(answer.read_as or "") if is_plain else "")

        return Versioned(self._versions, self.find, context, request, ask).answer(question)

    def _plan_part(self, part: str, request: Request, before: Sequence[Answer], context: Context) -> Answer:
        context = replace(context, earlier=_earlier(before[0]) if before else context.earlier)
        return self._plan(part, partial(plan_part, is_first=not before), request, context)

    def _carry_out(self, question: str, planned: Plan, request: Request, context: Context) -> Answer:
        match planned:
            case Search():
                findings = self._narrowing.find(planned, request)
                answer = self.answer_from(question, findings, request)
                answer = _said_to_be_limited(with_rest_of_list(answer, context), planned)
                answer = unless_about_all_rows(answer, planned, context)
                return answer if planned.within else or_named_part(answer, context)
            case Dated():
                findings = find_dated(planned, request, self._narrowing.find)
                answer = self.answer_from(question, findings, request)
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
                return in_parts(question, planned, request, partial(self._plan_part, context=context))
            case Summary():
                return summary(question, planned.documents, context)
            case Listing():
                return listing(question, self._store.catalog.documents(), request.scope)
        assert_never(planned)

    # Search, read, gate, cut

    def find(self, question: str, scope: Scope, settings: Settings) -> Findings:
        searched = [search(question, part, self._store, self._encoders) for part in scope.by_language]
        findings = weigh_together([read(own, self._encoders) for own in searched])
        passed = gate(findings.candidates, settings)
        findings = replace(findings, cutoff=cut(passed, settings))
        return with_probability(widen(findings, self._store.passages, self._encoders))

    # Generate, check, score

    def answer_from(self, question: str, findings: Findings, request: Request) -> Answer:
        if findings.evidence:
            answer = self._written_or_quoted(question, findings, request)
        else:  # Ollama hears nothing of it
            answer = shut_out(question, findings, self._store.contents)
        answer = with_how_searched(answer, findings, request.scope)
        names = [document.name for document in request.scope.documents.values()]
        return replace(answer, own_notes=tuple(self._feedback.corrections(answer.read_as or question, names)))

    def _written_or_quoted(self, question: str, findings: Findings, request: Request) -> Answer:
        contents, shift = self._store.contents, self._feedback.scale_shift()
        quoted = Answer(question, "quotes", quote(findings.evidence), numbered(findings.evidence, contents))
        quoted = score(quoted, findings, shift)
        if findings.is_redacted:  # a model would fill the gap from nearby
            return replace(quoted, notes=(BLACKED_OUT,))
        if not request.settings.use_model:
            return quoted
        brief = shortened(findings, request.settings.min_sources)
        evidence = numbered(brief.evidence, contents)
        draft = Answer(question, "model", evidence=evidence, best_quote=quoted.sentences[0], complete=False)
        try:
            written = generate(draft, brief, request, self._ollama, self._encoders)
            checked = check(written, brief, quoted.short)
        except UnusableError as unusable:
            return unusable.noted_in(quoted)
        return checked if checked.refused else score(checked, brief, shift)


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
