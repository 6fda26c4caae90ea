"""strace sees every socket of every child process, whichever language opened it."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from support.pdfs import lines_pdf
from support.programs import installed, required
from support.scans import scanned

HERE = Path(__file__).parent
PROXIES = ("http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
_ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?"([^"]+)"')
DNS = 53

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs strace")


@pytest.fixture
def proxy():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()[1]


@pytest.fixture
def leaks(tmp_path, proxy):
    """Runs a command, and returns what it tried to reach: other hosts, a name server or the proxy."""
    environment = {name: value for name, value in os.environ.items() if name.lower() != "no_proxy"}

    def run(*command):
        watch = ["-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", tmp_path / "trace"]
        proxies = dict.fromkeys(PROXIES, f"http://127.0.0.1:{proxy}")
        own = {"OLLAMA_HOST": os.environ["OLLAMA_HOST"]}
        subprocess.run([required("strace"), *watch, *command], env=environment | proxies | own, check=True)
        reached = {(host, int(port)) for port, host in _ADDRESS.findall((tmp_path / "trace").read_text())}
        return {(host, port) for host, port in reached if host not in ("127.0.0.1", "::1") or port in (proxy, DNS)}

    return run


def test_a_child_that_uses_the_proxy_is_seen(leaks, proxy):
    child = f"import socket; socket.create_connection(('127.0.0.1', {proxy}))"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert leaks(sys.executable, "-c", parent) == {("127.0.0.1", proxy)}


def test_the_windows_whole_journey_stays_on_this_computer(leaks, encoders):
    journey = f"{HERE}/desktop/test_journey.py::test_from_dropping_files_to_coming_back"
    assert leaks(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", journey) == set()


def test_so_do_scans_other_languages_web_pages_and_the_command_line(leaks, encoders, ollama, proxy, tmp_path):
    encoders.install(language="other")
    scanned(lines_pdf(tmp_path / "typed.pdf", ["Descale the kettle every 3 months."]), tmp_path / "in" / "scan.pdf")
    elsewhere = f"http://127.0.0.1:{proxy}"
    (tmp_path / "in" / "page.html").write_text(
        f'<link rel="stylesheet" href="{elsewhere}/a.css"><img src="{elsewhere}/a.png">'
        "<p>Die Miete betr&auml;gt 950 Euro und ist bis zum dritten Werktag zu zahlen.</p>"
    )
    ollama.reply = ["Descale the kettle every 3 months [1]."]
    script = '"$0" add "$1/in" && "$0" ask "How often is the kettle descaled?" && "$0" export "$1/a.pdf" && "$0" doctor'
    assert leaks("sh", "-c", script, installed("pincite-cli"), tmp_path) == set()
    assert len(ollama.chats) == 1
