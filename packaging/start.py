"""Set Pincite up in .venv, then open it.

python3 packaging/start.py [FILE...]      open the window
python3 packaging/start.py test [ARG...]  run the tests; the arguments go to pytest
python3 packaging/start.py prepare        set up for development and do nothing more
python3 packaging/start.py bundle         build the application for people without Python
"""

import compileall
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "packaging" / "pins.txt"


def install_qt_libraries() -> None:
    missing = runpy.run_path(str(ROOT / "resources/pincite_resources/qt_libraries.py"))["missing_packages"]()
    if not missing:
        return
    print(f"Qt needs system libraries that are missing. Installing with apt-get: {' '.join(missing)}", flush=True)
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    if not all(map(shutil.which, apt)):
        sys.exit(f"That needs {' and '.join(apt)}. Install these packages another way, then run this again.")
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *missing], check=True)


def install_packages(extras: str) -> None:
    """Does nothing, and needs no network, when nothing has changed."""
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Pincite's Python packages into {ENVIRONMENT}", flush=True)
    if not PROGRAMS.exists():
        venv.create(ENVIRONMENT, symlinks=os.name != "nt")  # without pip, for which Debian needs another package
    pip = [sys.executable, "-m", "pip", "--python", str(ENVIRONMENT)]
    subprocess.run([*pip, "install", "--constraint", str(PINS), "--editable", f".{extras}"], check=True, cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pincite needs Python 3.11 or later.")
    command = arguments[0] if arguments[:1] in (["test"], ["prepare"], ["bundle"]) else None
    try:
        if sys.platform == "linux":
            install_qt_libraries()
        install_packages({"bundle": "[bundle]", None: ""}.get(command, "[dev]"))
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed: the reason is above. It is safe to run this again.")
    for package in ("core", "desktop"):  # where Python may not write bytecode, each process would compile it anew
        compileall.compile_dir(ROOT / package, quiet=1)
    if command == "bundle":
        return subprocess.call([PROGRAMS / "python", ROOT / "packaging" / "bundle.py", *arguments[1:]])
    if command == "test":
        return subprocess.call([PROGRAMS / "pytest", *arguments[1:]], cwd=ROOT)
    return 0 if command else subprocess.call([PROGRAMS / "pincite", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
