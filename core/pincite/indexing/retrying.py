"""When work that met a passing fault is tried again. Never giving up costs little, since the waits grow."""

import time

from pincite.store.document import Document

FIRST_WAIT = 30.0  # seconds
LONGEST_WAIT = 24 * 3600.0
PROMPT_TRIES = 4


def has_waited(document: Document) -> bool:
    """For the polling of folders, which comes round every few seconds."""
    wait = min(LONGEST_WAIT, FIRST_WAIT * 4.0 ** min(document.failures - 1, 10))
    return not document.failures or not 0 <= time.time() - document.failed_at < wait


def is_due(document: Document) -> bool:
    """For a start or a command. Only a file that keeps failing is left to wait, or it would hold up each of them."""
    return document.failures < PROMPT_TRIES or has_waited(document)
