import hashlib
import os
import random
import select
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pincite import PinciteError, StoppedError
from pincite.encoders.catalog import EMBEDDER
from pincite.encoders.sources import WEIGHTS_FILE, download
from pincite.progress import ignore
from support.programs import free_port

WEIGHTS = random.Random(0).randbytes(300_000)
PIECE = 100_000


class Hub(BaseHTTPRequestHandler):
    """Like huggingface.co: it describes the weights, Xet included, and redirects to where they are stored."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        hub = self.server
        if self.path.endswith(WEIGHTS_FILE):
            described = {"X-Linked-Etag": f'"{hashlib.sha256(WEIGHTS).hexdigest()}"', "X-Xet-Hash": "a" * 64}
            self._send(302, b"", {"Location": "/stored", **described})
        elif self.path != "/stored":
            self._send(hub.status, b"{}", {})
        else:
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.takes_ranges else 0
            fault = hub.faults.pop(0) if hub.faults and self.command == "GET" else None
            hub.starts += [start] if self.command == "GET" else []
            self._send(206 if start else 200, WEIGHTS[start:], {"ETag": f'"{"a" * 64}"'}, PIECE if fault else None)
            if fault == "stall":
                select.select([self.connection], [], [], 60)

    do_HEAD = do_GET

    def _send(self, status, body, headers, at_most=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:at_most])


def point_at(url, monkeypatch):
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setenv("HF_ENDPOINT", url)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.faults, server.starts, server.takes_ranges, server.status = [], [], True, 200
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        point_at(f"http://127.0.0.1:{server.server_port}", monkeypatch)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def cancel_when_stalled(hub, folder):
    def cancel(progress):
        if progress.done == PIECE:
            raise StoppedError

    hub.faults = ["stall"]
    with pytest.raises(StoppedError):
        download(EMBEDDER, folder, cancel)
    assert not (folder / WEIGHTS_FILE).exists()


@pytest.mark.parametrize(("takes_ranges", "starts"), [(True, [0, PIECE]), (False, [0, 0])])
def test_a_stalled_download_can_be_cancelled_and_goes_on_where_it_stopped(hub, tmp_path, takes_ranges, starts):
    hub.takes_ranges = takes_ranges
    cancel_when_stalled(hub, tmp_path)
    download(EMBEDDER, tmp_path, ignore)
    assert ((tmp_path / WEIGHTS_FILE).read_bytes(), hub.starts) == (WEIGHTS, starts)
    assert not list(tmp_path.glob("*.part"))


def test_a_broken_connection_is_made_again_while_that_gains_something(hub, tmp_path):
    hub.faults = ["break"] * 2
    download(EMBEDDER, tmp_path / "a", ignore)
    assert hub.starts == [0, PIECE, 2 * PIECE]
    hub.faults, hub.takes_ranges = ["break"] * 2, False
    with pytest.raises(PinciteError, match="Check the connection"):
        download(EMBEDDER, tmp_path / "b", ignore)


def test_damaged_bytes_are_never_kept(hub, tmp_path):
    (tmp_path / f"{WEIGHTS_FILE}.part").write_bytes(bytes(PIECE))
    with pytest.raises(PinciteError, match="damaged"):
        download(EMBEDDER, tmp_path, ignore)
    (tmp_path / WEIGHTS_FILE).write_bytes(WEIGHTS[:PIECE])
    for _ in range(2):
        download(EMBEDDER, tmp_path, ignore)
    assert ((tmp_path / WEIGHTS_FILE).read_bytes(), hub.starts) == (WEIGHTS, [PIECE, 0])


def test_a_killed_download_goes_on_without_xet_and_logs_nothing(hub, tmp_path):
    program = f"""
import os, pathlib, sys
from pincite.encoders.catalog import EMBEDDER
from pincite.encoders.sources import download
download(EMBEDDER, pathlib.Path(sys.argv[1]), lambda step: sys.argv[2] and step.done == {PIECE} and os._exit(9))
assert "hf_xet" not in sys.modules
"""
    (home := tmp_path / "user").mkdir()
    usual = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "XDG_"))}
    usual |= {"HF_ENDPOINT": os.environ["HF_ENDPOINT"], "HOME": str(home), "USERPROFILE": str(home)}
    hub.faults = ["stall"]
    for dies, code in (("yes", 9), ("", 0)):
        ran = subprocess.run([sys.executable, "-c", program, tmp_path / "model", dies], env=usual, capture_output=True)
        assert (ran.returncode, ran.stdout, ran.stderr) == (code, b"", b"")
    assert (hub.starts, list(home.iterdir())) == ([0, PIECE], [])


@pytest.mark.parametrize("content", [None, "no certificate"])
def test_a_stale_certificate_file_is_named(hub, tmp_path, monkeypatch, content):
    if content:
        (tmp_path / "old.pem").write_text(content)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "old.pem"))
    with pytest.raises(PinciteError, match=r"SSL_CERT_FILE names .*old\.pem"):
        download(EMBEDDER, tmp_path, ignore)


def test_each_other_cause_is_named(hub, tmp_path, monkeypatch):
    def message(folder=tmp_path):
        with pytest.raises(PinciteError) as raised:
            download(EMBEDDER, folder, ignore)
        return str(raised.value)

    (tmp_path / "file").touch()
    assert "cannot be kept" in message(tmp_path / "file" / "folder")
    hub.status = 503
    assert "error 503" in message()
    point_at(f"http://127.0.0.1:{free_port()}", monkeypatch)
    assert "Check the connection" in message()
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE" in message()
    monkeypatch.setenv("https_proxy", "ftp://127.0.0.1:1")
    assert "proxy cannot be used" in message()


def test_a_bug_in_the_listener_is_not_blamed_on_the_connection(hub, tmp_path):
    with pytest.raises(ValueError):
        download(EMBEDDER, tmp_path, lambda progress: progress.done and int("bug"))
