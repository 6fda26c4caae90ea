import json
import shutil
import sys

import pytest
from click.testing import CliRunner

from pincite.cli.main import main
from pincite.encoders.catalog import EMBEDDER, RERANKER
from pincite.encoders.sources import WEIGHTS_FILE, download, source_in
from pincite.errors import PinciteError, StoppedError
from pincite.locations import models_folder
from pincite.progress import ignore
from pincite_resources import SAMPLE
from support.pdfs import locked_pdf


def run(*arguments, code=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def offline(*_, **__):
    raise PinciteError("Offline.")


def findings(code):
    return {one["check"]: one for one in map(json.loads, run("doctor", "--json", code=code).stdout.splitlines())}


def test_doctor_names_each_remedy(sample_home, tmp_path, monkeypatch):
    healthy = findings(0)
    assert [healthy[check]["state"] for check in ("Processor", "Qt", "Search models", "Library")] == ["ok"] * 4
    assert "ollama.com" in healthy["Ollama"]["remedy"]

    monkeypatch.setenv("PINCITE_MODELS", str(tmp_path / "none"))
    next((sample_home / "files").iterdir()).unlink()
    ill = findings(1)
    assert "pincite-cli models" in ill["Search models"]["remedy"]
    assert (SAMPLE.name in ill["Library"]["detail"], ill["Library"]["remedy"]) == (True, "Add the file again.")
    assert not (tmp_path / "none").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")
def test_doctor_names_the_packages_that_qt_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("PINCITE_MODELS", str(tmp_path / "none"))
    monkeypatch.setattr("pincite_resources.qt_libraries.DEBIAN_PACKAGES", {"libabsent.so.1": "libabsent1"})
    assert "apt-get install libabsent1" in findings(1)["Qt"]["remedy"]


def test_adding_a_file_again_brings_its_lost_copy_back(sample_home):
    next((sample_home / "files").iterdir()).unlink()
    run("add", SAMPLE)
    assert findings(0)["Library"]["state"] == "ok"


def test_models_are_carried_to_a_computer_that_is_never_online(encoders, tmp_path, monkeypatch):
    def interrupt(progress):
        if progress.done > 1e6:
            raise StoppedError

    with pytest.raises(StoppedError), monkeypatch.context() as uncached:
        uncached.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
        download(EMBEDDER, source_in(stick := tmp_path / "stick", EMBEDDER), interrupt)
    assert not (source_in(stick, EMBEDDER) / WEIGHTS_FILE).exists()
    download(EMBEDDER, source_in(stick, EMBEDDER), ignore)
    shutil.copytree(models_folder() / RERANKER.name, tmp_path / "models" / RERANKER.name)  # one is enough to carry

    monkeypatch.setattr("pincite.encoders.fetching.fetch", offline)
    monkeypatch.setenv("PINCITE_MODELS", str(tmp_path / "models"))
    assert "holds no models" in run("models", "--import", tmp_path, code=1).output
    run("models", "--import", stick)
    shutil.rmtree(stick)
    run("add", SAMPLE)
    assert "25°C" in run("ask", "How are the tablets stored?", "--no-model").output


def test_backup_and_restore(sample_home, tmp_path):
    run("backup", tmp_path / "a.zip")
    run("restore", tmp_path / "a.zip", code=2)
    run("remove", SAMPLE.name, "--with-answers")
    run("restore", tmp_path / "a.zip")
    assert run("list").stdout.startswith(f"indexed    {SAMPLE.name}")


def test_a_password_comes_from_standard_input(encoders, tmp_path):
    file = locked_pdf(tmp_path / "a.pdf")
    assert "locked" in run("add", file, code=1).stdout
    added = run("add", file, "--password-file", "-", input="open\n")
    assert "indexed" in added.stdout
    assert "unlocked copy" in added.stderr


def test_text_prints_the_blocks_of_a_page(sample_home):
    blocks = list(map(json.loads, run("text", SAMPLE.name, "--page", 2, "--json").stdout.splitlines()))
    assert {tuple(block) for block in blocks} == {("page", "kind", "level", "number", "text")}
    assert "heading" in {block["kind"] for block in blocks}
    assert max(block["page"] for block in blocks) == 2
    assert blocks[-1]["text"] in run("text", SAMPLE.name).stdout
    assert "no page 999" in run("text", SAMPLE.name, "--page", 999, code=2).output
