"""Where the user's own Ollama keeps its models, which a bare `ollama serve` does not know."""

import os
import shlex
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

APP_SETTINGS = user_data_path("Ollama", appauthor=False) / "db.sqlite"
UNIT_FOLDERS = (Path("/usr/lib/systemd/system"), Path("/etc/systemd/system"))  # the later overrides the earlier
SERVICE_DEFAULT = Path("/usr/share/ollama/.ollama/models")


class Choice(NamedTuple):
    folder: Path
    explanation: tuple[str, ...]  # for when it turns out to have no model


def choose() -> Choice:
    """OLLAMA_MODELS if it is set, or else the first folder that holds models and can be read."""
    default = Path.home() / ".ollama" / "models"
    app, service = _app_folder(), _service_folder()
    given = os.environ.get("OLLAMA_MODELS", "").strip().strip("\"'")
    stocked = [folder for folder in (app, default, service) if folder and _holds_models(folder)]
    empty = app if app and os.access(app, os.W_OK) else default
    chosen = Path(given) if given else next(iter(stocked), empty)

    source = ", which OLLAMA_MODELS names" if given else ""
    explanation = [f"Pincite started Ollama with the models in {chosen}{source}."]
    for owner, folder in (("app", app), ("service", service)):
        if folder and folder != chosen:
            state = "" if os.access(folder, os.R_OK | os.X_OK) else ", which is missing or closed to you"
            remedy = f"To use those, quit Pincite and start the {owner} first."
            explanation.append(f"Ollama's {owner} keeps its models in {folder}{state}. {remedy}")
    return Choice(chosen, tuple(explanation))


def _holds_models(folder: Path) -> bool:
    """A manifest lies at host/namespace/model/tag."""
    try:
        return any(os.access(manifest, os.R_OK) for manifest in folder.glob("manifests/*/*/*/*"))
    except OSError:
        return False


def _app_folder() -> Path | None:
    try:
        with closing(sqlite3.connect(f"{APP_SETTINGS.as_uri()}?mode=ro", uri=True)) as settings:
            row = settings.execute("SELECT models FROM settings").fetchone()
    except sqlite3.Error:  # no app, or one that keeps its settings otherwise
        return None
    return Path(row[0]) if row and row[0] else None


def _service_folder() -> Path | None:
    units = [unit for folder in UNIT_FOLDERS for unit in folder.glob("ollama.service")]
    if not units:
        return None
    overrides = [file for folder in UNIT_FOLDERS for file in sorted(folder.glob("ollama.service.d/*.conf"))]
    variables: dict[str, str] = {}
    for file in (units[-1], *overrides):
        with suppress(OSError, ValueError):  # closed to this user, or badly quoted
            variables |= _variables(file.read_text("utf-8"))
    return Path(variables.get("OLLAMA_MODELS") or SERVICE_DEFAULT)


def _variables(unit: str) -> dict[str, str]:
    variables = {}
    for line in unit.splitlines():
        key, _, assignments = line.partition("=")
        if key.strip() == "Environment":
            for assignment in shlex.split(assignments):
                name, _, value = assignment.partition("=")
                variables[name] = value
    return variables
