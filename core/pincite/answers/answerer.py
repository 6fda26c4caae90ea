"""From findings to an answer: a refusal, the model's checked sentences, or quotes."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pincite.answers import prompt, scores
from pincite.answers.bands import two_decimals
from pincite.answers.check.checker import Checker
from pincite.answers.check.statements import Source
from pincite.answers.model import Answer, Evidence, Sentence
from pincite.answers.quotes import quote
from pincite.answers.stream import CheckedStream
from pincite.coefficients import fitted
from pincite.encoders.encoders import Encoders
from pincite.errors import ModelError, StoppedError
from pincite.llm.models import ChatModel
from pincite.llm.service import Ollama
from pincite.search.candidates import Candidate
from pincite.search.searcher import Findings
from pincite.settings import Settings
from pincite.store.contents import Contents

NEAREST = 3
REFUSAL = (
    "Your documents hold nothing relevant to this question. Check its wording and which documents are "
    "selected, or add files that cover it: drop them on the window, or use Add."
)
DECLINED = (
    "The passages that were found do not answer this question, in the model's reading. Check its wording, "
    "or add files that cover it."
)
STOPPED = "Stopped before the model had finished."
CUT_SHORT = {
    "length": "The model reached its length limit, so this answer is incomplete.",
    None: "The model's reply broke off, so this answer is incomplete.",
}

OnDraft = Callable[[Answer], None]


@dataclass(frozen=True)
class Asking:
    """One question on its way to an answer."""

    question: str
    findings: Findings
    settings: Settings
    shift: float  # of confidence's logit, from the user's ratings
    on_draft: OnDraft
    stop: threading.Event


class Answerer:
    def __init__(self, contents: Contents, encoders: Encoders, ollama: Ollama) -> None:
        self._contents, self._encoders, self._ollama = contents, encoders, ollama

    def answer(self, asking: Asking) -> Answer:
        findings = asking.findings
        if not findings.evidence:
            return _refusal(asking.question, REFUSAL, self._numbered(findings.candidates[:NEAREST]))
        draft = Answer(asking.question, "model", evidence=self._numbered(findings.evidence), complete=False)
        if not asking.settings.use_model:
            return self._quoted(asking, draft)
        asking.on_draft(draft)
        try:
            status = self._ollama.status(asking.settings.model, asking.stop)
        except StoppedError:
            return self._quoted(asking, draft, STOPPED)
        except ModelError as error:
            return self._quoted(asking, draft, str(error))
        draft = replace(draft, notes=status.notices)
        if status.model is None:
            return self._quoted(asking, draft, status.next_step)
        return self._written(asking, draft, status.model)

    def _written(self, asking: Asking, draft: Answer, model: ChatModel) -> Answer:
        findings = asking.findings
        question = findings.query.text if findings.query.reworded else asking.question
        count = prompt.fitting(question, draft.evidence, model)
        if not count:
            return self._quoted(asking, draft, f"No passage fits in the context of {model.name}.")
        shown = replace(draft, evidence=draft.evidence[:count], model=model.name)
        if rest := [e for e, c in zip(draft.evidence[count:], findings.evidence[count:], strict=True) if c.in_list]:
            note = f"The list is longer than the model can read: {count} of its {count + len(rest)} passages were used."
            shown = replace(shown, nearest=(rest[0],), notes=(*shown.notes, f"{note} It goes on at {rest[0].source}."))
        if count < len(draft.evidence):
            asking.on_draft(shown)

        sources = [
            Source(
                entry.text,
                " ".join([prompt.label(entry), *(t.word for t in findings.query.names_of(c.content))]),
            )
            for entry, c in zip(shown.evidence, findings.evidence, strict=False)
        ]
        stream = CheckedStream(Checker(sources, question, self._encoders.word_rank, fitted().invented), count)

        def on_text(text: str) -> None:
            if stream.feed(text) and not stream.declined:
                asking.on_draft(replace(shown, sentences=tuple(stream.sentences)))

        try:
            ending = self._ollama.client.chat(model, prompt.messages(question, shown.evidence), on_text, asking.stop)
            fault = CUT_SHORT.get(ending)
        except StoppedError:
            fault = STOPPED
        except ModelError as error:
            fault = f"{error} The model's answer is incomplete."
        if fault is None:
            stream.finish()

        sentences = tuple(stream.sentences)
        if stream.declined:
            return replace(_refusal(asking.question, DECLINED, shown.evidence[:NEAREST]), model=model.name)
        if not (supported := scores.support(sentences)):
            rejected = tuple(sentence for sentence in sentences if sentence.held_back)
            silent = "Nothing the model wrote passed the check." if rejected else "The model gave no answer."
            return self._quoted(asking, replace(draft, rejected=rejected), fault or silent)
        return replace(
            shown,
            sentences=sentences,
            scores=scores.score(findings, count, supported, not fault and not rest, asking.shift),
            reasons=scores.explain(findings, sentences, asking.shift),
            notes=(*shown.notes, *filter(None, [fault])),
            complete=not fault,
        )

    def _quoted(self, asking: Asking, draft: Answer, note: str | None = None) -> Answer:
        findings = asking.findings
        return replace(
            draft,
            kind="quotes",
            sentences=quote(findings.query, findings.evidence, self._encoders),
            scores=scores.score(findings, len(findings.evidence), None, not draft.rejected, asking.shift),
            reasons=scores.explain(findings, draft.rejected or None, asking.shift),
            notes=(*draft.notes, *filter(None, [note])),
            complete=note != STOPPED,
        )

    def _numbered(self, candidates: Sequence[Candidate]) -> tuple[Evidence, ...]:
        profiles = {
            content: self._contents.profile(content) for content in {c.document.content or "" for c in candidates}
        }
        evidence = []
        for n, candidate in enumerate(candidates, 1):
            passage, document = candidate.passage, candidate.document
            profile = profiles[document.content or ""]
            label = profile.labels[passage.page - 1] if profile else ""
            evidence.append(
                Evidence(
                    n,
                    document.name,
                    document.collection,
                    passage.page,
                    passage.last_page,
                    "" if label == str(passage.page) else label,
                    passage.heading,
                    passage.text,
                    round(candidate.relevance, 4),
                    None if candidate.similarity is None else two_decimals(candidate.similarity),
                    document.content or "",
                    passage.marks,
                )
            )
        return tuple(evidence)


def _refusal(question: str, text: str, nearest: tuple[Evidence, ...]) -> Answer:
    return Answer(question, "refusal", (Sentence(text),), nearest=nearest)
