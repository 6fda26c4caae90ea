"""From findings to an answer: a refusal, the model's checked sentences, or quotes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pincite.answers import prompt
from pincite.answers.check.checker import Checker
from pincite.answers.check.statements import Source
from pincite.answers.evidence import numbered
from pincite.answers.grounds import Asking, Found
from pincite.answers.model import Answer, Evidence, Sentence
from pincite.answers.stream import CheckedStream
from pincite.coefficients import fitted
from pincite.encoders.encoders import Encoders
from pincite.errors import ModelError, StoppedError
from pincite.llm.models import ChatModel
from pincite.llm.service import Ollama
from pincite.store.contents import Contents
from pincite.text.terms import terms

NEAREST = 3
LONG_LIST = 4000  # characters; a model would take a minute to copy it out, and might drop an item
WHOLE_LIST = "The list is long, so it is given whole and word for word."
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
        if isinstance(grounds, Found) and grounds.findings.is_redacted:  # a model would fill the gap from nearby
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
        except StoppedError:
            return self._quoted(asking, draft, STOPPED)
        except ModelError as error:
            return self._quoted(asking, draft, str(error))
        draft = replace(draft, notes=status.notices)
        if status.model is None:
            return self._quoted(asking, draft, status.next_step)
        written = self._written(briefed, replace(brief, notes=draft.notes), status.model)
        if isinstance(written, Answer):
            return written
        return self._quoted(asking, replace(draft, rejected=written.rejected, model=written.model), written.note)

    def _written(self, asking: Asking, draft: Answer, model: ChatModel) -> Answer | _Unusable:
        shown = _fitted_to(model, asking, draft)
        if not shown.evidence:
            return _Unusable(f"No passage fits in the context of {model.name}.")
        if shown.evidence != draft.evidence:
            asking.on_draft(shown)
        stream, fault = self._stream(asking, shown, model)
        sentences = tuple(stream.sentences)
        if stream.declined and isinstance(asking.grounds, Found):
            return replace(_refusal(asking.question, DECLINED, shown.evidence[:NEAREST]), model=model.name)
        if not _tells_something(sentences, shown.evidence):
            rejected = tuple(sentence for sentence in sentences if sentence.held_back)
            silent = "Nothing the model wrote passed the check." if rejected else "The model gave no answer."
            return _Unusable(fault or silent, model.name, rejected)
        answer = replace(shown, sentences=sentences, notes=(*shown.notes, *filter(None, [fault])), complete=not fault)
        return asking.grounds.scored(answer, ["The answer is incomplete."] if fault or shown.nearest else [])

    def _stream(self, asking: Asking, shown: Answer, model: ChatModel) -> tuple[CheckedStream, str | None]:
        """The model's checked sentences, and what cut them short, if anything did."""
        sources = [
            Source(entry.text, " ".join([prompt.label(entry), *asking.grounds.names_of(found)]))
            for entry, found in zip(shown.evidence, asking.grounds.evidence, strict=False)
        ]
        checker = Checker(sources, asking.for_model, self._encoders.word_rank, fitted().invented)
        stream = CheckedStream(checker, len(sources))

        def on_text(text: str) -> None:
            if stream.feed(text) and not stream.declined:
                asking.on_draft(replace(shown, sentences=tuple(stream.sentences)))

        try:
            messages = prompt.messages(asking.for_model, shown.evidence)
            fault = CUT_SHORT.get(self._ollama.client.chat(model, messages, on_text, asking.stop))
        except StoppedError:
            fault = STOPPED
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
        rejected = ["What the model wrote failed the check."] if draft.rejected else []
        return asking.grounds.scored(answer, rejected)


def _fitted_to(model: ChatModel, asking: Asking, draft: Answer) -> Answer:
    """The evidence list shrinks with the prompt. Where that cuts a list, the answer says where it goes on."""
    count = prompt.fitting(asking.for_model, draft.evidence, model)
    shown = replace(draft, evidence=draft.evidence[:count], model=model.name)
    listed = sum(candidate.in_list for candidate in asking.grounds.evidence)
    if count >= listed:
        return shown
    rest = draft.evidence[count]
    note = (
        f"The list is too long for the model: {count} of its {listed} passages were used. It goes on at {rest.source}."
    )
    return replace(shown, nearest=(rest,), notes=(*shown.notes, note))


def _tells_something(sentences: Sequence[Sentence], evidence: Sequence[Evidence]) -> bool:
    """A small model may only repeat the name and heading of a source."""
    labels = set(terms(" ".join(map(prompt.label, evidence))))
    return any(s.cites and not s.held_back and not set() < set(terms(s.text)) <= labels for s in sentences)


def _refusal(question: str, text: str, nearest: tuple[Evidence, ...]) -> Answer:
    return Answer(question, "refusal", (Sentence(text),), nearest=nearest)
