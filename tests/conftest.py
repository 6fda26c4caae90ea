import os
import shutil
import subprocess
import time

import httpx
import pytest
from filelock import FileLock

from pincite import Library
from pincite.encoders.catalog import Encoder
from pincite.encoders.encoders import Encoders
from pincite.encoders.sources import download, find_source, source_in
from pincite.llm import server
from pincite.locations import models_folder
from pincite.progress import ignore
from pincite_resources import SAMPLE
from support.programs import free_port, required
from support.scripted_ollama import ScriptedOllama

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where "offscreen" finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['SYSTEMROOT']}\Fonts")

TEST_MODEL = Encoder("chat model for tests", "HuggingFaceTB/SmolLM2-135M-Instruct", "main", 270)
# One thread, since several wait for each other while other tests have the cores.
MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's library, or finds the user's Ollama."""
    monkeypatch.setenv("PINCITE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{free_port()}")
    monkeypatch.setattr(server, "find_ollama", lambda: None)


@pytest.fixture(scope="session")
def encoders():
    loaded = Encoders(models_folder(), 2)
    loaded.install_optional()
    loaded.load()
    yield loaded
    loaded.close()


@pytest.fixture
def ollama(monkeypatch):
    scripted = ScriptedOllama()
    monkeypatch.setenv("OLLAMA_HOST", scripted.host)
    yield scripted
    scripted.close()


@pytest.fixture
def library(encoders, ollama):
    with Library() as opened:
        yield opened


@pytest.fixture(scope="session")
def indexed_sample(encoders, tmp_path_factory):
    with Library(tmp_path_factory.mktemp("sample")) as library:
        library.add(SAMPLE)
        return library.home


@pytest.fixture
def sample_home(indexed_sample, tmp_path):
    """The default library, holding the sample."""
    return shutil.copytree(indexed_sample, tmp_path / "home")


@pytest.fixture
def sample(sample_home, ollama):
    with Library() as opened:
        yield opened


@pytest.fixture(scope="session")
def real_ollama(tmp_path_factory):
    """The environment of a real, running Ollama that has one small model."""
    program, folder = required("ollama"), tmp_path_factory.mktemp("ollama")
    with FileLock(models_folder() / "tests.lock"):
        if not find_source(TEST_MODEL, models_folder()):
            download(TEST_MODEL, source_in(models_folder(), TEST_MODEL), ignore)
    shutil.copytree(source_in(models_folder(), TEST_MODEL), folder, dirs_exist_ok=True)
    (folder / "Modelfile").write_text(MODELFILE)
    own = {"OLLAMA_HOST": f"127.0.0.1:{free_port()}", "OLLAMA_MODELS": str(tmp_path_factory.mktemp("models"))}
    environment = {**os.environ, **own, "OLLAMA_NO_CLOUD": "1"}
    with subprocess.Popen(
        [program, "serve"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while process.poll() is None:
                try:
                    httpx.get(f"http://{own['OLLAMA_HOST']}", trust_env=False)
                    break
                except httpx.TransportError:
                    time.sleep(0.1)
            subprocess.run([program, "create", "tiny"], env=environment, cwd=folder, check=True, capture_output=True)
            yield own
        finally:
            process.terminate()
