import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pincite.cli.main import main
from pincite_resources import SAMPLE
from support.pdfs import long_pdf, text_pdf
from support.programs import installed
from support.scripted_ollama import ScriptedOllama

DOSE = "What is the starting dose of velorastat?"

# Runs pincite-cli, and fails on any look-up or connection but those to the given port of this machine.
WATCHED = """
import os, sys
port = int(sys.argv.pop(1))
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        address = arguments[1] if event == "socket.connect" else arguments
        if tuple(address[:2]) not in (("127.0.0.1", port), (b"127.0.0.1", port)):
            os._exit(77)
sys.addaudithook(watch)
from pincite.cli.main import main
main()
"""


def run(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.output


def test_add_list_and_remove(tmp_path, encoders):
    file = text_pdf(tmp_path / "a.pdf", "Some text.", "")
    (tmp_path / "bad.pdf").touch()
    events = run("add", file, tmp_path / "bad.pdf", "--collection", "Work", "--json", code=1)
    assert [(e["event"], e["pages"]) for e in events if e["document"] == "a.pdf"] == [("searchable", 2), ("indexed", 2)]
    assert [(e["event"], e["reason"]) for e in events if e["document"] == "bad.pdf"] == [
        ("failed", "The file is empty.")
    ]
    assert [event["event"] for event in run("add", file, "--collection", "Work", "--json")] == ["duplicate"]
    run("remove", "bad.pdf")
    expected = {
        "document": "a.pdf",
        "collection": "Work",
        "pages": 2,
        "passages": 1,
        "state": "indexed",
        "unreadable_pages": [2],
    }
    (listed,) = run("list", "--json")
    assert expected.items() <= listed.items()
    assert "no readable text on page 2" in run("list")


def test_an_answer_has_the_fixed_fields(sample_home, ollama):
    ollama.reply = ["The starting dose is 40 mg once daily. It is 100% safe."]
    (answer,) = run("ask", DOSE, "--model", "writer", "--json")
    assert {
        "question",
        "answer",
        "refused",
        "confidence",
        "band",
        "sources",
        "evidence",
        "held_back",
        "scores",
        "seconds",
    } <= set(answer)
    assert {"n", "document", "page", "last_page", "text", "relevance"} <= set(answer["evidence"][0])
    assert {"similarity", "relevance", "match", "coverage", "support", "confidence"} <= set(answer["scores"])
    assert (answer["sources"], answer["held_back"]) == ([f"{SAMPLE.name}, page 2"], ["It is 100% safe."])
    assert run("ask", DOSE).count("The starting dose is 40 mg once daily. [1]") == 1


def test_a_batch_is_answered_in_order(sample_home, ollama, tmp_path):
    lines = [{"question": DOSE, "scope": SAMPLE.name}, {"question": "What is quantum physics?", "scope": None}]
    (tmp_path / "batch").write_text("\r\n\r\n".join(map(json.dumps, lines)), "utf-8-sig")
    answers = run("ask", "--batch", tmp_path / "batch", "--no-model", "--json")
    assert [(a["question"], a["refused"]) for a in answers] == [(DOSE, False), ("What is quantum physics?", True)]
    assert ollama.requests == []
    (tmp_path / "batch").write_text('{"question": "Why?"}\n{"scope": null}')
    assert "line 2" in run("ask", "--batch", tmp_path / "batch", code=2)


def test_debug_explains_every_candidate(sample_home, ollama):
    candidates = run("debug", DOSE, "--threshold", "0.6", "--json")
    assert (candidates[0]["kept"], candidates[0]["reason"]) == (True, "within the cutoff")
    assert (candidates[-1]["kept"], candidates[-1]["reason"]) == (False, "below the threshold")
    assert "Threshold 0.50" in run("debug", DOSE)
    assert ollama.requests == []


@pytest.mark.parametrize(
    "arguments",
    [["ask"], ["ask", " "], ["ask", DOSE, "--document", "no.pdf"], ["ask", DOSE, "--collection", "No"], ["ask", DOSE, "--threshold", "2"],
     ["ask", DOSE, "--model", "a", "--no-model"], ["remove", "no.pdf"], ["add"]],
)  # fmt: skip
def test_a_wrong_call_exits_2(sample_home, arguments):
    assert "Error" in run(*arguments, code=2)


def test_killed_while_indexing_it_resumes(tmp_path, encoders):
    file = long_pdf(tmp_path / "a.pdf", 80)
    with subprocess.Popen([installed("pincite-cli"), "add", file, "--json"], stdout=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["event"] == "searchable"
        process.kill()
    assert run("list", "--json")[0]["state"] == "searchable"
    assert run("add", file, "--json")[-1]["event"] == "indexed"


def test_nothing_but_ollama_is_contacted_whatever_the_proxy_settings(ollama, encoders):
    proxy = ScriptedOllama()
    ollama.reply = ["The starting dose is 40 mg."]
    proxies = {
        "HTTP_PROXY": f"http://{proxy.host}",
        "https_proxy": f"http://{proxy.host}",
        "ALL_PROXY": f"socks://{proxy.host}",
    }
    environment = {**os.environ, **proxies, "NO_PROXY": "", "no_proxy": "", "OLLAMA_API_KEY": "secret"}
    command = [sys.executable, "-c", WATCHED, ollama.host.partition(":")[2]]
    subprocess.run([*command, "add", SAMPLE], env=environment, check=True, capture_output=True)
    done = subprocess.run([*command, "ask", DOSE, "--json"], env=environment, check=True, capture_output=True)
    proxy.close()
    assert (json.loads(done.stdout)["kind"], done.stderr, proxy.requests) == ("model", b"", [])
    assert "secret" not in str(ollama.requests)


def test_importing_loads_no_engine_and_turns_telemetry_off():
    engines = "{'fastembed', 'lancedb', 'ollama', 'onnxruntime', 'pymupdf', 'PySide6'}"
    code = f"import os, sys, pincite.cli.main; print({engines} & set(sys.modules), os.environ['ORT_DISABLE_TELEMETRY'])"
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "set() 1\n"
