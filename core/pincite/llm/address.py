"""Where Ollama listens. Only this machine will do."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

DEFAULT_PORT = 11434
DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}"


@dataclass(frozen=True)
class Address:
    url: str
    notice: str | None = None


def ollama_address() -> Address:
    given = os.environ.get("OLLAMA_HOST", "").strip().strip("\"'")
    if not given:
        return Address(DEFAULT_URL)
    try:
        return Address(_loopback_url(given))
    except ValueError:
        return Address(DEFAULT_URL, "OLLAMA_HOST is ignored: Pincite sends documents to this computer only.")


def _loopback_url(given: str) -> str:
    given = f"[{given}]" if given in ("::", "::1") else given
    parts = urlsplit(given if "://" in given else f"//{given}")
    host = ipaddress.ip_address("127.0.0.1" if parts.hostname in (None, "localhost") else parts.hostname or "")
    if host.is_unspecified:
        host = ipaddress.ip_address("127.0.0.1" if host.version == 4 else "::1")
    if not host.is_loopback or parts.scheme not in ("", "http", "https"):
        raise ValueError(given)
    # As in Ollama itself, a scheme without a port means that scheme's port.
    port = parts.port or {"": DEFAULT_PORT, "http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme or 'http'}://{host if host.version == 4 else f'[{host}]'}:{port}"
