import shutil
import threading
from itertools import pairwise

import httpx
import pytest

from pincite import SUGGESTED_MODEL, Library, Settings
from pincite.llm import server
from pincite.llm.address import DEFAULT_URL, ollama_address
from support.programs import free_port
from support.scripted_ollama import ScriptedOllama

DOSE = "What is the starting dose of velorastat?"


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("", DEFAULT_URL),
        ("0.0.0.0", DEFAULT_URL),
        ("localhost", DEFAULT_URL),
        (":5000", "http://127.0.0.1:5000"),
        ("http://0.0.0.0:5000/", "http://127.0.0.1:5000"),
        ("http://localhost", "http://127.0.0.1:80"),
        ("[::1]:5000", "http://[::1]:5000"),
    ],
)
def test_a_loopback_host_is_honoured(monkeypatch, given, url):
    monkeypatch.setenv("OLLAMA_HOST", given)
    assert (ollama_address().url, ollama_address().notice) == (url, None)


@pytest.mark.parametrize(
    "given",
    [
        "192.0.2.7:11434",
        "https://example.invalid",
        "127.0.0.1.example.invalid",
        "localhost@example.invalid",
        "localhost:x",
    ],
)
def test_any_other_host_is_ignored_with_a_notice(monkeypatch, given):
    monkeypatch.setenv("OLLAMA_HOST", given)
    assert ollama_address().url == DEFAULT_URL
    assert "ignored" in ollama_address().notice


def test_only_local_chat_models_are_listed_or_used(sample, ollama):
    ollama.models = {
        "embedder": {"capabilities": ["embedding"]},
        "big:120b-cloud": {},
        "alias": {"remote_host": "https://example.invalid"},
        "coder:3b": {"size": 3_000_000_000},
        "tiny": {"size": 100_000_000},
        "general:4b": {"size": 2_400_000_000},
    }
    assert [model.name for model in sample.model_status().models] == ["coder:3b", "tiny", "general:4b"]
    answer = sample.ask(DOSE, settings=Settings(model="alias"))
    assert [chat["model"] for chat in ollama.chats] == ["general:4b"]
    assert "alias is not a local model" in answer.notes[0]


def test_without_a_chat_model_one_is_offered_and_pulled(sample, ollama):
    ollama.models = {"embedder": {"capabilities": ["embedding"]}}
    assert f"ollama pull {SUGGESTED_MODEL}" in sample.ask(DOSE).notes[0]
    progress = []
    sample.pull_model(on_progress=progress.append)
    assert [(step.done, step.total) for step in progress[:2]] == [(0, 4_000_000), (4_000_000, 4_000_000)]
    assert sample.model_status().model.name == SUGGESTED_MODEL


def test_without_ollama_answers_are_quotes_until_it_appears(sample_home, monkeypatch):
    port = free_port()
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{port}")
    with Library() as library:
        answer = library.ask(DOSE)
        assert (answer.kind, library.model_status().state) == ("quotes", "absent")
        assert "ollama.com/download" in answer.notes[0]
        appeared = ScriptedOllama(port)
        appeared.reply = ["The starting dose is 40 mg."]
        assert library.ask(DOSE).kind == "model"
        appeared.close()


def test_an_ollama_that_will_not_start_has_its_own_next_step(sample_home, monkeypatch):
    monkeypatch.setattr(server, "find_ollama", lambda: str(sample_home / "broken-program"))
    with Library() as library:
        assert "ollama serve" in library.model_status().next_step


@pytest.fixture
def real(real_ollama, sample_home, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", real_ollama["OLLAMA_HOST"])
    with Library() as library:
        yield library


def ask_ollama(host, path):
    return httpx.get(f"http://{host}{path}", trust_env=False).json()


def test_a_real_model_is_loaded_ahead_and_its_sentences_are_checked(real, real_ollama):
    real.load_model()
    (loaded,) = ask_ollama(real_ollama["OLLAMA_HOST"], "/api/ps")["models"]
    assert (loaded["name"], loaded["context_length"]) == ("tiny:latest", 8192)

    answer = real.ask(DOSE)
    assert answer.model == "tiny:latest"
    assert answer.refused or answer.cited
    sources = " ".join(f"{entry.heading} {entry.text}" for entry in answer.evidence)
    shown = " ".join(sentence.text for sentence in answer.sentences if not sentence.held_back)
    assert all(f"{amount} mg" in sources for amount, unit in pairwise(shown.split()) if unit == "mg")


def test_a_real_model_can_be_stopped(real):
    stop = threading.Event()
    answer = real.ask(
        "What are the exclusion criteria?", on_draft=lambda _: threading.Timer(0.2, stop.set).start(), stop=stop
    )
    assert not answer.complete


def test_a_stopped_real_ollama_is_started_without_cloud_and_ended_again(real_ollama, monkeypatch):
    host = f"127.0.0.1:{free_port()}"
    monkeypatch.setenv("OLLAMA_HOST", host)
    monkeypatch.setenv("OLLAMA_MODELS", real_ollama["OLLAMA_MODELS"])
    monkeypatch.setattr(server, "find_ollama", lambda: shutil.which("ollama"))
    with Library() as library:
        assert library.model_status().model.name == "tiny:latest"
        assert ask_ollama(host, "/api/status")["cloud"]["disabled"]
    with pytest.raises(httpx.ConnectError):
        ask_ollama(host, "/api/status")


def test_a_thought_that_the_template_opened_is_in_no_draft(sample, ollama):
    ollama.models = {"thinker": {"template": "{{ .Prompt }}<think>"}}
    ollama.reply = [
        "The starting dose is 40 mg. ",
        "Or not. ",
        "Hm.</thi",
        "nk>\nThe starting dose is 40 mg once daily.",
    ]
    drafts = []
    answer = sample.ask(DOSE, on_draft=drafts.append)
    written = {s.text for shown in (*drafts, answer) if shown.kind == "model" for s in shown.sentences}
    assert written == {"The starting dose is 40 mg once daily."}
