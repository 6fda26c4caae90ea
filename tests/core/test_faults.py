"""A passing fault is never a verdict, and a bug is reported as a bug."""

import shutil
from pathlib import Path

import pymupdf
import pytest
from click.testing import CliRunner

from pincite import Library, Settings, not_searched
from pincite.cli.main import main
from pincite.documents import jobs
from pincite.documents.pdf.opening import opened
from pincite.documents.workers import Workers
from pincite.encoders.catalog import EMBEDDERS
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError
from pincite.indexing import retrying
from support.faults import failing
from support.pdfs import lines_pdf, text_pdf
from support.programs import on_disk
from support.scans import scanned

QUOTES = Settings(use_model=False)
RENT = "The rent is 900 euros a month."
NOTES = "# Kettle\n\nDescale the kettle in Zanzibar every 3 months."


def outdate(library, change="source = source"):
    with library._store.sqlite.transaction() as db:
        db.execute(f"UPDATE contents SET reader = 0, {change}")


def copies(library):
    return sorted(file.suffix for file in (library.home / "files").iterdir())


def test_a_file_that_timed_out_is_tried_again_later_or_when_asked(library, tmp_path, monkeypatch):
    with failing(jobs.read):
        library.add(text_pdf(tmp_path / "a.pdf", RENT), text_pdf(tmp_path / "b.pdf", "Boil the egg."))
    assert [(d.state, d.can_retry) for d in library.documents()] == [("failed", True)] * 2
    assert library.sync() == []
    assert [event.event for event in library.retry("a.pdf")] == ["indexed"]
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0)
    assert [(event.document, event.event) for event in library.sync()] == [("b.pdf", "indexed")]
    assert [document.failures for document in library.documents()] == [0, 0]


def test_a_file_that_keeps_failing_does_not_hold_up_every_start(library, tmp_path):
    with failing(jobs.prepare):
        library.add(text_pdf(tmp_path / "a.pdf", RENT))
        assert [len(library.resume()) for _ in range(5)] == [1, 1, 1, 0, 0]


def test_a_page_whose_recognition_was_interrupted_stays_due(library, tmp_path):
    with failing(jobs.recognise):
        library.add(scanned(lines_pdf(tmp_path / "typed.pdf", [RENT]), tmp_path / "scan.pdf"))
    (document,) = library.documents()
    assert (document.pages_to_recognise, document.unreadable_pages) == ((1,), ())
    assert [event.event for event in library.resume()] == ["recognised"]
    assert "900" in library.ask("How much is the rent?", settings=QUOTES).text


def test_an_outdated_reading_stays_due_until_it_has_been_replaced(encoders, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("libraries") / "format-1.zip", tmp_path / "home")
    steps = []
    with Library(on_progress=steps.append) as library:
        assert [step.label for step in steps] == ["Upgrading the library"]
        with failing(jobs.read):
            library.resume()
        assert all(document.is_outdated and not document.reason for document in library.documents())
        assert library.ask("What is the door code?", settings=QUOTES).confidence <= 0.74
        library.repair()
        assert "[redacted]" in library.ask("What is the door code?", settings=QUOTES).text


def test_a_bug_in_the_reader_is_raised_and_costs_one_file(library, tmp_path, monkeypatch):
    def run(self, job, *arguments, real=Workers.run, **limits):
        is_hit = job is jobs.prepare and arguments[1] == ".md"
        return real(self, *((int, "rubbish") if is_hit else (job, *arguments)), **limits)

    (tmp_path / "notes.md").write_text(NOTES)
    with monkeypatch.context() as buggy, pytest.raises(ValueError, match="rubbish"):
        buggy.setattr(Workers, "run", run)
        library.add(tmp_path / "notes.md", text_pdf(tmp_path / "a.pdf", RENT))
    notes, lease = library.documents()
    assert (notes.fault, "damaged" in notes.reason, lease.state) == ("bug", False, "indexed")
    assert [event.event for event in library.resume()] == ["indexed"]


def test_a_bug_in_a_vector_search_keeps_the_vectors(sample, monkeypatch):
    with monkeypatch.context() as buggy, pytest.raises(ValueError, match="rubbish"):
        buggy.setattr("lancedb.table.LanceTable.search", lambda *_: int("rubbish"))
        sample.ask("How are the tablets stored?")
    assert sample._store.vectors["english"].count() == sample.documents()[0].passages


def test_the_source_is_kept_backed_up_and_erased_with_its_pdf(library, tmp_path):
    (file := tmp_path / "notes.md").write_text(NOTES)
    library.add(file)
    file.unlink()
    library.back_up(tmp_path / "backup.zip")
    library.remove("notes.md")
    assert copies(library) == on_disk(library.home, b"zanzibar") == []
    Library.restore(tmp_path / "backup.zip", tmp_path / "elsewhere")
    with Library(tmp_path / "elsewhere") as restored:
        outdate(restored)
        assert [event.event for event in restored.resume()] == ["indexed"]
        assert copies(restored) == [".md", ".pdf"]


