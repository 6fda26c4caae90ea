"""From findings to an answer: a refusal, the model's checked sentences, or quotes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pincite.answers import prompt
from pincite.answers.check.checker import Checker
from pincite.answers.check.sources import Source, without_marker
from pincite.answers.check.statements import Statement
from pincite.answers.evidence import numbered
from pincite.answers.grounds import Asking
from pincite.answers.model import Answer, Evidence, Sentence
from pincite.answers.stream import CheckedStream
from pincite.encoders.catalog import ENTAILMENT
from pincite.encoders.encoders import Encoders
from pincite.errors import ModelError, StoppedError
from pincite.llm.models import ChatModel
from pincite.llm.service import Ollama
from pincite.search.candidates import Candidate
from pincite.store.contents import Contents
from pincite.text.terms import terms

NEAREST = 3
LONG_LIST = 4000  # characters; a model would take a minute to copy it out, and might drop an item
WHOLE_LIST = "The list is long, so it is given whole and word for word."
MOST_OF_ITEM = 0.8  # of its terms
ITEMS_DROPPED = "The model left out part of the list, so it is given whole and word for word."
BEST_LOST = "Part of what the model wrote failed the check, and the rest leaves out the best passage."
SHORT_LOST = "The model left out the words that answer the question, so the answer is quoted."
RECITED = "The model went through the sources in place of answering."
UNCHECKED = (
    f"The {ENTAILMENT.title} is not installed, so the answer is quoted. Click Download in the window, or run "
    "“pincite-cli models --download”."
)
REFUSAL = (
    "Your documents hold nothing relevant to this question. Check its wording and which documents are "
    "selected, or add files that cover it: drop them on the window, or put them in the inbox folder."
)
DECLINED = (
    "The passages that were found do not answer this question, in the model's reading. Check its wording, "
    "or add files that cover it."
)
BLACKED_OUT = "What you ask about may be redacted in the document."
STOPPED = "Stopped before the model had finished."
CUT_SHORT = {
    "length": "The model reached its length limit, so this answer is incomplete.",
    None: "The model's reply broke off, so this answer is incomplete.",
}


class _RecitingError(Exception):
    """Ends a reply that would go on for minutes."""


class _Unusable(NamedTuple):
    """Why quotes must stand in for the model's answer."""

    note: str
    model: str | None = None
    rejected: tuple[Sentence, ...] = ()


