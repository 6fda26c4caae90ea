"""Start an Ollama that is installed but stopped."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# A desktop launcher's PATH often lacks these.
_USUAL_FOLDERS = (
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/Applications/Ollama.app/Contents/Resources",
    str(Path.home() / "AppData/Local/Programs/Ollama"),
)


def find_ollama() -> str | None:
    return shutil.which("ollama") or shutil.which("ollama", path=os.pathsep.join(_USUAL_FOLDERS))


def outside_environment() -> dict[str, str]:
    """For other programs, which must not load the libraries that a bundled Pincite brings along."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def start_server(program: str, url: str, models: Path) -> subprocess.Popen[bytes]:
    """Its output is discarded, because a debug log would hold prompts."""
    # Pruning would delete the downloads that the user's own Ollama has not finished.
    own = {"OLLAMA_HOST": url, "OLLAMA_MODELS": str(models), "OLLAMA_NO_CLOUD": "1", "OLLAMA_NOPRUNE": "1"}
    return subprocess.Popen(
        [program, "serve"],
        env=outside_environment() | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