@pytest.mark.parametrize("is_there", [True, False])
def test_an_older_entry_gains_its_source_from_the_original(library, tmp_path, is_there):
    (file := tmp_path / "notes.md").write_text(NOTES)
    library.add(file)
    next(library.home.glob("files/*.md")).unlink()
    outdate(library, "source = NULL")
    file.write_text(NOTES if is_there else "Something else.")
    library.resume()
    if not is_there:
        assert "Adding the file again" in CliRunner().invoke(main, ["list"]).stdout
        assert "3 months" in library.ask("How often is the kettle descaled?", settings=QUOTES).text
        file.write_text(NOTES)
        assert [event.event for event in library.add(file)] == ["indexed"]
    assert (library.documents()[0].advice, copies(library)) == (None, [".md", ".pdf"])


def test_a_closer_reading_follows_indexing_and_embeds_nothing_twice(library, tmp_path, monkeypatch):
    library.add(text_pdf(tmp_path / "a.pdf", RENT))
    with library._store.sqlite.transaction() as db:
        db.execute("UPDATE contents SET to_reread = '[1]'")
    with failing(jobs.lay_out):
        assert [event.event for event in library.resume()] == ["failed"]
    assert library.documents()[0].pages_to_reread == (1,)
    events = []
    monkeypatch.setattr(library.encoders, "embed", lambda texts, _: pytest.fail(f"embedded again: {texts}"))
    library.resume(lambda event: events.append(event.event))
    assert events[-3:] == ["indexed", "rereading", "reread"]
    assert library.documents()[0].is_finished


def test_only_a_question_that_needs_the_model_for_other_languages_fetches_it(encoders, tmp_path, monkeypatch):
    def install(self, on_progress=None, stop=None, language="english"):
        if language == "other":
            fetched.append(language)
            raise PinciteError("Offline.")

    fetched, german = [], "Die monatliche Miete beträgt 950 Euro und ist im Voraus zu zahlen."
    monkeypatch.setattr(Encoders, "install", install)
    monkeypatch.setattr(Encoders, "is_at_hand", lambda _, language: language == "english")
    with Library(may_download=False) as library:
        library.add(text_pdf(tmp_path / "a.pdf", RENT), text_pdf(tmp_path / "miete.pdf", german))
        outdate(library)
    assert "900" in CliRunner().invoke(main, ["ask", "How much is the rent?", "--no-model"]).stdout
    assert fetched == []
    CliRunner().invoke(main, ["ask", "Wie hoch ist die monatliche Miete?", "--no-model"])
    assert fetched == ["other"]


def test_a_repair_leaves_the_slow_pages_to_a_later_run(library, tmp_path):
    with failing(jobs.recognise):
        library.add(scanned(lines_pdf(tmp_path / "typed.pdf", [RENT]), tmp_path / "scan.pdf"))
    outdate(library)
    result = CliRunner().invoke(main, ["search", "rent"])
    assert "pincite-cli sync" in result.stderr
    assert [(d.is_outdated, d.pages_to_recognise) for d in library.documents()] == [(False, (1,))]


def test_an_earlier_version_gives_no_confident_answer_and_no_silent_count(library, tmp_path):
    library.add(file := text_pdf(tmp_path / "a.pdf", RENT))
    file.write_bytes(file.read_bytes()[:200])
    library.add(file)
    assert library.ask("How much is the rent?", settings=QUOTES).confidence <= 0.74
    assert "earlier version was searched: a.pdf" in not_searched(library.documents())[0]


def test_a_name_goes_from_all_that_the_user_wrote_about_other_documents(library, tmp_path):
    library.add(text_pdf(tmp_path / "Zanzibar.pdf", "Boil the egg."), text_pdf(tmp_path / "a.pdf", RENT))
    naming = library.ask("Is the rent as in zanzibar.pdf?", documents=["a.pdf"], settings=QUOTES)
    staying = library.ask("How much is the rent?", documents=["a.pdf"], settings=QUOTES)
    library.corrections.mark(naming, staying.evidence[0])
    library.feedback.rate(staying.id, "dislike", correction="See Zanzibar.pdf")
    library.history.rename(staying.conversation, "On ZANZIBAR.PDF")
    library.remove("Zanzibar.pdf", with_answers=True)
    assert [conversation.title for conversation in library.history.conversations()] == ["On [erased]"]
    assert not [file for file in library.home.glob("library.db*") if b"zanzibar" in file.read_bytes().lower()]


def test_a_question_does_not_fetch_a_model_that_was_deleted(encoders, tmp_path, monkeypatch):
    with Library() as library:
        library.add(text_pdf(tmp_path / "miete.pdf", "Die monatliche Miete beträgt 950 Euro und ist im Voraus fällig."))
    monkeypatch.setattr(Encoders, "is_at_hand", lambda _, language: language == "english")
    with Library(may_download=False) as library:
        library.warm_up()
        answer = library.ask("Wie hoch ist die monatliche Miete?", settings=QUOTES)
        assert "by keyword only" in answer.notes[0]
        assert EMBEDDERS["other"] not in library.encoders._loaded
        monkeypatch.undo()
        assert [event.event for event in library.resume()] == ["indexed"]


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (pymupdf.mupdf.FzErrorSystem("malloc (900 bytes) failed"), MemoryError),
        (RuntimeError("code=2: realloc (900 bytes) failed"), MemoryError),
        (pymupdf.mupdf.FzErrorFormat("no font called Allocation, or alloc"), PinciteError),
        (RecursionError(), RecursionError),
    ],
)
def test_a_fault_in_an_open_pdf_is_known_by_its_kind(tmp_path, fault, raised):
    with pytest.raises(raised), opened(str(text_pdf(tmp_path / "a.pdf", RENT))):
        raise fault
