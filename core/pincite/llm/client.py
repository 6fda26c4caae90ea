"""Requests to Ollama: never through a proxy, never with an API key, and stoppable at any moment."""

import asyncio
import hashlib
import json
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import httpx

from pincite.errors import ModelError, OllamaDownError, StoppedError
from pincite.llm.models import ChatModel
from pincite.progress import OnProgress, Progress

# Importing ollama builds a client from the environment, and fails on a SOCKS proxy or a malformed host.
_hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper().endswith(("_PROXY", "OLLAMA_HOST"))}
try:
    import ollama
finally:
    os.environ.update(_hidden)

Result = TypeVar("Result")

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


class Client:
    def __init__(self, url: str) -> None:
        self._url = url
        self._tls = httpx.create_ssl_context(trust_env=False) if url.startswith("https") else False

    def installed(self, stop: threading.Event) -> list[dict[str, Any]]:
        """Raw, because the ollama client drops `remote_host`, the only sign of a cloud model's alias."""

        async def request(_: ollama.AsyncClient) -> list[dict[str, Any]]:
            async with httpx.AsyncClient(base_url=self._url, **self._options(QUICK)) as raw:
                return list((await raw.get("/api/tags")).raise_for_status().json().get("models") or [])

        return self._run(request, stop, QUICK)

    def describe(self, name: str, stop: threading.Event) -> ollama.ShowResponse:
        return self._run(lambda client: client.show(name), stop, QUICK)

    def load(self, model: ChatModel, stop: threading.Event) -> None:
        """With the options of a real question: another context size would load it again."""
        options = {"num_ctx": model.context}
        self._run(lambda client: client.chat(model.name, [], options=options, keep_alive=KEEP_LOADED), stop, PATIENT)

    def chat(
        self,
        model: ChatModel,
        messages: Sequence[dict[str, str]],
        on_text: Callable[[str], None],
        stop: threading.Event,
    ) -> str | None:
        """Returns why the reply ended: "stop", "length", or None if the stream broke off."""

        async def request(client: ollama.AsyncClient) -> str | None:
            reason = None
            async for part in await client.chat(
                model.name,
                messages,
                stream=True,
                think="low" if model.always_thinks else False,
                options={"num_ctx": model.context, "num_predict": model.reply_tokens, "temperature": 0},
                keep_alive=KEEP_LOADED,
            ):
                on_text(part.message.content or "")
                reason = (part.done_reason or "stop") if part.done else reason
            return reason

        return self._run(request, stop, PATIENT)

    def pull(self, name: str, on_progress: OnProgress, stop: threading.Event) -> None:
        async def request(client: ollama.AsyncClient) -> None:
            layers: dict[str, tuple[int, int]] = {}
            async for part in await client.pull(name, stream=True):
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
                if stop.is_set():
                    raise StoppedError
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

        self._run(request, stop, PATIENT)

    def _options(self, timeout: httpx.Timeout) -> dict[str, Any]:
        transport = _Transport(verify=self._tls, trust_env=False)
        return {"transport": transport, "trust_env": False, "follow_redirects": False, "timeout": timeout}

    def _run(
        self,
        request: Callable[[ollama.AsyncClient], Awaitable[Result]],
        stop: threading.Event,
        timeout: httpx.Timeout,
    ) -> Result:
        """Only cancelling an async task interrupts the wait for a first token."""

        async def until_stopped() -> Result:
            async with ollama.AsyncClient(self._url, **self._options(timeout)) as client:
                task = asyncio.ensure_future(request(client))
                while not task.done() and not stop.is_set():
                    await asyncio.wait([task], timeout=0.02)
                if task.cancel():
                    await asyncio.wait([task])
                    raise StoppedError
                return task.result()

        try:
            # On a thread of its own, since the caller's may have an event loop already, as in a notebook.
            with ThreadPoolExecutor(1, "ollama") as thread:
                try:
                    return thread.submit(asyncio.run, until_stopped()).result()
                except KeyboardInterrupt:
                    stop.set()
                    raise
        except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise OllamaDownError("Ollama is not running.") from error
        except ollama.ResponseError as error:
            raise ModelError(f"Ollama reported: {error.error}") from error
        except (httpx.HTTPError, ValueError) as error:
            raise ModelError(f"Ollama's reply broke off or could not be read ({type(error).__name__}).") from error
