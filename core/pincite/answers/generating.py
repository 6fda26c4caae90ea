"""Generate: a model writes from the evidence. Each sentence is checked as it arrives, before anyone sees it."""

from dataclasses import replace
from typing import NamedTuple

from pincite.answers import prompt
from pincite.answers.check.checker import Checker
from pincite.answers.check.sources import Source
from pincite.answers.refusals import declined
from pincite.answers.request import Request
from pincite.answers.stream import CheckedStream
from pincite.answers.unusable import UnusableError
from pincite.encoders.catalog import ENTAILMENT
from pincite.encoders.encoders import Encoders
from pincite.errors import ModelError, StoppedError
from pincite.llm.models import ChatModel
from pincite.llm.service import Ollama
from pincite.search.findings import Findings
from pincite.store.answer import Answer

LONG_LIST = 4000  # characters; a model would take a minute to copy it out, and might drop an item
WHOLE_LIST = "The list is long, so it is given whole and word for word."
RECITED = "The model went through the sources in place of answering."
UNCHECKED = (
    f"The {ENTAILMENT.title} is not installed, so the answer is quoted. Click Download in the window, or run "
    "“pincite-cli models --download”."
)
BLACKED_OUT = "What you ask about may be redacted in the document."
STOPPED = "Stopped before the model had finished."
CUT_SHORT = {
    "length": "The model reached its length limit, so this answer is incomplete.",
    None: "The model's reply broke off, so this answer is incomplete.",
}


class _RecitingError(Exception):
    """Ends a reply that would go on for minutes."""


class Written(NamedTuple):
    answer: Answer
    fault: str = ""  # what cut it short
    was_stopped: bool = False


def generate(draft: Answer, findings: Findings, request: Request, ollama: Ollama, encoders: Encoders) -> Written:
    """`draft` holds the evidence of `findings`. Raises `UnusableError` where no model can write."""
    listed = [entry for entry in findings.evidence if entry.in_list]
    if sum(len(entry.passage.text) for entry in listed) > LONG_LIST:
        raise UnusableError(WHOLE_LIST)
    request.on_draft(draft)
    model, draft = _model_for(draft, request, ollama, encoders)
    question = findings.query.text if findings.query.reworded else draft.question
    count = prompt.fitting(question, draft.evidence, model)
    if count < len(listed):
        raise UnusableError(WHOLE_LIST, draft)
    if not count:
        raise UnusableError(f"No passage fits in the context of {model.name}.", draft)
    shown = replace(draft, evidence=draft.evidence[:count], model=model.name)
    if shown.evidence != draft.evidence:
        request.on_draft(shown)
    stream = CheckedStream(Checker(_sources(shown, findings), question, encoders), shown.evidence, question)
    written = _streamed(shown, prompt.messages(question, shown.evidence), stream, model, request, ollama)
    return Written(declined(shown)) if stream.declined else written


def _model_for(draft: Answer, request: Request, ollama: Ollama, encoders: Encoders) -> tuple[ChatModel, Answer]:
    """With the draft that bears Ollama's notices."""
    try:
        status = ollama.status(request.settings.model, request.stop)
        can_check = status.model and encoders.prepare(ENTAILMENT, request.stop)
    except StoppedError:
        raise UnusableError(STOPPED, was_stopped=True) from None
    except ModelError as error:
        raise UnusableError(str(error)) from error
    draft = replace(draft, notes=status.notices)
    if status.model is None:
        raise UnusableError(status.next_step or "", draft)
    if not can_check:
        raise UnusableError(UNCHECKED, draft)
    return status.model, draft


def _sources(shown: Answer, findings: Findings) -> list[Source]:
    sources = []
    for entry, found in zip(shown.evidence, findings.evidence, strict=False):
        names = [term.word for term in findings.query.names_of(found.content)]
        sources.append(Source(entry.text, entry.heading, " ".join([entry.document, *names])))
    return sources


def _streamed(
    shown: Answer,
    messages: list[dict[str, str]],
    stream: CheckedStream,
    model: ChatModel,
    request: Request,
    ollama: Ollama,
) -> Written:
    def on_retract() -> None:
        stream.retract()
        request.on_draft(shown)

    def on_text(text: str) -> None:
        has_changed = stream.feed(text)
        if stream.recites:
            raise _RecitingError
        if has_changed and not stream.declined:
            request.on_draft(replace(shown, sentences=tuple(stream.sentences)))

    was_stopped = False
    try:
        ending = ollama.client.chat(model, messages, on_text, request.stop, on_retract)
        fault = CUT_SHORT.get(ending, "")
    except StoppedError:
        fault, was_stopped = STOPPED, True
    except _RecitingError:
        stream.retract()
        fault = RECITED
    except ModelError as error:
        fault = f"{error} The model's answer is incomplete."
    if not fault:
        stream.finish()
    return Written(replace(shown, sentences=tuple(stream.sentences), complete=not fault), fault, was_stopped)
