"""The releases of Ollama that matter."""

import re

OLDEST = "0.12.6"  # the first that can refuse an overlong prompt; older ones cut it without a word
READS_GGUF_TEMPLATES = "0.30.0"  # older ones keep a file's chat template only if it resembles one that they know


def is_before(version: str, release: str) -> bool:
    """A build from source says 0.0.0, and is taken to be recent."""
    return (0, 0, 0) < _numbers(version) < _numbers(release)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:3]))
