"""Ollama as the rest of Pincite sees it: a state, a chosen model, and a next step when there is none."""

from __future__ import annotations

import re
import subprocess
import threading
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pincite.errors import ModelError, OllamaDownError, StoppedError
from pincite.llm import models, server
from pincite.llm.address import ollama_address
from pincite.llm.models import SUGGESTED_MODEL, ChatModel

if TYPE_CHECKING:
    from pincite.llm.client import Client

SECONDS_TO_START = 20

State = Literal["ready", "absent", "stopped", "no_model"]

_NEXT_STEPS: dict[State, str] = {
    "ready": "",
    "absent": "Ollama is not installed. Get it from ollama.com/download for answers in plain words.",
    "stopped": "Ollama is installed but does not respond. Start it, or run “ollama serve”.",
    "no_model": f"Ollama has no local model that can chat. Get one with “ollama pull {SUGGESTED_MODEL}”.",
}


@dataclass(frozen=True)
class ModelStatus:
    state: State
    models: tuple[ChatModel, ...] = ()
    model: ChatModel | None = None  # the one that will answer
    notices: tuple[str, ...] = ()

    @property
    def next_step(self) -> str:
        return _NEXT_STEPS[self.state]


class Ollama:
    def __init__(self) -> None:
        self._address = ollama_address()
        self._described: dict[tuple[str, str], ChatModel | None] = {}
        self._server: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    @cached_property
    def client(self) -> Client:
        from pincite.llm.client import Client

        return Client(self._address.url)

    def status(self, wanted: str | None, stop: threading.Event) -> ModelStatus:
        """Starts Ollama if it is stopped. It is asked each time, since a name can become a cloud alias."""
        notices = [self._address.notice] if self._address.notice else []
        try:
            available = self._chat_models(stop)
        except OllamaDownError:
            program = server.find_ollama()
            if not program or not self._start(program, stop):
                return ModelStatus("stopped" if program else "absent", notices=tuple(notices))
            available = self._chat_models(stop)
        except ModelError as error:
            return ModelStatus("stopped", notices=(*notices, str(error)))
        if not available:
            return ModelStatus("no_model", notices=tuple(notices))
        model = models.find(available, wanted) if wanted else None
        if model is None:
            model = models.pick(available)
            if wanted:
                notices.append(f"{wanted} is not a local model that can chat, so {model.name} answers.")
        return ModelStatus("ready", tuple(available), model, tuple(notices))

    def import_file(self, file: Path, stop: threading.Event) -> str:
        try:
            with file.open("rb") as stream:
                if stream.read(4) != b"GGUF":
                    raise ModelError(f"{file.name} is not a GGUF file.")
            status = self.status(None, stop)
            if status.state in ("absent", "stopped"):
                raise ModelError(status.next_step)
            # With a tag of its own, it replaces no model that was pulled, and cannot be taken for a cloud model.
            name = (re.sub(r"[^a-z0-9]+", "-", file.stem.lower()).strip("-")[:70] or "model") + ":imported"
            self.client.create(name, file, stop)
        except OSError as error:
            raise ModelError(f"{file} cannot be read: {error.strerror}.") from error
        return name

    def close(self) -> None:
        """Ends the server only if Pincite started it."""
        with self._starting:
            if self._server:
                self._server.terminate()
                self._server.wait()

    def _chat_models(self, stop: threading.Event) -> list[ChatModel]:
        found = []
        for listed in filter(models.is_local, self.client.installed(stop)):
            key = models.name_of(listed), str(listed.get("digest"))
            if key not in self._described:
                try:
                    shown = self.client.describe(key[0], stop)
                except ModelError:  # one damaged model must not hide the others
                    continue
                self._described[key] = models.chat_model(listed, shown.capabilities or (), shown.modelinfo or {})
            found.append(self._described[key])
        return [model for model in found if model]

    def _start(self, program: str, stop: threading.Event) -> bool:
        with self._starting:
            if stop.is_set():
                raise StoppedError
            if self._server is None or self._server.poll() is not None:
                try:
                    self._server = server.start_server(program, self._address.url)
                except OSError:
                    return False
            process = self._server
        deadline = time.monotonic() + SECONDS_TO_START
        while process.poll() is None and time.monotonic() < deadline:
            try:
                self.client.installed(stop)
            except ModelError:
                if stop.wait(0.1):
                    raise StoppedError from None
            else:
                return True
        return False
