"""What PyInstaller leaves out shows only when it is needed, so each format and engine of dist/ is made to run once.

packaging/bundle.py runs this file, whose name keeps it out of the other tests.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest
from PIL import Image

from pincite import Library
from pincite.documents.formats.kinds import PICTURES
from pincite_resources import SAMPLE
from support.office_files import WORD, WRITERS
from support.pdfs import drawn_pdf, lines_pdf, locked_pdf, text_pdf
from support.programs import free_port
from support.scans import picture_of
from support.sources import written

DIST = Path(__file__).parents[2] / "dist"
PROGRAMS = DIST / ("Pincite.app/Contents/MacOS" if sys.platform == "darwin" else "pincite")
DOSE = "What is the starting dose of velorastat?"
KETTLE = "Descale the kettle every 3 months."
PARTS = [
    ("heading", "Wq1z"),
    ("paragraph", "The tenant shall pay the wq2z before the end of the month."),
    ("list", ["Wq3z", "Wq4z"]),
    ("table", [["Wq5z", "Wq6z"], ["Wq7z", "Wq8z"]]),
    ("paragraph", "The landlord shall keep the wq9z in good repair."),
]
APPLES = "Apples are picked in the autumn and stored in a cool and dark cellar, where they keep until spring. " * 2
PEARS = "Pears are picked a little earlier and ripen on the kitchen shelf, after which they must be eaten. " * 2

pytestmark = pytest.mark.timeout(1200)  # the first test also waits for the search models to be compiled


@pytest.fixture(autouse=True)
def new_computer(tmp_path_factory, monkeypatch):
    """It has no models, and can download none."""
    folder = tmp_path_factory.getbasetemp()
    monkeypatch.setenv("PINCITE_MODELS", str(folder / "bundle-models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(folder / "hub"))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")


def program(name):
    return shutil.which(name, path=PROGRAMS)


def run(*arguments, code=0, **options):
    command = [program("pincite-cli"), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == code, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    if "--json" in arguments:
        return list(map(json.loads, done.stdout.splitlines()))
    return done.stdout + done.stderr


def stored_texts():
    with Library(may_download=False) as library:
        names = [document.name for document in library.documents()]
        return {name: " ".join(block.text for block in library.text(name)) for name in names}


def test_every_format_is_read(tmp_path):
    for suffix, write in WRITERS.items():
        written(tmp_path / f"a{suffix}", write([*PARTS, ("paragraph", f"It is a {suffix} file.")]))
    written(tmp_path / "old.txt", "The café closes at six, and the naïve owner goes home.".encode("cp1252"))
    run("add", *tmp_path.glob("*.*"))
    texts = stored_texts()
    for suffix in WRITERS:
        assert set(WORD.findall(texts[f"a{suffix}"])) == set(WORD.findall(str(PARTS))), suffix
    assert "café" in texts["old.txt"]
    assert "indexed" in run("add", locked_pdf(tmp_path / "locked.pdf"), "--password-file", "-", input="open\n")


def test_every_kind_of_picture_is_recognised(tmp_path):
    picture = Image.open(io.BytesIO(picture_of(lines_pdf(tmp_path / "typed.pdf", [KETTLE]))))
    files = [tmp_path / f"scan{suffix}" for suffix in PICTURES if suffix not in (".jpeg", ".tiff")]
    for file in files:
        picture.save(file)
    run("add", *files)
    assert stored_texts() == {file.name: KETTLE for file in files}


def test_the_layout_model_reads_columns_and_tables(tmp_path):
    def write(page, text, x, y, width):
        page.insert_text((x, y), textwrap.wrap(text, width))

    def columns(page):
        write(page, PEARS, 320, 200, 40)
        write(page, APPLES, 72, 200, 40)

    def table(page):
        page.insert_text((72, 176), "Fruit" + " " * 31 + "Picking" + " " * 47 + "Keeping", fontname="hebo")
        for y, fruit in zip(range(200, 360, 40), ("Apples", "Pears", "Plums", "Quinces"), strict=True):
            page.draw_line((66, y - 14), (530, y - 14))
            write(page, fruit, 72, y, 26)
            write(page, "Pick them by hand on a dry day in the autumn", 190, y, 26)
            write(page, "Keep them in a cool and dark cellar until spring", 370, y, 26)

    events = run("add", drawn_pdf(tmp_path / "a.pdf", columns, table), "--json")
    assert (events[0]["pages_to_reread"], events[-1]["event"]) == ([1, 2], "reread")
    with Library(may_download=False) as library:
        layouts = library._store.contents.layouts.of(library.documents()[0].content, [1, 2])
    assert all(layout.regions for layout in layouts.values())  # a model that fails leaves a layout without any
    assert "table" in {region.kind for region in layouts[2].regions}


def test_questions_are_answered_checked_and_exported(tmp_path, ollama):
    run("add", SAMPLE, text_pdf(tmp_path / "a.pdf", KETTLE))
    (quoted,) = run("ask", DOSE, "--no-model", "--json")
    assert "40 mg" in quoted["answer"]
    assert quoted["confidence"] >= 0.75  # which it cannot be without the reading model

    ollama.reply = ["The starting dose is 40 mg once daily. It is 100% safe."]
    (checked,) = run("ask", DOSE, "--json")
    assert (checked["kind"], checked["held_back"]) == ("model", ["It is 100% safe."])

    run("compare", DOSE, "--no-model")
    for name, opening in (("out.pdf", b"%PDF"), ("out.xlsx", b"PK")):
        run("export", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(opening)


def test_a_library_is_compared_searched_backed_up_and_erased(tmp_path):
    run("add", text_pdf(tmp_path / "a.pdf", KETTLE), text_pdf(tmp_path / "b.pdf", KETTLE.replace("3", "6")))
    assert "6" in run("diff", "a.pdf", "b.pdf")
    assert len(run("search", "kettle", "--json")) == 2
    run("backup", tmp_path / "backup.zip")
    run("remove", "a.pdf")
    assert list(stored_texts()) == ["b.pdf"]
    run("restore", tmp_path / "backup.zip", "--replace")
    states = {finding["check"]: finding["state"] for finding in run("doctor", "--json")}
    assert {states[check] for check in ("Qt", "Search models", "Reading and checking", "Library")} == {"ok"}
    assert list(stored_texts()) == ["a.pdf", "b.pdf"]


def test_another_language_is_indexed_or_its_model_is_sent_for(tmp_path):
    file = text_pdf(tmp_path / "miete.pdf", "Die monatliche Miete beträgt 950 Euro und ist im Voraus zu zahlen.")
    if any(PROGRAMS.parent.rglob("paraphrase-multilingual-*")):
        assert run("add", file, "--json")[-1]["event"] == "indexed"
    else:
        assert "Check the connection" in run("add", file, code=1)


def test_the_window_opens_and_takes_a_file_in(monkeypatch):
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        monkeypatch.delenv("QT_QPA_PLATFORM")  # the real one needs libraries that "offscreen" does not
    with Library(may_download=False) as library, subprocess.Popen([program("pincite"), SAMPLE]) as window:
        try:
            while [document.state for document in library.documents()] != ["indexed"]:
                assert window.poll() is None
                time.sleep(1)
        finally:
            window.kill()
