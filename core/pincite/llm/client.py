"""Requests to Ollama: never through a proxy, never with an API key, and stoppable at any moment."""

import hashlib
import json
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import msgspec
from pydantic import ValidationError

from pincite.errors import ModelError, OllamaDownError, StoppedError
from pincite.llm.models import ChatModel
from pincite.llm.thinking import Thinkers, ThinkingFilter
from pincite.progress import OnProgress, Progress
from pincite.waiting import wait_for

# Importing ollama builds a client from the environment, and fails on a SOCKS proxy, a stale SSL_CERT_FILE or a
# malformed host. The first two stay in the environment, since a download on another thread may need them.
_usual_client = httpx.Client
_hidden = {name: os.environ.pop(name) for name in ["OLLAMA_HOST"] if name in os.environ}
httpx.Client = partial(_usual_client, trust_env=False)  # type: ignore[misc, assignment]
try:
    import ollama
finally:
    httpx.Client = _usual_client  # type: ignore[misc]
    os.environ.update(_hidden)

type Request[Result] = Callable[[ollama.AsyncClient], Awaitable[Result]]

CHUNK = 4_000_000  # bytes
KEEP_LOADED = "30m"
QUICK = httpx.Timeout(10, connect=2)
PATIENT = httpx.Timeout(600, connect=2)  # a large model reads its prompt slowly on a laptop


