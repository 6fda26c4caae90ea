"""Turn a model's stream of text into checked sentences."""

import re

from pincite.answers.check import framing
from pincite.answers.check.checker import Checker
from pincite.answers.markers import take_markers
from pincite.answers.model import Sentence
from pincite.text.sentences import LIST_MARKER, sentence_spans

_THINKING = re.compile(r"<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)
_LONE_CLOSING = re.compile(r"\A.*</think>", re.DOTALL)  # some templates open the tag themselves
_EMPHASIS = re.compile(r"\*\*|^#+ ")


class CheckedStream:
    def __init__(self, checker: Checker, sources: int) -> None:
        self.sentences: list[Sentence] = []
        self._checker, self._sources = checker, sources
        self._received = ""
        self._checked = ""  # the visible text that `sentences` came from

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

    def _advance(self, ended: bool) -> bool:
        visible = _LONE_CLOSING.sub("", _THINKING.sub("", self._received)).lstrip()
        before = list(self.sentences)
        if not visible.startswith(self._checked):
            self.sentences, self._checked = [], ""
        fresh = visible[len(self._checked) :]
        for start, end in sentence_spans(fresh)[: None if ended else -1]:
            self._add(fresh[start:end].strip(), starts_line=self._checked.rstrip(" \t").endswith("\n"))
            self._checked += fresh[start:end]
        return self.sentences != before

    def _add(self, written: str, starts_line: bool) -> None:
        text, cited = take_markers(_EMPHASIS.sub("", written), self._sources)
        item = LIST_MARKER.match(text) if starts_line or not self.sentences else None
        item = item if item and text[item.end() :] else None
        marker = item[0].strip() if item else ""
        text = text[item.end() :] if item else text
        if not any(map(str.isalnum, text)):
            return
        verdict = self._checker.check(f"{marker} {text}".strip(), [n - 1 for n in cited])
        marker = "•" if marker in ("*", "-") else marker
        if verdict.supported:
            self.sentences.append(Sentence(text, tuple(index + 1 for index in verdict.sources), starts_line, marker))
        else:
            cites, nearest = ((verdict.nearest[0] + 1,), verdict.nearest[1]) if verdict.nearest else ((), "")
            self.sentences.append(Sentence(text, cites, starts_line, marker, True, verdict.reason, nearest))
