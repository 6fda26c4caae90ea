"""Start an Ollama that is installed but stopped."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

# A desktop launcher's PATH often lacks these.
_USUAL_FOLDERS = (
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/Applications/Ollama.app/Contents/Resources",
    str(Path.home() / "AppData/Local/Programs/Ollama"),
)
_UNSEEN: dict[str, Any] = {
    "stdin": subprocess.DEVNULL,
    "stdout": subprocess.DEVNULL,
    "stderr": subprocess.DEVNULL,
    "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),
}


class Server(subprocess.Popen[bytes]):
    def terminate(self) -> None:
        """Windows cannot ask Ollama to end, only kill it. The runner that holds its model would stay in memory."""
        if sys.platform == "win32" and self.poll() is None:
            with_children = [Path(os.environ["SYSTEMROOT"], "System32/taskkill.exe"), "/F", "/T", "/PID", str(self.pid)]
            subprocess.run(with_children, **_UNSEEN)
        super().terminate()


def find_ollama() -> str | None:
    return shutil.which("ollama") or shutil.which("ollama", path=os.pathsep.join(_USUAL_FOLDERS))


def outside_environment() -> dict[str, str]:
    """For other programs, which must not load the libraries that a bundled Pincite brings along."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def start_server(program: str, url: str, models: Path) -> Server:
    """Its output is discarded, because a debug log would hold prompts."""
    # Pruning would delete the downloads that the user's own Ollama has not finished.
    own = {"OLLAMA_HOST": url, "OLLAMA_MODELS": str(models), "OLLAMA_NO_CLOUD": "1", "OLLAMA_NOPRUNE": "1"}
    return Server([program, "serve"], env=outside_environment() | own, **_UNSEEN)