class Answerer:
    def __init__(self, contents: Contents, encoders: Encoders, ollama: Ollama) -> None:
        self._contents, self._encoders, self._ollama = contents, encoders, ollama

    def answer(self, asking: Asking) -> Answer:
        grounds = asking.grounds
        if not grounds.evidence:
            return _refusal(asking.question, REFUSAL, numbered(grounds.nearest[:NEAREST], self._contents))
        draft = Answer(asking.question, "model", evidence=numbered(grounds.evidence, self._contents), complete=False)
        if grounds.findings.is_redacted:  # a model would fill the gap from nearby
            return self._quoted(asking, draft, BLACKED_OUT)
        if not asking.settings.use_model:
            return self._quoted(asking, draft)
        if sum(len(entry.passage.text) for entry in grounds.evidence if entry.in_list) > LONG_LIST:
            return self._quoted(asking, draft, WHOLE_LIST)
        briefed = replace(asking, grounds=grounds.for_model())
        brief = replace(draft, evidence=numbered(briefed.grounds.evidence, self._contents))
        asking.on_draft(brief)
        try:
            status = self._ollama.status(asking.settings.model, asking.stop)
            can_check = status.model and self._encoders.prepare(ENTAILMENT, asking.stop)
        except StoppedError:
            return self._quoted(asking, draft, STOPPED)
        except ModelError as error:
            return self._quoted(asking, draft, str(error))
        draft = replace(draft, notes=status.notices)
        if status.model is None:
            return self._quoted(asking, draft, status.next_step)
        if not can_check:
            return self._quoted(asking, draft, UNCHECKED)
        written = self._written(briefed, replace(brief, notes=draft.notes), status.model)
        if isinstance(written, Answer) and _leaves_out(written, self._quoted(asking, draft).short):
            written = _Unusable(SHORT_LOST, written.model, tuple(one for one in written.sentences if one.held_back))
        if isinstance(written, Answer):
            return written
        return self._quoted(asking, replace(draft, rejected=written.rejected, model=written.model), written.note)

    def _written(self, asking: Asking, draft: Answer, model: ChatModel) -> Answer | _Unusable:
        count = prompt.fitting(asking.for_model, draft.evidence, model)
        shown = replace(draft, evidence=draft.evidence[:count], model=model.name)
        listed = [candidate for candidate in asking.grounds.evidence if candidate.in_list]
        if count < len(listed):
            return _Unusable(WHOLE_LIST)
        if not count:
            return _Unusable(f"No passage fits in the context of {model.name}.")
        if shown.evidence != draft.evidence:
            asking.on_draft(shown)
        stream, fault = self._stream(asking, shown, model)
        sentences = tuple(stream.sentences)
        if stream.declined:
            return replace(_refusal(asking.question, DECLINED, shown.evidence[:NEAREST]), model=model.name)
        rejected = tuple(sentence for sentence in sentences if sentence.held_back)
        if not any(sentence.cites and not sentence.held_back for sentence in sentences):
            silent = "Nothing the model wrote passed the check." if rejected else "The model gave no answer."
            return _Unusable(fault or silent, model.name, rejected)
        if rejected and not any(1 in sentence.cites for sentence in sentences if not sentence.held_back):
            return _Unusable(fault or BEST_LOST, model.name, rejected)
        if _drops_items(sentences, listed):
            return _Unusable(STOPPED if fault == STOPPED else ITEMS_DROPPED, model.name, rejected)
        answer = replace(shown, sentences=sentences, notes=(*shown.notes, *filter(None, [fault])), complete=not fault)
        return asking.grounds.scored(answer, ["The answer is incomplete."] if fault else [])

    def _stream(self, asking: Asking, shown: Answer, model: ChatModel) -> tuple[CheckedStream, str | None]:
        """The model's checked sentences, and what cut them short, if anything did."""
        sources = [
            Source(entry.text, entry.heading, " ".join([entry.document, *asking.grounds.names_of(found)]))
            for entry, found in zip(shown.evidence, asking.grounds.evidence, strict=False)
        ]
        stream = CheckedStream(Checker(sources, asking.for_model, self._encoders), shown.evidence, asking.for_model)

        def on_retract() -> None:
            stream.retract()
            asking.on_draft(shown)

        def on_text(text: str) -> None:
            has_changed = stream.feed(text)
            if stream.recites:
                raise _RecitingError
            if has_changed and not stream.declined:
                asking.on_draft(replace(shown, sentences=tuple(stream.sentences)))

        try:
            messages = prompt.messages(asking.for_model, shown.evidence)
            fault = CUT_SHORT.get(self._ollama.client.chat(model, messages, on_text, asking.stop, on_retract))
        except StoppedError:
            fault = STOPPED
        except _RecitingError:
            stream.retract()
            fault = RECITED
        except ModelError as error:
            fault = f"{error} The model's answer is incomplete."
        if fault is None:
            stream.finish()
        return stream, fault

    def _quoted(self, asking: Asking, draft: Answer, note: str | None = None) -> Answer:
        answer = replace(
            draft,
            kind="quotes",
            sentences=asking.grounds.quotes(),
            notes=(*draft.notes, *filter(None, [note])),
            complete=note != STOPPED,
        )
        return asking.grounds.scored(answer, [])


def _drops_items(sentences: Sequence[Sentence], listed: Sequence[Candidate]) -> bool:
    """Whether an item or an exception of a whole list is missing from the answer."""
    said = {term for sentence in sentences if not sentence.held_back for term in terms(sentence.text)}
    lines = (line for one in listed for line in one.passage.text.split("\n") if line not in one.passage.heading)
    items = (set(terms(without_marker(line))) for line in lines if not line.endswith(":"))
    return any(len(item & said) < MOST_OF_ITEM * len(item) for item in items)


def _leaves_out(written: Answer, short: str | None) -> bool:
    """Whether a finished answer lacks the span that quotes would mark, in any form of its words and numbers."""
    if not short or written.kind != "model" or not written.complete:
        return False
    passed = [sentence for sentence in written.sentences if not sentence.held_back]
    wanted, said = Statement(short), Statement(" ".join(sentence.text for sentence in passed))
    # With the same kind of figure from another passage, the model may have chosen better than the reader.
    has_figure = {one.unit for one in wanted.quantities} & {one.unit for one in said.quantities}
    if has_figure and not any(short in written.evidence[n - 1].text for sentence in passed for n in sentence.cites):
        return False
    return len(wanted.terms & said.terms) < MOST_OF_ITEM * len(wanted.terms)


def _refusal(question: str, text: str, nearest: tuple[Evidence, ...]) -> Answer:
    return Answer(question, "refusal", (Sentence(text),), nearest=nearest)
