"""What Windows does differently. Other systems are made to do the same, where they can be."""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
from click.testing import CliRunner

from pincite import Library, StorageError, held_files
from pincite.cli.main import main
from pincite.documents import jobs
from pincite.errors import UnreadableFileError
from pincite.llm.server import Server
from pincite.progress import ignore
from pincite.store.backup import back_up
from pincite.store.store import Store
from pincite_resources import visual_cpp
from support.faults import held_open
from support.pdfs import text_pdf
from support.programs import on_disk

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this fault")


@pytest.mark.parametrize(("chosen", "expected"), [("", "utf-8"), ("cp1252", "cp1252")])
def test_redirected_output_is_utf_8_unless_the_user_chose_otherwise(chosen, expected):
    program = "import sys; sys.stderr.reconfigure(encoding='cp1252'); from pincite.cli.main import main; main(['list'])"
    environment = os.environ | {"PYTHONIOENCODING": chosen}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert "“pincite-cli add PATH”".encode(expected) in done.stderr


@windows_only
def test_an_ollama_that_we_end_takes_its_runner_with_it():
    runner = "import os, time; print(os.getpid(), flush=True); time.sleep(300)"
    program = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {runner!r}])"
    with Server([sys.executable, "-c", program], stdout=subprocess.PIPE) as server:
        started = psutil.Process(int(server.stdout.readline()))
        server.terminate()
    assert psutil.wait_procs([started], timeout=30)[1] == []


def test_a_file_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    old.write_text("old")
    new.write_text("new")
    with ExitStack() as holding:
        holding.enter_context(held_open(old))
        monkeypatch.setattr(held_files.time, "sleep", lambda _: holding.close())
        held_files.replace(new, old)
    assert old.read_text() == "new"


def test_a_copy_that_stays_open_is_erased_at_the_next_start(encoders, tmp_path, monkeypatch):
    monkeypatch.setattr(held_files, "PAUSES", ())
    with Library() as library:
        library.add(text_pdf(tmp_path / "a.pdf", "The crates go to Zanzibar."))
        (copy,) = library.home.glob("files/*.pdf")
        with held_open(copy):
            library.remove("a.pdf")
        assert (library.documents(), copy.exists()) == ([], True)
    with Library() as library:
        library.resume()
    assert (copy.exists(), on_disk(library.home, b"zanzibar")) == (False, [])


def test_a_backup_that_stays_open_is_kept_and_the_remedy_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(held_files, "PAUSES", ())
    store, file = Store(tmp_path / "home"), tmp_path / "backup.zip"
    with closing(store.sqlite):
        back_up(store, file, ignore)
        before = file.stat()
        with held_open(file), pytest.raises(StorageError, match="Another program may have it open"):
            back_up(store, file, ignore)
    assert file.stat().st_mtime_ns == before.st_mtime_ns


@windows_only
def test_the_visual_cpp_runtime_is_looked_for_in_the_system_and_beside_python(tmp_path, monkeypatch):
    assert not visual_cpp.is_missing()
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    assert visual_cpp.is_missing()


@pytest.mark.parametrize("command", ["doctor", "list"])
def test_a_missing_visual_cpp_runtime_is_named(monkeypatch, command):
    monkeypatch.setattr(visual_cpp, "is_missing", lambda: True)
    result = CliRunner().invoke(main, [command])
    assert result.exit_code == 1
    assert "Visual C++ runtime" in result.output and "winget install" in result.output


def test_a_closed_library_holds_no_file_open_for_threads_that_have_ended():
    gc.disable()  # or a collection might close what was left
    try:
        with Library() as library:
            for _ in range(3):
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(library.documents).result()
        assert list(library.home.glob("library.db-*")) == []  # SQLite deletes these with its last connection
    finally:
        gc.enable()


def test_a_file_that_fails_to_open_is_let_go_while_its_error_is_kept(tmp_path):
    (file := tmp_path / "cut.pdf").write_text("%PDF-1.7 cut short")
    with pytest.raises(UnreadableFileError) as kept:
        jobs.prepare(str(file), ".pdf", None)
    assert kept.value.__cause__
    assert str(file) not in [one.path for one in psutil.Process().open_files()]
