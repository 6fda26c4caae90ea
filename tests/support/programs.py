"""Real programs that the tests start."""

import os
import shutil
import socket
import sysconfig

import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def required(program):
    found = shutil.which(program)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


def installed(command):
    return shutil.which(command, path=sysconfig.get_path("scripts"))


def on_disk(folder, word):
    """The files that hold the word."""
    return [file for file in folder.rglob("*") if file.is_file() and word in file.read_bytes().lower()]
