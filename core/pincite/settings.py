"""What the user can change, kept as JSON beside the library."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from pincite import held_files
from pincite.errors import PinciteError, StorageError, UsageError

Theme = Literal["system", "light", "dark"]

SETTINGS_FILE = "settings.json"
SETTING_RANGES = {
    "threshold": (0, 1),
    "cut_multiplier": (1, 100),
    "cut_floor": (0, 1),
    "min_sources": (1, 30),
    "max_sources": (1, 30),
}


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # None lets Pincite pick one
    use_model: bool = True
    threshold: float = 0.5
    cut_multiplier: float = 4.0
    cut_floor: float = 0.05
    min_sources: int = 5
    max_sources: int = 10
    theme: Theme = "system"

    def __post_init__(self) -> None:
        for name, (low, high) in SETTING_RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise UsageError(f"The setting {name} must be from {low} to {high}.")
        if self.min_sources > self.max_sources:
            raise UsageError("The fewest sources cannot be more than the most sources.")


def load_settings(file: Path) -> Settings:
    if not file.exists():
        return Settings()
    try:
        return msgspec.json.decode(file.read_text("utf-8-sig"), type=Settings)
    except (msgspec.DecodeError, UnicodeDecodeError, UsageError) as error:
        raise PinciteError(f"{file} cannot be used ({error}). Correct it, or delete it.") from error


def save_settings(file: Path, settings: Settings) -> None:
    draft = file.with_suffix(".new")
    try:
        with draft.open("wb") as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(settings)))
            stream.flush()
            os.fsync(stream.fileno())
        held_files.replace(draft, file)
    except OSError as error:
        raise StorageError(f"The settings cannot be saved in {file.parent}: {error.strerror}.") from error
