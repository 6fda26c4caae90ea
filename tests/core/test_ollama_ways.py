"""Thinking models, versions, templates and model folders. None of it needs a library."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from pincite import ModelError
from pincite.llm import model_folders, server
from pincite.llm.service import Ollama
from pincite.llm.thinking import ThinkingFilter
from pincite.llm.versions import OLDEST
from pincite.progress import ignore
from support.scripted_ollama import BREAK

NEVER = threading.Event()
QUESTION = [{"role": "user", "content": "What is the dose?"}]
ANSWER = "It is <40 mg [1]."
TURNS = "{{ range .Messages }}{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}{{ end }}"
CAN_THINK = {"capabilities": ["completion", "thinking"]}
OPENS_THOUGHT = {"template": TURNS + "<think>\n", **CAN_THINK}
SWITCHES = {"template": TURNS + "{{ if $.Think }}<think>{{ end }}", **CAN_THINK}


@pytest.fixture
def service(tmp_path):
    with closing(Ollama(tmp_path)) as opened:
        yield opened


def chat(service, wanted=None):
    passed = []
    service.client.chat(service.status(wanted, NEVER).model, QUESTION, passed.append, NEVER, passed.clear)
    return "".join(passed)


@pytest.mark.parametrize(
    ("shown", "always", "think"),
    [
        (OPENS_THOUGHT, True, True),
        ({"template": "{% if add_generation_prompt %}<think>{% endif %}"}, True, False),
        ({"modelfile": "RENDERER a\nPARSER qwen3-vl-thinking\n", **CAN_THINK}, True, True),
        ({"architecture": "gptoss", **CAN_THINK}, True, "low"),
        ({"architecture": "gpt-oss", **CAN_THINK}, True, "low"),
        (SWITCHES, False, False),
        ({"template": TURNS, **CAN_THINK}, False, False),
    ],
)
def test_a_model_that_always_thinks_is_known_and_picked_last(ollama, service, shown, always, think):
    ollama.models = {"plain:4b": {"size": 3_000_000_000, **shown}, "thinker-r1": {"size": 100_000_000}}
    assert service.status(None, NEVER).model.name == ("thinker-r1" if always else "plain:4b")
    chat(service, "plain:4b")
    assert ollama.chats[0]["think"] == think


@pytest.mark.parametrize(
    "thought", ["<think>Hm.</think>", "Hm. Or not. </think>", {"message": {"role": "assistant", "thinking": "Hm."}}]
)
def test_one_that_is_seen_to_think_is_remembered(ollama, service, tmp_path, thought):
    ollama.models = {"quiet": {"size": 3_000_000_000}, "tiny": {}}
    ollama.reply = [*(thought if isinstance(thought, str) else [thought]), ANSWER]
    assert chat(service) == ANSWER
    assert service.status(None, NEVER).model.name == Ollama(tmp_path).status(None, NEVER).model.name == "tiny"


def test_an_empty_thought_is_not_thinking(ollama, service):
    ollama.reply = [*"<think>\n\n</think>", ANSWER]
    assert chat(service) == ANSWER
    assert not service.status(None, NEVER).model.always_thinks


@pytest.mark.parametrize("size", [1, 3, 100])
@pytest.mark.parametrize(
    ("expected", "thought"),
    [(True, "Hm. Or not.</think>"), (True, "<think>Hm.</think>"), (True, ""), (False, "[THINK]Hm.[/THINK]")],
)
def test_no_thinking_is_passed_on_however_the_reply_is_split(expected, thought, size):
    passed, text = [], thought + ANSWER
    reply = ThinkingFilter(expected, passed.append, pytest.fail)
    for start in range(0, len(text), size):
        reply.feed(text[start : start + size])
    reply.finish()
    assert "".join(passed) == ANSWER


@pytest.mark.parametrize(("ending", "reason"), [([], "length"), ([BREAK], "stop")])
def test_a_thought_that_is_cut_short_is_no_answer(ollama, service, ending, reason):
    ollama.models, ollama.done_reason = {"a": OPENS_THOUGHT}, reason
    ollama.reply = ["The dose is 40 mg. ", "Or is it? ", *ending]
    assert chat(service) == ""


@pytest.mark.parametrize("bug", [ValueError, ConnectionError])
def test_a_bug_in_a_callback_is_not_blamed_on_ollama(ollama, service, bug):
    def fail(_):
        raise bug

    ollama.reply = [ANSWER]
    with pytest.raises(bug):
        service.client.chat(service.status(None, NEVER).model, QUESTION, fail, NEVER)
    with pytest.raises(bug):
        service.client.pull("a", fail, NEVER)


def test_a_reply_of_the_wrong_shape_is_blamed_on_ollama(ollama, service):
    ollama.reply = [{"message": 7}]
    with pytest.raises(ModelError, match="could not be read"):
        service.client.chat(service.status(None, NEVER).model, QUESTION, ignore, NEVER)
    ollama.version = 7
    assert service.status(None, NEVER).state == "stopped"


@pytest.mark.parametrize("version", [OLDEST, "0.24.0", "0.33.0-rc1", "1.0.0", "0.0.0"])
def test_a_recent_ollama_is_used(ollama, service, version):
    ollama.version = version
    assert service.status(None, NEVER).state == "ready"


@pytest.mark.parametrize("version", ["0.12.5", "0.9.6"])
def test_an_older_one_is_reported(ollama, service, version):
    ollama.version = version
    status = service.status(None, NEVER)
    assert (status.state, status.model) == ("outdated", None)
    assert version in status.cause and OLDEST in status.cause and "Update" in status.remedy


def test_a_stale_certificate_file_or_a_proxy_does_not_matter(ollama, tmp_path):
    stale = {"SSL_CERT_FILE": str(tmp_path / "gone.pem"), "ALL_PROXY": "socks5://127.0.0.1:1"}
    program = "import threading, pincite.llm.service as s; print(s.Ollama().status(None, threading.Event()).state)"
    assert subprocess.check_output([sys.executable, "-c", program], env=os.environ | stale, text=True) == "ready\n"


def test_a_model_without_a_template_is_picked_last_and_said_to_have_none(ollama, service):
    bare = {"template": "{{ .Prompt }}", "size": 3_000_000_000}
    ollama.models = {"bare": bare, "rendered": {**bare, "modelfile": "RENDERER a\n", "size": 1}}
    assert service.status(None, NEVER).model.name == "rendered"
    assert "without a chat template" in service.status("bare", NEVER).notices[0]
    ollama.version = "0.30.0"
    assert Ollama().status("bare", NEVER).notices == ()


@pytest.fixture
def user(tmp_path, monkeypatch):
    """A home with no models, app or service."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("OLLAMA_MODELS", raising=False)
    monkeypatch.setattr(model_folders, "APP_SETTINGS", tmp_path / "db.sqlite")
    monkeypatch.setattr(model_folders, "UNIT_FOLDERS", [tmp_path])
    monkeypatch.setattr(server, "find_ollama", lambda: shutil.which("ollama"))


