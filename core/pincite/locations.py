"""Where Pincite keeps things."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """The library and its settings."""
    return Path(os.environ.get("PINCITE_HOME") or platformdirs.user_data_path("pincite", False)).expanduser()


def models_folder() -> Path:
    """The compiled encoders, shared by all libraries."""
    default = platformdirs.user_cache_path("pincite", False) / "models"
    return Path(os.environ.get("PINCITE_MODELS") or default).expanduser()
