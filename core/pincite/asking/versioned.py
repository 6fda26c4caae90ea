"""Put a question to the versions that it is about, and say what the others say."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pincite.answers.request import Request
from pincite.asking.amended import Amended
from pincite.asking.changes import changes_answer
from pincite.asking.conflicts import tell_conflicts
from pincite.asking.other_versions import OtherVersions
from pincite.progress import ignore
from pincite.question.context import Context
from pincite.question.parts import read_parts
from pincite.search.findings import Find
from pincite.search.scope import Scope
from pincite.store.answer import Answer
from pincite.store.document import Document
from pincite.text.sentences import Span
from pincite.text.terms import has_capitals_of_name, terms
from pincite.versions.choosing import Choice, choose, named_among, without
from pincite.versions.families import Family, Kin, Version
from pincite.versions.statements import leading, statements_of
from pincite.versions.telling import Telling
from pincite.versions.versions import Versions

UNSURE = 0.65  # below this confidence, the wording of the earlier versions is tried too
BETTER = 0.1  # by which it must then win

Ask = Callable[[str, Request], Answer]


class _Named(NamedTuple):
    versions: Sequence[Version]
    naming: Sequence[Span]


class Versioned:
    """One question, or one part of it."""

    def __init__(self, versions: Versions, find: Find, context: Context, request: Request, ask: Ask) -> None:
        self._versions, self._find, self._context, self._request = versions, find, context, request
        self._ask, self._others = ask, OtherVersions(versions.comparing)
        self._kin: Kin = versions.known.kin(context.documents)
        self._choices: list[tuple[Family, Choice]] = []
        self._named: list[_Named] = []
        self._left_out: set[int] = set()

    def answer(self, question: str) -> Answer:
        if changes := changes_answer(question, self._kin, self._context, self._versions):
            return changes
        if read_parts(question):  # each part comes here on its own
            return self._ask(question, self._request)
        self._choose_among_alike(question)
        self._choose_versions(question)
        chosen = [d for d in self._context.documents if d.content_id not in self._left_out]
        answer = self._from_named(question, chosen) or self._ask(question, self._request_for(chosen))
        if answer.kind == "listing":
            return self._ask(question, self._request)
        if carried_over := self._from_earlier(question, answer):
            return carried_over
        telling = Telling(answer, self._context.store.contents)
        for family, choice in self._choices:
            self._tell(telling, family, choice)
        tell_conflicts(telling, self._kin, self._context)
        self._tell_alike(telling, chosen)
        return telling.answer

    def _choose_among_alike(self, question: str) -> None:
        selected, context = self._request.scope.documents, self._context

        def is_name(word: str) -> bool:
            is_capitalised = has_capitals_of_name(word, opens_sentence=question.startswith(word))
            return is_capitalised or not context.encoders.is_common_word(word.lower())

        def holders(term: str) -> set[int]:
            return set(context.store.keywords["english"].spread(term, list(selected)))

        for group in self._kin.alike:
            alike = [version for version in group if version.content_id in selected]
            named, naming = named_among(question, alike, is_name, holders)
            wanted = {one.content_id: one for version in named for one in self._kin.with_versions(version)}
            others = {one.content_id for version in alike for one in self._kin.with_versions(version)} - wanted.keys()
            if named and others:
                self._left_out |= others
                self._named.append(_Named(list(wanted.values()), naming))

    def _choose_versions(self, question: str) -> None:
        searched = self._request.scope.documents.keys() - self._left_out
        for family in self._kin.families:
            if selected := [version for version in family.versions if version.content_id in searched]:
                self._choices.append((family, choice := choose(question, family, selected)))
                self._left_out |= {version.content_id for version in selected if version not in choice.asked}
                self._named += [_Named(choice.asked, choice.naming)] * bool(choice.naming)

    def _from_named(self, question: str, chosen: Sequence[Document]) -> Answer | None:
        """Without the words that only named the document, if that is the one that fits best."""
        if not self._named:
            return None
        found = self._find(question, self._request_for(chosen).scope, self._request.settings).candidates
        named = [one for one in self._named if found and found[0].content in {v.content_id for v in one.versions}]
        if not named or any(set(terms(question)) <= set(terms(text)) for text in statements_of(found[0].passage.text)):
            return None
        plain, earlier = without(question, [span for one in named for span in one.naming]), self._context.earlier
        if not terms(plain) and earlier and earlier.searched:  # "And in 2022?"
            plain = earlier.searched.rpartition(", in ")[0] or earlier.searched
        contents = {version.content_id for one in named for version in one.versions}
        documents = [document for document in chosen if document.content_id in contents]
        answer = self._ask(plain, self._request_for(documents)) if terms(plain) else None
        if not answer or answer.refused:
            return None
        names = ", ".join(dict.fromkeys(entry.document for entry in answer.cited))
        return replace(answer, question=question, read_as=f"{(answer.read_as or plain).rstrip('?')}, in {names}")

    def _from_earlier(self, question: str, answer: Answer) -> Answer | None:
        """ "Can I keep a cat?" finds the clause that allowed one, and so the clause that now forbids any pet."""
        choices = {old.content_id: (old, c) for _, c in self._choices if not c.is_named for old in c.earlier}
        is_unsure = answer.refused or (answer.scores.probability is not None and (answer.confidence or 0) < UNSURE)
        if not choices or not is_unsure or self._request.stop.is_set():
            return None
        request = self._request_for([old.document for old, _ in choices.values()])
        found = self._ask(
            question, replace(request, on_draft=ignore, settings=replace(request.settings, use_model=False))
        )
        if found.refused or not leading(found) or (found.confidence or 0) < (answer.confidence or 0) + BETTER:
            return None
        content = leading(found)[0].evidence.content
        old, choice = next(pair for pair in choices.values() if pair[0].document.content == content)
        used = [stated for stated in leading(found) if stated.evidence.content == content]
        if not answer.refused and not self._others.differs(used, old, choice.asked[0]):
            return None
        telling = Telling(found, self._context.store.contents)
        self._others.carry_over(telling, used, old, choice.asked[0])
        return telling.answer

    def _tell(self, telling: Telling, family: Family, choice: Choice) -> None:
        cited = {entry.content for entry in telling.answer.cited}
        if cited.isdisjoint(version.document.content for version in choice.asked):
            return
        texts = {version.document.content: version for version in choice.asked if not version.is_amendment}
        amendments = [version for version in choice.asked if version.is_amendment]
        used = leading(telling.answer)
        text = next(
            (texts[s.evidence.content] for s in used if s.evidence.content in texts), next(iter(texts.values()), None)
        )
        if text is None:
            return
        used = [stated for stated in used if stated.evidence.content == text.document.content]
        if amendments:
            Amended(text, amendments, self._versions.comparing).tell(telling, family.is_ordered)
        if used:
            self._others.tell_earlier(telling, used, text, choice)
            self._others.tell_newer(telling, used, text, choice)
            self._others.tell_rivals(telling, used, text, choice)

    def _tell_alike(self, telling: Telling, chosen: Sequence[Document]) -> None:
        searched = {document.content for document in chosen}
        for group in self._kin.alike if telling.answer.confidence else ():
            texts = {v.document.content: v for v in group if v.document.content in searched and not v.is_amendment}
            used = leading(telling.answer) if len(texts) > 1 else []
            if used and (own := texts.get(used[0].evidence.content)):
                others = [version for version in texts.values() if version not in self._kin.with_versions(own)]
                used = [stated for stated in used if stated.evidence.content == own.document.content]
                self._others.tell_alike(telling, used, own, others)

    def _request_for(self, documents: Sequence[Document]) -> Request:
        """A model's sentences are not shown as they come if an amendment may yet overrule them."""
        request = self._request
        amended = set[str | None]()
        for _, choice in self._choices:
            if any(version.is_amendment for version in choice.asked):
                amended |= {version.document.content for version in choice.asked}

        def on_draft(draft: Answer) -> None:
            may_change = any(entry.content in amended for entry in draft.evidence)
            request.on_draft(replace(draft, sentences=()) if may_change else draft)

        if not self._choices and not self._left_out:
            return request
        return replace(request, scope=Scope(documents), on_draft=on_draft)
