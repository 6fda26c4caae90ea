import os
import shutil
import threading
import time

import psutil
import pytest

from pincite import Library, PinciteError, StoppedError, UnreadableFileError, UsageError
from pincite.documents import jobs
from pincite.documents.workers import Workers
from pincite.indexing import intake
from pincite_resources import SAMPLE
from support.pdfs import locked_pdf, long_pdf, text_pdf
from support.programs import on_disk

KETTLE = "Descale the kettle with citric acid every 3 months."
QUESTION = "How often should the kettle be descaled?"


def outcomes(events):
    return {event.document: event.event for event in events}


def test_bad_files_get_their_reason_and_the_others_index(library, tmp_path):
    folder = tmp_path / "drop"
    whole = long_pdf(tmp_path / "whole.pdf", 6).read_bytes()
    text_pdf(folder / "deep" / "GOOD.PDF", KETTLE)
    text_pdf(folder / "scan.pdf", "")
    locked_pdf(folder / "locked.pdf")
    (folder / "empty.pdf").touch()
    (folder / "cut.pdf").write_bytes(whole[: len(whole) // 2])
    (folder / "page.pdf").write_text("<html><body>Please sign in</body></html>")
    (folder / "._GOOD.PDF").write_text("resource fork")
    (folder / "setup.exe").write_text("not asked for")

    library.add(folder, tmp_path / "missing.pdf")

    documents = {document.name: document for document in library.documents()}
    assert documents.pop("GOOD.PDF").state == "indexed"
    causes = {
        "scan": "No page has text",
        "locked": "password",
        "empty": "empty",
        "cut": "cut short",
        "page": "not a PDF",
        "missing": "no such file",
    }
    assert set(documents) == {f"{name}.pdf" for name in causes}
    for name, cause in causes.items():
        assert documents[f"{name}.pdf"].state == "failed"
        assert cause in documents[f"{name}.pdf"].reason
    assert len(list((library.home / "files").iterdir())) == 1


def test_a_folder_without_documents_says_so(library, tmp_path):
    (tmp_path / "bare").mkdir()
    with pytest.raises(PinciteError, match=r"No document.*Word"):
        library.add(tmp_path / "bare")


def test_a_parser_that_hangs_or_crashes_costs_one_file():
    workers = Workers(1)
    with pytest.raises(UnreadableFileError, match="took more than"):
        workers.run(time.sleep, 60, seconds=0.2)
    with pytest.raises(UnreadableFileError, match="crashed"):
        workers.run(os._exit, 9, seconds=60)
    with pytest.raises(ValueError, match="rubbish") as bug:
        workers.run(int, "rubbish", seconds=60)
    assert "Traceback" in str(bug.value.__cause__)
    assert workers.run(abs, -1, seconds=60) == 1
    workers.close()


def test_idle_readers_pass_to_the_next_library_and_busy_ones_end_with_their_own():
    first, second, third = (Workers(1) for _ in range(3))
    process = first.run(os.getpid, seconds=60)
    first.close()
    assert second.run(os.getpid, seconds=60) == process
    (stop := threading.Event()).set()
    with pytest.raises(StoppedError):
        second.run(time.sleep, 60, seconds=60, stop=stop)
    second.close()
    assert not psutil.pid_exists(process)
    assert third.run(os.getpid, seconds=60) != process
    third.close()


def test_a_file_read_in_parts_is_read_the_same(tmp_path):
    file = str(shutil.copy(SAMPLE, tmp_path))
    whole = jobs.read(file)
    parts = [jobs.read_part(file, pages) for pages in (range(1, 3), range(3, len(whole.profile.sizes) + 1))]
    assert jobs.read(file, parts=parts) == whole


def test_a_long_file_is_shared_among_the_readers_and_loses_no_page(library, tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "PAGES_A_PART", 2)
    file = long_pdf(tmp_path / "long.pdf", 7)
    library.add(file)
    assert list(library._store.passages.between(0, 2**62).values()) == jobs.read(str(file)).passages


def test_the_same_file_twice_is_kept_once(library, tmp_path):
    first = text_pdf(tmp_path / "a.pdf", KETTLE)
    renamed = shutil.copy(first, tmp_path / "b.pdf")
    assert sorted(outcomes(library.add(first, renamed)).values()) == ["duplicate", "indexed"]
    (kept,) = library.documents()
    again = library.add(first, renamed)
    assert [event.event for event in again] == ["duplicate", "duplicate"]
    assert f"Already in the library as {kept.name}." in [event.reason for event in again]
    assert library.documents() == [kept]


def test_content_is_erased_with_its_last_entry(library, tmp_path):
    file = text_pdf(tmp_path / "a.pdf", KETTLE)
    library.add(file, collection="Home")
    library.add(file, collection="Work")
    with pytest.raises(UsageError, match="several documents"):
        library.remove("a.pdf")
    library.remove("a.pdf", "Home")
    assert library.ask(QUESTION).evidence[0].collection == "Work"


def test_an_edited_file_replaces_its_version_and_old_answers_say_so(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", KETTLE))
    old = library.ask(QUESTION)
    library.add(text_pdf(tmp_path / "a.pdf", KETTLE.replace("3 months", "6 weeks")))
    assert [entry.text for entry in library.ask(QUESTION).evidence] == [KETTLE.replace("3 months", "6 weeks")]
    assert library.history.answers(old.conversation)[0].evidence[0].text == KETTLE
    with pytest.raises(UnreadableFileError, match="changed or removed"):
        library.pages.profile(old.evidence[0].content)


def test_a_broken_new_version_keeps_the_old_one(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", KETTLE))
    (tmp_path / "a.pdf").write_bytes(b"")
    assert outcomes(library.add(tmp_path / "a.pdf")) == {"a.pdf": "failed"}
    assert "3 months" in library.ask(QUESTION).text


not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows forbids the signs, and paths over 260 letters")
POSIX_NAMES = [pytest.param(name, marks=not_on_windows) for name in ("<b>.pdf", "x" * 200 + ".pdf")]


@pytest.mark.parametrize("name", ["手册 café.pdf", "it's 100% #1.pdf", *POSIX_NAMES])
def test_any_name_can_be_added_cited_opened_and_removed(library, tmp_path, name):
    file = text_pdf(tmp_path / name, KETTLE)
    library.add(file)
    file.unlink()
    (evidence,) = library.ask(QUESTION, documents=[name]).evidence
    assert evidence.source == f"{name}, page 1"
    assert library.pages.render(evidence.content, 1, 1.0).width == 595
    library.remove(name)
    assert library.documents() == []


def test_namesakes_are_told_apart_by_folder(library, tmp_path):
    library.add(text_pdf(tmp_path / "old" / "a.pdf", KETTLE), text_pdf(tmp_path / "new" / "a.pdf", "Other text."))
    assert [document.name for document in library.documents()] == ["old/a.pdf", "new/a.pdf"]
    with pytest.raises(UsageError, match="several documents"):
        library.ask(QUESTION, documents=["a.pdf"])
    assert not library.ask(QUESTION, documents=["old/a.pdf"]).refused


def test_removal_erases_text_and_vectors(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", "Zanzibar is the secret word."), text_pdf(tmp_path / "b.pdf", KETTLE))
    assert on_disk(library.home, b"zanzibar")
    library.remove("a.pdf")
    assert on_disk(library.home, b"zanzibar") == []
    assert library._store.vectors["english"].count() == 1
    assert (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize("moment", ["waiting", "reading", "searchable", "embedding"])
def test_cancelling_at_any_moment_leaves_nothing(library, tmp_path, moment):
    def cancel(event):
        if event.event == moment:
            library.cancel(event.document_id)

    assert outcomes(library.add(long_pdf(tmp_path / "a.pdf"), on_event=cancel)) == {"a.pdf": "cancelled"}
    library.close()
    assert library.documents() == []
    assert on_disk(library.home, b"greas") == []


def test_a_document_answers_before_its_vectors_exist(library, tmp_path):
    answers = []

    def ask(event):
        if event.event == "searchable":
            answers.append(library.ask(QUESTION))

    with library._priority.urgent():  # holds the embedding back
        stop = threading.Event()
        with pytest.raises(StoppedError):
            library.add(
                text_pdf(tmp_path / "a.pdf", KETTLE), on_event=lambda e: (ask(e), answers and stop.set()), stop=stop
            )
    assert "3 months" in answers[0].text
    assert (answers[0].scores.similarity, answers[0].scores.match) == (None, None)
    assert "by keyword only" in answers[0].notes[-1]

    assert library.documents()[0].state == "searchable"
    assert outcomes(library.resume()) == {"a.pdf": "indexed"}
    assert library.ask(QUESTION).scores.similarity > 0.5


def test_vectors_of_another_embedder_are_rebuilt(sample_home):
    (table,) = (sample_home / "vectors").glob("*.lance")
    table.rename(table.with_name("other-embedder.lance"))
    with Library() as library:
        assert library.documents()[0].state == "searchable"
        library.repair()
        assert library.documents()[0].state == "indexed"
    assert list((sample_home / "vectors").glob("*.lance")) == [table]
