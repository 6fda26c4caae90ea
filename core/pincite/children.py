"""How child processes are started."""

import sys
from typing import Any


def child_context() -> Any:
    """Unlike spawn, loky does not run the caller's script again in each child. A bundle has no interpreter for loky."""
    from loky.backend import get_context

    return get_context("spawn" if getattr(sys, "frozen", False) else "loky")
