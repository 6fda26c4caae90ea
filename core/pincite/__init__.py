"""Pincite's public names, which __init__.pyi lists. Each is imported on first use. Start with `Library`."""

import os

import lazy_loader

# These are read when their library is first imported, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("LANCEDB_LOG", "error")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
