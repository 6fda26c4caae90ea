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

from systems import refusal, this_system

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]  # each process takes 1.5 GB
PINS = ROOT / "packaging" / "pins.txt"
PYTHON = (ROOT / ".python-version").read_text().strip()


def find_python() -> "list[str]":
    """The command for the version that the packages are built for. A version manager's shim may exist and not run."""
    for command in (["python" + PYTHON], ["py", "-" + PYTHON]):
        if shutil.which(command[0]) and subprocess.call([*command, "-c", ""], stderr=subprocess.DEVNULL) == 0:
            return command
    sys.exit(f"Pincite needs Python {PYTHON}, as do its packages: install that beside this one, and run this again.")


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


def require_visual_cpp() -> None:
    runtime = runpy.run_path(str(ROOT / "resources/pincite_resources/visual_cpp.py"))
    if runtime["is_missing"]():
        sys.exit(f"{runtime['MISSING']} {runtime['REMEDY']}")


def is_environment_usable() -> bool:
    """An earlier release may have made it with another Python."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    return settings.exists() and f"version = {PYTHON}." in settings.read_text("utf-8")


def install_packages(extras: str) -> None:
    """Does nothing, and needs no network, when nothing has changed."""
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Pincite's Python packages into {ENVIRONMENT}", flush=True)
    if not is_environment_usable():
        # Without pip, for which Debian needs another package.
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", str(ENVIRONMENT)]
    subprocess.run([*pip, "install", "--constraint", str(PINS), "--editable", f".{extras}"], check=True, cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    reason = refusal(*this_system())
    if reason:
        sys.exit(reason)
    if not sys.version.startswith(PYTHON + "."):
        return subprocess.call([*find_python(), __file__, *arguments])
    require_visual_cpp()
    command = arguments[0] if arguments[:1] in (["test"], ["prepare"], ["bundle"]) else None
    try:
        if sys.platform == "linux":
            install_qt_libraries()
        install_packages("[dev]" if command else "")
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed: the reason is above. It is safe to run this again.")
    for package in ("core", "desktop"):  # where Python may not write bytecode, each process would compile it anew
        compileall.compile_dir(ROOT / package, quiet=1)
    if command == "bundle":
        return subprocess.call([PROGRAMS / "python", ROOT / "packaging" / "bundle.py", *arguments[1:]])
    if command == "test":
        return subprocess.call([PROGRAMS / "pytest", *IN_PARALLEL, *arguments[1:]], cwd=ROOT)
    return 0 if command else subprocess.call([PROGRAMS / "pincite", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
