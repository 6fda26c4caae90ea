import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SYSTEMS = runpy.run_path(str(ROOT / "packaging/systems.py"))


@pytest.mark.parametrize(
    "system",
    [("win-amd64", ""), ("macos-arm64", "14.0"), ("macos-arm64", "26.1"), ("linux-x86_64", "2.34")],
)
def test_systems_that_the_packages_are_built_for_pass(system):
    assert SYSTEMS["refusal"](*system) == ""


@pytest.mark.parametrize(
    ("system", "version", "named"),
    [
        ("win-arm64", "", "ARM"),
        ("win32", "", "32 bits"),
        ("macos-x86_64", "15.2", "Apple silicon"),
        ("macos-arm64", "13.6.1", "macOS 14"),
        ("linux-x86_64", "2.4", "glibc 2.34"),
        ("linux-x86_64", "", "glibc 2.34"),
        ("linux-aarch64", "2.36", "glibc 2.39"),
        ("linux-riscv64", "2.40", "riscv64"),
    ],
)
def test_the_others_are_told_why_not(system, version, named):
    assert named in SYSTEMS["refusal"](system, version)


def test_a_missing_python_is_named_before_anything_is_installed(tmp_path):
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    (tmp_path / ".python-version").write_text("3.99\n")
    done = subprocess.run([sys.executable, tmp_path / "packaging/start.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Pincite needs Python 3.99")
    assert not (tmp_path / ".venv").exists()
