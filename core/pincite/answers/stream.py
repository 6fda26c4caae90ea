"""Turn a model's stream of text into checked sentences."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pincite.answers.check import framing
from pincite.answers.check.checker import Checker
from pincite.answers.markers import one_item_a_line, take_markers
from pincite.answers.prompt import is_echo
from pincite.store.answer import Evidence, Sentence
from pincite.text.sentences import LIST_MARKER, sentence_spans
from pincite.text.terms import words

_RECITAL = re.compile(r"\s*\[1\] .*[.\n]\s*\[2\] \w", re.DOTALL)
_DECORATION = re.compile(r"\*\*|^#+ |^Answer: *")


class CheckedStream:
    def __init__(self, checker: Checker, evidence: Sequence[Evidence], question: str) -> None:
        self._checker, self._evidence, self._question = checker, evidence, question
        self.retract()

    def retract(self) -> None:
        """Forget all text so far."""
        self.sentences: list[Sentence] = []
        self._received = ""
        self._checked = 0  # characters of it that `sentences` came from

    def feed(self, text: str) -> bool:
        """Returns whether `sentences` changed. The last sentence waits, since it may go on."""
        self._received += text
        return self._advance(ended=False)

    def finish(self) -> None:
        self._advance(ended=True)

    @property
    def declined(self) -> bool:
        """Whether the model opened by saying that the sources do not answer."""
        first = self.sentences[0] if self.sentences else Sentence("")
        return framing.declines(first.text) and (first.held_back or not first.cites)

    @property
    def recites(self) -> bool:
        """Whether the model goes through the sources as the prompt lists them, in place of answering."""
        return bool(_RECITAL.match(self._received))

    def _advance(self, ended: bool) -> bool:
        text, before = one_item_a_line(self._received.lstrip()), len(self.sentences)
        fresh = text[self._checked :]
        for start, end in sentence_spans(fresh)[: None if ended else -1]:
            self._add(fresh[start:end].strip(), starts_line=text[: self._checked].rstrip(" \t").endswith("\n"))
            self._checked += end - start
        return len(self.sentences) > before

    def _add(self, written: str, starts_line: bool) -> None:
        text, cited = take_markers(_DECORATION.sub("", written), len(self._evidence))
        item = LIST_MARKER.match(text) if starts_line or not self.sentences else None
        item = item if item and text[item.end() :] else None
        marker = item[0].strip() if item else ""
        text = text[item.end() :] if item else text
        if not any(map(str.isalnum, text)) or self._is_repeat(text) or is_echo(text, self._question, self._evidence):
            return
        verdict = self._checker.check(f"{marker} {text}".strip(), [n - 1 for n in cited])
        marker = "•" if marker in ("*", "-") else marker
        if verdict.supported:
            self.sentences.append(Sentence(text, tuple(index + 1 for index in verdict.sources), starts_line, marker))
        else:
            cites, nearest = ((verdict.nearest[0] + 1,), verdict.nearest[1]) if verdict.nearest else ((), "")
            self.sentences.append(Sentence(text, cites, starts_line, marker, True, verdict.reason, nearest))

    def _is_repeat(self, text: str) -> bool:
        """An item may come again under another lead-in."""
        same_list = takewhile(lambda one: not one.text.endswith(":") or one.text == text, reversed(self.sentences))
        return any(words(one.text.lower()) == words(text.lower()) for one in same_list)
