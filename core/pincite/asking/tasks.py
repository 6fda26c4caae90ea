"""Work that gives several answers. Each run is stored as a conversation of its own kind."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from pincite.answers.caveats import with_caveats
from pincite.answers.request import Request
from pincite.asking.other_versions import with_newer_noted
from pincite.asking.path import QuestionPath
from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.grids.grids import Grids
from pincite.grids.model import Cell, Question
from pincite.search.cut import cut, gate
from pincite.search.query import checked_question
from pincite.search.scope import Scope
from pincite.search.searching import likely_documents
from pincite.sections.reader import SectionReader
from pincite.sections.templates import Template, Templates, Wanted
from pincite.store.answer import NOT_FOUND, Answer, Sentence
from pincite.store.document import Document
from pincite.store.history import ConversationKind
from pincite.store.store import Store
from pincite.text.terms import terms
from pincite.versions.versions import Versions

SUMMARY_PASSAGES = 3  # for a document's card

OnAnswer = Callable[[Answer], None]


class Tasks:
    def __init__(
        self,
        path: QuestionPath,
        store: Store,
        encoders: Encoders,
        versions: Versions,
        templates: Templates,
        grids: Grids,
    ) -> None:
        self._path, self._store, self._encoders = path, store, encoders
        self._versions, self._templates, self._grids = versions, templates, grids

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

    def question(self, text: str, as_section: bool | None) -> Question:
        """With None, it is a key section if one has that title."""
        text = checked_question(text)
        if as_section or (as_section is None and self._templates.with_section(text)):
            return Question(self._section(text)[1].title, is_section=True)
        return Question(text)

    def compare(self, questions: Sequence[Question], request: Request, on_answer: OnAnswer) -> list[Answer]:
        grid = self._grids.create(questions, [document.id for document in request.scope.documents.values()])
        return self.fill(grid, request, on_answer)

    def fill(self, grid: int, request: Request, on_answer: OnAnswer, again: Collection[Cell] = ()) -> list[Answer]:
        """Each cell is stored as it is answered, so a run that is stopped or killed can be taken up."""
        asked_again = {(cell.row.id, cell.column.id) for cell in again}
        filled = []
        with self._path.foreground(request):
            for cell in self._grids.get(grid).cells():
                if request.stop.is_set():
                    break
                is_wanted = cell.is_due or (cell.can_be_refilled and (cell.row.id, cell.column.id) in asked_again)
                if is_wanted and (answer := self._fill_cell(grid, cell, request)):
                    filled.append(answer)
                    on_answer(answer)
        return filled

    def _fill_cell(self, grid: int, cell: Cell, request: Request) -> Answer | None:
        row = self._grids.current_row(cell)
        if row is None or row.document is None:
            return None
        answer = self._answer_of(row.document, cell.column.question, request)
        is_cut_short = request.stop.is_set() and not answer.complete
        return None if is_cut_short else self._grids.put(grid, cell, row.document, answer)

    def _answer_of(self, document: Document, question: Question, request: Request) -> Answer:
        if question.is_section:
            template, wanted = self._section(question.text)
            return next(self._sections(document, template, [wanted], request))
        answer = replace(self._path.answer(question.text, _about(document, request)), document=document.name)
        return replace(answer, sentences=(Sentence(NOT_FOUND),)) if answer.refused else answer

    def _section(self, title: str) -> tuple[Template, Wanted]:
        found = self._templates.with_section(title)
        if not found:
            raise UsageError(f"No template has a section “{title}”.")
        return found

    def find_documents(self, topic: str, request: Request, on_answer: OnAnswer) -> list[Answer]:
        """Each likely document is searched on its own, so that a long one cannot crowd out the others."""

        def answers() -> Iterator[Answer]:
            settings, found = request.settings, []
            for document in likely_documents(
                topic, request.scope, settings.max_sources + 2, self._store, self._encoders
            ):
                findings = self._path.find(topic, Scope([document]), settings)
                if findings.evidence:
                    found.append((replace(findings.candidates[0], kept=False, reason=""), findings))
                if request.stop.is_set():
                    return
            found.sort(key=lambda pair: -pair[0].relevance)
            cut(gate([best for best, _ in found], settings), settings)
            for best, findings in found:
                if best.kept:
                    short = replace(findings, evidence=findings.evidence[:SUMMARY_PASSAGES])
                    question = f"What does this document say about {topic}?"
                    own = _about(best.document, request)
                    answer = self._with_caveats(self._path.answer_from(question, short, own), own)
                    yield replace(answer, question=best.document.title or best.document.name)

        return self._run("documents", f"Documents on {topic}", answers(), request, on_answer)

    def _sections(
        self, document: Document, template: Template, wanted: Iterable[Wanted], request: Request
    ) -> Iterator[Answer]:
        own = _about(document, request)
        search = partial(self._path.find, scope=own.scope, settings=own.settings)
        reader = SectionReader(document, template, self._store, self._encoders, search)
        for one in wanted:
            yield self._with_caveats(replace(reader.read(one), document=document.name), own)

    def _with_caveats(self, answer: Answer, about_one: Request) -> Answer:
        (document,) = about_one.scope.documents.values()
        answer = with_newer_noted(answer, document, self._versions, self._store.contents)
        return with_caveats(answer, about_one.scope)

    def _run(
        self, kind: ConversationKind, title: str, answers: Iterable[Answer], request: Request, on_answer: OnAnswer
    ) -> list[Answer]:
        history, stored, conversation = self._store.history, list[Answer](), None
        with self._path.foreground(request):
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
