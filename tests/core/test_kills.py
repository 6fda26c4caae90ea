"""PINCITE_KILLS=100 runs the long form."""

import json
import os
import random
import subprocess
import sys
import time

import psutil
import pytest

from pincite import Library
from pincite_resources import SAMPLE
from support import busy_user
from support.pdfs import lines_pdf
from support.programs import on_disk

KILLS = int(os.environ.get("PINCITE_KILLS", "4"))
WORDS = ("zanzibar", "timbuktu", "samarkand", "kathmandu")


def run_until_killed(folder, seed):
    with subprocess.Popen([sys.executable, busy_user.__file__, folder, str(seed)], stdout=subprocess.PIPE) as user:
        assert json.loads(user.stdout.readline()) == ["ready"]
        time.sleep(random.Random(seed).uniform(0, 2.5))
        assert user.poll() is None
        workers = psutil.Process(user.pid).children(recursive=True)
        user.kill()
        notes = [json.loads(line) for line in user.stdout]  # ends once the workers have let go of it too
    assert psutil.wait_procs(workers, timeout=5)[1] == [] or all(
        w.status() == psutil.STATUS_ZOMBIE for w in workers if w.is_running()
    )
    return notes


@pytest.mark.timeout(60 + 30 * KILLS)
def test_whatever_was_acknowledged_survives_a_kill_exactly_once(encoders, tmp_path):
    for word in WORDS:
        lines_pdf(
            tmp_path / "files" / f"{word}.pdf",
            *([f"Crate {n} of page {page} goes to {word}." for n in range(20)] for page in range(3)),
        )
    with Library() as library:
        library.add(SAMPLE, collection="Kept")
    acknowledged = {"document": {}, "answer": {}}  # None where the kill came between beginning and acknowledging

    for seed in range(KILLS):
        for kind, key, state in run_until_killed(tmp_path / "files", seed):
            acknowledged[kind][key] = state
        with Library() as library:
            library.resume()
            documents, store = library.documents(), library._store
            names = [document.name for document in documents]
            ratings = dict(store.sqlite.rows("SELECT answer_id, kind FROM feedback"))
            assert store.sqlite.value("PRAGMA integrity_check") == "ok"
            assert {document.state for document in documents} == {"indexed"}
            assert len(set(names)) == len(names)
            assert all(held in (None, name in names) for name, held in acknowledged["document"].items())
            assert all(
                library.history.answer(i) and rating in (None, ratings.get(i))
                for i, rating in acknowledged["answer"].items()
            )
            assert store.vectors["english"].count() == sum(document.passages for document in documents)
            assert {file.stem for file in (library.home / "files").iterdir()} == {d.content for d in documents}
        assert [
            word for word in WORDS if f"{word}.pdf" not in names and on_disk(library.home, f"to {word}".encode())
        ] == []
    assert all(acknowledged.values())
