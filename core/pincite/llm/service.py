"""Ollama as the rest of Pincite sees it: a state, a chosen model, and a next step when there is none."""

import re
import subprocess
import threading
import time
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pincite.errors import ModelError, OllamaDownError, StoppedError
from pincite.llm import model_folders, models, server, versions
from pincite.llm.address import ollama_address
from pincite.llm.models import SUGGESTED_MODEL, ChatModel
from pincite.llm.thinking import Thinkers

if TYPE_CHECKING:
    from pincite.llm.client import Client

SECONDS_TO_START = 20

State = Literal["ready", "absent", "stopped", "outdated", "no_model"]


@dataclass(frozen=True)
class ModelStatus:
    state: State
    models: tuple[ChatModel, ...] = ()
    model: ChatModel | None = None  # the one that will answer
    notices: tuple[str, ...] = ()  # whole sentences, each with its own remedy
    cause: str = ""  # why there is no model, without a full stop
    remedy: str = ""

    @property
    def next_step(self) -> str:
        return f"{self.cause}. {self.remedy}" if self.cause else ""


_ABSENT = ModelStatus(
    "absent", cause="Ollama is not installed", remedy="Get it from ollama.com/download for answers in plain words."
)
_STOPPED = ModelStatus(
    "stopped", cause="Ollama is installed but does not respond", remedy="Start it, or run “ollama serve”."
)
_NO_MODEL = ModelStatus(
    "no_model",
    cause="Ollama has no local model that can chat",
    remedy=f"Get one with “ollama pull {SUGGESTED_MODEL}”.",
)


class Ollama:
    def __init__(self, home: Path | None = None) -> None:
        """`home` is where to note which models were seen to think."""
        self._address = ollama_address()
        self._thinkers = Thinkers(home)
        self._described: dict[tuple[str, str, str], ChatModel | None] = {}
        self._server: subprocess.Popen[bytes] | None = None
        self._where_it_looked: tuple[str, ...] = ()
        self._starting = threading.Lock()

    @cached_property
    def client(self) -> Client:
        from pincite.llm.client import Client

        return Client(self._address.url, self._thinkers)

    def status(self, wanted: str | None, stop: threading.Event) -> ModelStatus:
        """Starts Ollama if it is stopped. It is asked each time, since a name can become a cloud alias."""
        try:
            status = self._status_once_started(wanted, stop)
        except ModelError as error:
            status = replace(_STOPPED, notices=(str(error),))
        return replace(status, notices=(*filter(None, [self._address.notice]), *status.notices))

    def import_file(self, file: Path, stop: threading.Event) -> str:
        try:
            with file.open("rb") as stream:
                if stream.read(4) != b"GGUF":
                    raise ModelError(f"{file.name} is not a GGUF file.")
            status = self.status(None, stop)
            if status.state not in ("ready", "no_model"):
                raise ModelError(f"{status.cause}.", status.remedy)
            # With a tag of its own, it replaces no model that was pulled, and cannot be taken for a cloud model.
            name = (re.sub(r"[^a-z0-9]+", "-", file.stem.lower()).strip("-")[:70] or "model") + ":imported"
            self.client.create(name, file, stop)
        except OSError as error:
            raise ModelError(f"{file} cannot be read: {error.strerror}.") from error
        if not models.has_template(self.client.describe(name, stop), self.client.version(stop)):
            raise ModelError(_lacks_template(name))
        return name

    def close(self) -> None:
        """Ends the server only if Pincite started it."""
        with self._starting:
            if self._server:
                self._server.terminate()
                self._server.wait()

    def _status_once_started(self, wanted: str | None, stop: threading.Event) -> ModelStatus:
        try:
            return self._running_status(wanted, stop)
        except OllamaDownError:
            program = server.find_ollama()
        if not program:
            return _ABSENT
        return self._running_status(wanted, stop) if self._start(program, stop) else _STOPPED

    def _running_status(self, wanted: str | None, stop: threading.Event) -> ModelStatus:
        version = self.client.version(stop)
        if versions.is_before(version, versions.OLDEST):
            cause = f"Ollama {version} is too old: Pincite needs {versions.OLDEST} or later"
            return ModelStatus("outdated", cause=cause, remedy="Update it from ollama.com/download.")
        available = self._chat_models(version, stop)
        if not available:
            is_ours = self._server is not None and self._server.poll() is None
            return replace(_NO_MODEL, notices=self._where_it_looked if is_ours else ())
        notices = []
        model = models.find(available, wanted) if wanted else None
        if model is None:
            model = models.pick(available)
            if wanted:
                notices.append(f"{wanted} is not a local model that can chat, so {model.name} answers.")
        if not model.has_template:
            notices.append(_lacks_template(model.name))
        return ModelStatus("ready", tuple(available), model, tuple(notices))

    def _chat_models(self, version: str, stop: threading.Event) -> list[ChatModel]:
        found = []
        for listed in filter(models.is_local, self.client.installed(stop)):
            key = models.name_of(listed), str(listed.get("digest")), version
            if key not in self._described:
                try:
                    shown = self.client.describe(key[0], stop)
                except ModelError:  # one damaged model must not hide the others
                    continue
                self._described[key] = models.chat_model(listed, shown, version)
            found.append(self._described[key])
        return [replace(m, always_thinks=m.always_thinks or m.digest in self._thinkers) for m in found if m]

    def _start(self, program: str, stop: threading.Event) -> bool:
        with self._starting:
            if stop.is_set():
                raise StoppedError
            if self._server is None or self._server.poll() is not None:
                folder, self._where_it_looked = model_folders.choose()
                try:
                    self._server = server.start_server(program, self._address.url, folder)
                except OSError:
                    return False
            process = self._server
        deadline = time.monotonic() + SECONDS_TO_START
        while process.poll() is None and time.monotonic() < deadline:
            try:
                self.client.version(stop)
            except ModelError:
                if stop.wait(0.1):
                    raise StoppedError from None
            else:
                return True
        return False


def _lacks_template(name: str) -> str:
    return (
        f"Ollama has {name} without a chat template, so it will not follow instructions. Ollama before 0.30 drops "
        "a template that it does not know: update it and import the file again, or use another model."
    )
