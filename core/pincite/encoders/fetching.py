"""Fetch one published file, going on from where an earlier attempt stopped.

`hf_hub_download` will not do: it discards what it has when interrupted, and its Xet transport
cannot be stopped and writes logs.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2
from huggingface_hub import get_async_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import OfflineModeIsEnabled

from pincite.encoders.catalog import Encoder
from pincite.errors import PinciteError
from pincite.waiting import wait_for

TIMEOUT = httpx2.Timeout(60, connect=15)
SECONDS_BETWEEN_REPORTS = 0.1
UNPACKED = {"Accept-Encoding": "identity"}  # so that a range counts the bytes of the file


class FetchError(PinciteError):
    """Its message is the cause alone, for the caller to say what was being fetched."""


def fetch(encoder: Encoder, target: Path, report: Callable[[int, int], None]) -> None:
    """`report` gets the bytes done and due, also while nothing arrives, and stops the work by raising."""
    transfer = _Transfer(hf_hub_url(encoder.repository, target.name, revision=encoder.revision), target)
    cached = try_to_load_from_cache(encoder.repository, target.name, revision=encoder.revision)
    if isinstance(cached, str):
        shutil.copyfile(cached, transfer.part)
    else:
        wait_for(transfer.run(), lambda: report(transfer.done, transfer.total), SECONDS_BETWEEN_REPORTS)
    report(transfer.done, transfer.done)
    transfer.part.replace(target)


class _Transfer:
    def __init__(self, url: str, target: Path) -> None:
        self._url, self._target = url, target
        self.part = target.with_name(f"{target.name}.part")
        self.part.touch()
        self.total = 0

    @property
    def done(self) -> int:
        return self.part.stat().st_size

    async def run(self) -> None:
        try:
            async with _session() as session:
                described = await session.head(self._url, headers=UNPACKED, timeout=TIMEOUT)
                self.total = int(described.raise_for_status().headers.get("content-length", 0))
                checksum = _checksum(described)
                if checksum and self._target.exists() and _sha256(self._target) == checksum:
                    self._target.replace(self.part)
                    return
                await self._complete(session)
        except OfflineModeIsEnabled as error:
            raise FetchError("HF_HUB_OFFLINE forbids it. Unset that variable.") from error
        except httpx2.HTTPStatusError as error:
            raise FetchError(f"The server answered with error {error.response.status_code}.") from error
        except httpx2.HTTPError as error:
            raise FetchError(f"Check the connection ({str(error) or type(error).__name__}).") from error
        if checksum and _sha256(self.part) != checksum:
            self.part.unlink()
            raise FetchError("It arrived damaged.")

    async def _complete(self, session: httpx2.AsyncClient) -> None:
        """A connection that breaks is made again for as long as that gains something."""
        while True:
            before = self.done
            try:
                return await self._append(session)
            except httpx2.TransportError:
                if self.done <= before:
                    raise

    async def _append(self, session: httpx2.AsyncClient) -> None:
        if self.total and self.done == self.total:
            return
        rest = {"Range": f"bytes={self.done}-"} if 0 < self.done < self.total else {}
        async with session.stream("GET", self._url, headers=UNPACKED | rest, timeout=TIMEOUT) as response:
            resumed = response.raise_for_status().status_code == httpx2.codes.PARTIAL_CONTENT
            with self.part.open("ab" if resumed else "wb") as file:
                async for chunk in response.aiter_bytes():
                    file.write(chunk)
                    file.flush()


def _session() -> httpx2.AsyncClient:
    try:
        return get_async_session()
    except OSError as error:
        named = os.environ.get("SSL_CERT_FILE")
        cause = f"SSL_CERT_FILE names {named}, which is missing or holds no certificates. Correct or unset it."
        raise FetchError(cause if named else "This computer's certificates cannot be read.") from error
    except (ImportError, ValueError, httpx2.InvalidURL) as error:  # ImportError: a SOCKS proxy
        raise FetchError("The proxy cannot be used. Set HTTPS_PROXY to an HTTP proxy, and unset ALL_PROXY.") from error


def _checksum(response: httpx2.Response) -> str | None:
    """The hub gives a large file's SHA-256 as it redirects. The tag of the place it redirects to is another hash."""
    chain = [*response.history, response]
    linked = [step.headers["x-linked-etag"] for step in chain if "x-linked-etag" in step.headers]
    found = re.search(r"\b[0-9a-f]{64}\b", linked[0] if linked else chain[0].headers.get("etag", ""))
    return found[0] if found else None


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
