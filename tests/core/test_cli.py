import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pincite.cli.main import main
from pincite_resources import SAMPLE
from support.pdfs import long_pdf, text_pdf, with_unreadable_pages
from support.programs import installed
from support.scripted_ollama import ScriptedOllama

DOSE = "What is the starting dose of velorastat?"


def run(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.output


def test_add_list_and_remove(tmp_path, encoders):
    file = with_unreadable_pages(tmp_path / "a.pdf", "Some text.")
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
    [["ask"], ["ask", " "], ["ask", DOSE, "--document", "no.pdf"], ["ask", DOSE, "--collection", "No"],
     ["ask", DOSE, "--threshold", "2"], ["ask", DOSE, "--model", "a", "--no-model"], ["remove", "no.pdf"], ["add"]],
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


def test_ollama_is_reached_directly_and_without_a_key_whatever_the_proxy_settings(ollama, encoders):
    proxy = ScriptedOllama()
    ollama.reply = ["The starting dose is 40 mg."]
    proxies = {
        "HTTP_PROXY": f"http://{proxy.host}",
        "https_proxy": f"http://{proxy.host}",
        "ALL_PROXY": f"socks://{proxy.host}",
    }
    environment = {**os.environ, **proxies, "NO_PROXY": "", "no_proxy": "", "OLLAMA_API_KEY": "secret"}
    command = [installed("pincite-cli")]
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


def test_continue_follows_up_the_last_question(sample_home):
    run("ask", DOSE, "--no-model")
    (answer,) = run("ask", "How is it stored?", "--continue", "--no-model", "--json")
    assert (answer["read_as"], "15°C" in answer["answer"]) == ("How is velorastat stored?", True)


def test_verify_covers_the_whole_text(tmp_path, encoders):
    text = " The rent is 900 euros. [1]\n\n- The rent is 90 euros. "
    (tmp_path / "batch").write_text(
        json.dumps({"text": text, "passages": ["The rent is 900 euros."], "question": None})
    )
    ((sentences,),) = (reply.values() for reply in run("verify", "--batch", tmp_path / "batch", "--json"))
    assert "".join(text[sentence["start"] : sentence["end"]] for sentence in sentences) == text
    assert [sentence["supported"] for sentence in sentences] == [True, False]


def test_fit_writes_coefficients_that_separate_its_examples(tmp_path, encoders):
    things = ["kettle", "boiler", "ladder", "freezer", "printer", "scooter", "toaster", "camera"]
    strays = [f"Who founded the {kind} service?" for kind in ("secret", "postal", "civil", "forest")] * 2
    labels = []
    for months, (thing, stray) in enumerate(zip(things, strays, strict=True), 2):
        name = text_pdf(tmp_path / "set/docs" / f"{thing}.pdf", f"Service the {thing} every {months} months.").name
        gold = [{"document": name, "page": 1}]
        labels += [{"question": f"How often is the {thing} serviced?", "kind": "answerable", "gold": gold}]
        labels += [{"question": stray, "kind": "off", "scope": name}]
    (tmp_path / "set/questions.jsonl").write_text("\n".join(map(json.dumps, labels)))
    claims = [("Service it often.", []), ("Service the shiny purple thing.", [[0, 9]]), ("Often service it.", [])]
    (tmp_path / "claims").mkdir()
    lines = (json.dumps({"text": t, "passages": ["Service it often."], "unsupported_spans": bad}) for t, bad in claims)
    (tmp_path / "claims/claims.jsonl").write_text("\n".join(lines))

    report = run("fit", tmp_path / "set", tmp_path / "claims", "--output", tmp_path / "out.json")

    assert "set: right 1.00, errors 0.00" in report
    assert "bad sentences caught 1.00" in report
    assert json.loads((tmp_path / "out.json").read_text())["english"]["gate"]["weights"]["rank_score"] > 0


def test_sections_have_the_fixed_fields(sample_home):
    sections = run("sections", SAMPLE.name, "--template", "contract", "--no-model", "--json")
    assert {"title", "content", "confidence", "band", "sources", "evidence_count"} <= set(sections[0])
    assert [(s["content"], s["evidence_count"]) for s in sections if s["title"] == "Governing law"] == [("", 0)]
    assert "== Dosing\n5.1 Dosing\nThe starting dose" in run("sections", SAMPLE.name)


def test_a_coordinators_work_without_the_window(sample_home, tmp_path):
    text_pdf(tmp_path / "Other" / "b.pdf", "The starting dose is 5 mg.")
    assert [event["event"] for event in run("sync", "--watch", tmp_path / "Other", "--json")] == [
        "searchable",
        "indexed",
    ]
    listed = run("collections", "--rename", "Other", "Trials", "--move", SAMPLE.name, "Trials", "--json")
    assert [(one["collection"], one["documents"]) for one in listed] == [("Documents", 0), ("Trials", 2)]
    assert [card["document"] for card in run("find", "grapefruit", "--no-model", "--json")] == [SAMPLE.name]
    assert len(run("compare", "What is the starting dose?", "--no-model", "--json")) == 2
    run("export", tmp_path / "out.md")
    assert "| b.pdf |" in (tmp_path / "out.md").read_text("utf-8")
    (found,) = run("history", "grapefruit", "documents", "--json")
    assert [one["kind"] for one in run("history", "--delete", found["id"], "--json")] == ["comparison"]
    assert run("stats", "--json")[0]["documents"] == 2
    assert "Trials" in run("collections") + run("stats")
