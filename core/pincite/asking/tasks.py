"""Work that gives several answers. Each run is stored as a conversation of its own kind."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from pincite.answers.history import ConversationKind
from pincite.answers.model import NOT_FOUND, Answer, Sentence
from pincite.asking.asker import Asker
from pincite.asking.request import Request
from pincite.errors import UsageError
from pincite.search.cut import gate_and_cut
from pincite.search.scope import Scope
from pincite.sections.reader import SectionReader
from pincite.sections.templates import Template, Templates, Wanted
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.text.terms import terms

SUMMARY_PASSAGES = 3  # for a document's card

OnAnswer = Callable[[Answer], None]


class Tasks:
    def __init__(self, asker: Asker, store: Store, templates: Templates) -> None:
        self._asker, self._store, self._templates = asker, store, templates

    def suggest_template(self, document: Document) -> str:
        scope, often = [document.content_id or 0], 1 + document.passages // 150  # a long book mentions everything once
        return self._templates.suggest(
            lambda cue: len(self._store.keywords["english"].matching([terms(cue)], scope, often)) == often
        )

    def sections(self, template_name: str | None, request: Request, on_answer: OnAnswer) -> list[Answer]:
        (document,) = request.scope.documents.values()
        template = self._templates.get(template_name or self.suggest_template(document))
        answers = self._sections(document, template, template.sections, request)
        return self._run("sections", f"Key sections of {document.name}", answers, request, on_answer)

    def compare(self, question: str, request: Request, on_answer: OnAnswer) -> list[Answer]:
        def answers() -> Iterator[Answer]:
            for document in request.scope.documents.values():
                answer = replace(self._asker.answer(question, _about(document, request)), document=document.name)
                yield replace(answer, sentences=(Sentence(NOT_FOUND),)) if answer.refused else answer

        return self._run("comparison", f"Compare: {question}", answers(), request, on_answer)

    def compare_section(self, title: str, request: Request, on_answer: OnAnswer) -> list[Answer]:
        found = self._templates.with_section(title)
        if not found:
            raise UsageError(f"No template has a section “{title}”.")
        template, wanted = found
        documents = request.scope.documents.values()
        answers = (one for document in documents for one in self._sections(document, template, [wanted], request))
        return self._run("comparison", f"Compare: {wanted.title}", answers, request, on_answer)

    def find_documents(self, topic: str, request: Request, on_answer: OnAnswer) -> list[Answer]:
        """Each likely document is searched on its own, so that a long one cannot crowd out the others."""

        def answers() -> Iterator[Answer]:
            searcher, settings = self._asker.searcher, request.settings
            found = []
            for document in searcher.likely_documents(topic, request.scope, settings.max_sources + 2):
                findings = searcher.search(topic, Scope([document]), settings)
                if findings.evidence:
                    found.append((replace(findings.candidates[0], kept=False, reason=""), findings))
                if request.stop.is_set():
                    return
            found.sort(key=lambda pair: -pair[0].relevance)
            gate_and_cut([best for best, _ in found], settings)
            for best, findings in found:
                if best.kept:
                    short = replace(findings, evidence=findings.evidence[:SUMMARY_PASSAGES])
                    question = f"What does this document say about {topic}?"
                    own = _about(best.document, request)
                    answer = self._asker.with_caveats(self._asker.from_findings(question, short, own), own)
                    yield replace(answer, question=best.document.title or best.document.name)

        return self._run("documents", f"Documents on {topic}", answers(), request, on_answer)

    def _sections(
        self, document: Document, template: Template, wanted: Iterable[Wanted], request: Request
    ) -> Iterator[Answer]:
        own, searcher = _about(document, request), self._asker.searcher
        search = partial(searcher.search, scope=own.scope, settings=own.settings)
        reader = SectionReader(document, template, self._store, self._asker.encoders, search)
        for one in wanted:
            yield self._asker.with_caveats(replace(reader.read(one), document=document.name), own)

    def _run(
        self, kind: ConversationKind, title: str, answers: Iterable[Answer], request: Request, on_answer: OnAnswer
    ) -> list[Answer]:
        history, stored, conversation = self._asker.history, list[Answer](), None
        with self._asker.foreground(request):
            for answer in answers:
                conversation = conversation or history.start(title, kind)
                stored.append(history.save(answer, conversation))
                on_answer(stored[-1])
                if request.stop.is_set():
                    break
        return stored


def _about(document: Document, request: Request) -> Request:
    """The request for one document, whose drafts say which."""
    on_draft = lambda draft: request.on_draft(replace(draft, document=document.name))  # noqa: E731
    return replace(request, scope=Scope([document]), on_draft=on_draft)
