"""Know the models that always think, and keep their thinking out of the answer."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

ARCHITECTURES_WITH_LEVELS = ("gptoss", "gpt-oss")  # Ollama's own spelling, and that of other GGUF files
THINKERS_FILE = "thinking-models.txt"

_TAGS = [(f"<{name}>", f"</{name}>") for name in ("think", "thinking", "thought", "reasoning")]
_TAGS.append(("[THINK]", "[/THINK]"))
_OPENING, _CLOSING = zip(*_TAGS, strict=True)
_TAG = re.compile("|".join(map(re.escape, _OPENING + _CLOSING)))
_SWITCH = re.compile(r"\.Think\b|enable_thinking")  # in a Go template, and in a Jinja one
_THINKING_PARSER = re.compile(r"^PARSER \S+-think", re.MULTILINE)


def is_built_in(template: str, modelfile: str) -> bool:
    """Whether every reply starts inside a thought: the template leaves one open, or Ollama's parser expects it."""
    tags = _TAG.findall(template)
    leaves_open = bool(tags) and tags[-1] in _OPENING and not _SWITCH.search(template)
    return leaves_open or bool(_THINKING_PARSER.search(modelfile))


class Thinkers:
    """The digests of models that thought although they were told not to."""

    def __init__(self, home: Path | None) -> None:
        self._file = home / THINKERS_FILE if home else None
        self._digests: set[str] = set()
        if self._file:
            with suppress(OSError):  # what is lost is learnt again from the next reply
                self._digests.update(self._file.read_text("utf-8", "replace").split())

    def __contains__(self, digest: str) -> bool:
        return digest in self._digests

    def add(self, digest: str) -> None:
        if self._file and digest not in self._digests:
            with suppress(OSError), self._file.open("a", encoding="utf-8") as file:
                file.write(f"{digest}\n")
        self._digests.add(digest)


class ThinkingFilter:
    """Passes on the part of a streamed reply that is answer."""

    def __init__(self, expects_thinking: bool, on_text: Callable[[str], None], on_retract: Callable[[], None]) -> None:
        self.has_thought = False
        self._on_text, self._on_retract = on_text, on_retract
        self._in_doubt = expects_thinking  # the template may have opened a thought, which only its end will show
        self._in_thought = False
        self._pending = ""
        self._has_passed_text = self._has_ended_thought = False

    def feed(self, content: str, thinking: str = "") -> None:
        if thinking.strip():  # Ollama keeps the two apart itself
            self.has_thought, self._in_doubt = True, False
        self._pending += content
        while tag := _TAG.search(self._pending):
            before, self._pending = self._pending[: tag.start()], self._pending[tag.end() :]
            if tag[0] in _CLOSING:
                self._end_thought(before)
            else:
                self._begin_thought(before)
        if self._in_thought:
            self.has_thought |= bool(self._pending[: _start_of_tag(self._pending)].strip())
        elif not self._in_doubt:
            self._release(_start_of_tag(self._pending))

    def finish(self) -> None:
        """For a reply that the model ended itself. One that was cut short may have been all thinking."""
        if not self._in_thought:
            self._release(len(self._pending))

    def _begin_thought(self, before: str) -> None:
        if not self._in_thought and not self._in_doubt:
            self._pass(before)
        self._in_thought = True

    def _end_thought(self, before: str) -> None:
        is_stray = self._has_ended_thought and not self._in_thought
        if is_stray:
            self._pass(before)
            return
        if self._has_passed_text and not self._in_thought:
            self.has_thought = True
            self._on_retract()
        self.has_thought |= bool(before.strip())
        self._in_thought = self._in_doubt = False
        self._has_ended_thought = True

    def _release(self, length: int) -> None:
        text, self._pending = self._pending[:length], self._pending[length:]
        self._pass(text)

    def _pass(self, text: str) -> None:
        if text:
            self._has_passed_text |= bool(text.strip())
            self._on_text(text)


def _start_of_tag(text: str) -> int:
    """Where the text ends in what may become a tag; else its length."""
    start = max(text.rfind("<"), text.rfind("["))
    may_be_tag = start >= 0 and any(tag.startswith(text[start:]) for tag in _OPENING + _CLOSING)
    return start if may_be_tag else len(text)