class _Transport(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """The ollama client cannot send `truncate`, without which an overlong prompt is cut silently."""
        request.headers.pop("authorization", None)
        if request.url.path == "/api/chat":
            del request.headers["content-length"]
            body = {**json.loads(request.content), "truncate": False}
            request = httpx.Request(
                "POST", request.url, headers=request.headers, json=body, extensions=request.extensions
            )
        return await super().handle_async_request(request)


class _Tags(msgspec.Struct):
    models: list[dict[str, Any]] | None = None


class _Version(msgspec.Struct):
    version: str = ""


class Client:
    def __init__(self, url: str, thinkers: Thinkers) -> None:
        self._url, self._thinkers = url, thinkers
        self._tls = httpx.create_ssl_context(trust_env=False) if url.startswith("https") else False

    def version(self, stop: threading.Event) -> str:
        return self._get("/api/version", _Version, stop).version

    def installed(self, stop: threading.Event) -> list[dict[str, Any]]:
        """Raw, because the ollama client drops `remote_host`, the only sign of a cloud model's alias."""
        return self._get("/api/tags", _Tags, stop).models or []

    def describe(self, name: str, stop: threading.Event) -> dict[str, Any]:
        return self._ask(lambda client: client.show(name), stop, QUICK).model_dump(exclude_none=True)

    def load(self, model: ChatModel, stop: threading.Event) -> None:
        """With the options of a real question: another context size would load it again."""
        options = {"num_ctx": model.context}
        self._ask(lambda client: client.chat(model.name, [], options=options, keep_alive=KEEP_LOADED), stop, PATIENT)

    def chat(
        self,
        model: ChatModel,
        messages: Sequence[dict[str, str]],
        on_text: Callable[[str], None],
        stop: threading.Event,
        on_retract: Callable[[], None] = lambda: None,
    ) -> str | None:
        """Returns why the reply ended: "stop", "length", or None if the stream broke off.

        `on_text` gets the answer without the thinking. `on_retract` says that the text so far was thinking after all.
        """
        reply = ThinkingFilter(model.always_thinks, on_text, on_retract)

        async def request(client: ollama.AsyncClient) -> str | None:
            reason = None
            stream = await client.chat(
                model.name,
                messages,
                stream=True,
                think=model.think,
                options={"num_ctx": model.context, "num_predict": model.reply_tokens, "temperature": 0},
                keep_alive=KEEP_LOADED,
            )
            async for part in _parts(stream):
                reply.feed(part.message.content or "", part.message.thinking or "")
                reason = (part.done_reason or "stop") if part.done else reason
            if reason == "stop":
                reply.finish()
            return reason

        try:
            return self._run(request, stop, PATIENT)
        finally:
            if reply.has_thought:
                self._thinkers.add(model.digest)

    def pull(self, name: str, on_progress: OnProgress, stop: threading.Event) -> None:
        async def request(client: ollama.AsyncClient) -> None:
            layers: dict[str, tuple[int, int]] = {}
            async for part in _parts(await client.pull(name, stream=True)):
                if part.digest and part.total:
                    layers[part.digest] = part.completed or 0, part.total
                done, total = (sum(layer[side] for layer in layers.values()) for side in (0, 1))
                on_progress(Progress(f"Downloading {name}", done, total))

        self._run(request, stop, PATIENT)

    def create(self, name: str, file: Path, stop: threading.Event) -> None:
        with file.open("rb") as stream:  # ahead, since the client's own hashing cannot be stopped
            digest = hashlib.sha256()
            while chunk := stream.read(CHUNK):
                digest.update(chunk)
                _raise_if_set(stop)
        blob = f"sha256:{digest.hexdigest()}"

        async def chunks() -> AsyncIterator[bytes]:
            with file.open("rb") as stream:
                while chunk := stream.read(CHUNK):
                    yield chunk

        async def request(client: ollama.AsyncClient) -> None:
            async with httpx.AsyncClient(base_url=self._url, **self._options(PATIENT)) as raw:
                # Given a file that it has already, Ollama hangs up in mid-upload.
                if not (await raw.head(f"/api/blobs/{blob}")).is_success:
                    (await raw.post(f"/api/blobs/{blob}", content=chunks())).raise_for_status()
            await client.create(name, files={"model.gguf": blob})

        self._ask(request, stop, PATIENT)

    def _options(self, timeout: httpx.Timeout) -> dict[str, Any]:
        transport = _Transport(verify=self._tls, trust_env=False)
        return {"transport": transport, "trust_env": False, "follow_redirects": False, "timeout": timeout}

    def _get[Result](self, path: str, shape: type[Result], stop: threading.Event) -> Result:
        async def request(_: ollama.AsyncClient) -> Result:
            async with httpx.AsyncClient(base_url=self._url, **self._options(QUICK)) as raw:
                response = await raw.get(path)
                return msgspec.json.decode(response.raise_for_status().content, type=shape)

        return self._ask(request, stop, QUICK)

    def _ask[Result](self, request: Request[Result], stop: threading.Event, timeout: httpx.Timeout) -> Result:
        """For a request that calls nobody back, so that its faults are Ollama's."""
        with _faults_of_ollama():
            return self._run(request, stop, timeout)

    def _run[Result](self, request: Request[Result], stop: threading.Event, timeout: httpx.Timeout) -> Result:
        async def connected() -> Result:
            async with ollama.AsyncClient(self._url, **self._options(timeout)) as client:
                return await request(client)

        try:
            return wait_for(connected(), lambda: _raise_if_set(stop), every=0.02)
        except KeyboardInterrupt:
            stop.set()
            raise


def _raise_if_set(stop: threading.Event) -> None:
    if stop.is_set():
        raise StoppedError


async def _parts[Result](stream: AsyncIterator[Result]) -> AsyncIterator[Result]:
    """Only the reading is guarded: what the caller's loop raises is not Ollama's doing."""
    with _faults_of_ollama():
        async for part in stream:
            yield part


@contextmanager
def _faults_of_ollama() -> Iterator[None]:
    try:
        yield
    except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise OllamaDownError("Ollama is not running.") from error
    except ollama.ResponseError as error:
        raise ModelError(f"Ollama reported: {error.error}") from error
    except (httpx.HTTPError, json.JSONDecodeError, UnicodeDecodeError, msgspec.DecodeError, ValidationError) as error:
        raise ModelError(f"Ollama's reply broke off or could not be read ({type(error).__name__}).") from error