def set_in_app(folder):
    with closing(sqlite3.connect(model_folders.APP_SETTINGS)) as settings, settings:
        settings.execute("CREATE TABLE settings (id INTEGER, models TEXT)")
        settings.execute("INSERT INTO settings VALUES (1, ?)", [str(folder)])


def set_in_service(folder):
    (units,) = model_folders.UNIT_FOLDERS
    (units / "ollama.service").write_text("[Service]\nEnvironment=OLLAMA_MODELS=/overridden\n")
    (units / "ollama.service.d").mkdir()
    (units / "ollama.service.d" / "override.conf").write_text(f'[Service]\nEnvironment=A=b "OLLAMA_MODELS={folder}"\n')


@pytest.mark.parametrize("set_folder", [set_in_app, set_in_service])
def test_an_ollama_that_we_start_has_the_users_models(real_ollama, user, service, tmp_path, set_folder):
    folder = shutil.copytree(real_ollama["OLLAMA_MODELS"], tmp_path / "my models", copy_function=os.link)
    (unfinished := folder / "blobs" / f"sha256-{'a' * 64}-partial").touch()
    os.utime(unfinished, (0, 0))
    set_folder(folder)
    assert service.status(None, NEVER).model.name == "tiny:latest"
    assert unfinished.exists()


@pytest.mark.parametrize("set_folder", [set_in_app, set_in_service])
def test_or_says_why_it_has_none(real_ollama, user, service, tmp_path, set_folder):
    set_folder(tmp_path / "unplugged")
    status = service.status(None, NEVER)
    assert status.state == "no_model"
    assert str(tmp_path / ".ollama" / "models") in status.notices[0]
    assert f"{tmp_path / 'unplugged'}, which is missing" in status.notices[1]


def test_an_import_that_loses_its_template_says_so(real_ollama, user, service, tmp_path):
    weights = max(Path(real_ollama["OLLAMA_MODELS"], "blobs").iterdir(), key=os.path.getsize).read_bytes()
    start = weights.index(b"{% for message in messages %}")
    (tmp_path / "odd.gguf").write_bytes(weights[:start] + b"?" * 300 + weights[start + 300 :])
    with pytest.raises(ModelError, match="odd:imported without a chat template"):
        service.import_file(tmp_path / "odd.gguf", NEVER)
    (tmp_path / "usual.gguf").write_bytes(weights)
    assert service.import_file(tmp_path / "usual.gguf", NEVER) == "usual:imported"
