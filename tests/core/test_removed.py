"""Only the user erases."""

import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pymupdf
import pytest
from click.testing import CliRunner

from pincite import DamagedLibraryError, Library, PinciteError, Settings, UsageError, examine
from pincite.cli.main import main
from pincite.store.files import Files
from support.pdfs import text_pdf
from support.programs import on_disk

QUOTES = Settings(use_model=False)
RENT = "How much is the rent?"


def lease(file, rent=900):
    return text_pdf(file, f"The rent is {rent} euros a month.")


def settle(library):
    library.sync()
    return library.sync()


def names(documents):
    return sorted(document.name for document in documents)


def said(library, question=RENT, **options):
    return library.ask(question, settings=QUOTES, **options).text


def run(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.fixture
def watched(library, tmp_path):
    file = lease(tmp_path / "Flat" / "drive" / "lease.pdf")
    text_pdf(tmp_path / "Flat" / "egg.pdf", "Boil the egg.")
    library.folders.watch(tmp_path / "Flat")
    settle(library)
    return file


def test_a_file_that_is_moved_out_and_back_answers_again(library, watched, tmp_path):
    library.move(["lease.pdf"], "Mine")
    away = watched.rename(tmp_path / "away.pdf")
    settle(library)
    (removed,) = library.removed()
    assert (removed.name, removed.cause, removed.size) == ("lease.pdf", "gone", away.stat().st_size)
    assert library.ask(RENT).refused
    away.rename(watched)
    settle(library)
    assert "900" in said(library, collection="Mine")
    assert library.removed() == []


def test_the_documents_of_an_unmounted_subfolder_can_be_brought_back(library, watched):
    shutil.rmtree(watched.parent)
    watched.parent.mkdir()
    settle(library)
    assert library.recover(library.removed()[0].id).state == "indexed"
    settle(library)
    assert "900" in said(library)
    with pytest.raises(UsageError, match="no number"):
        library.recover(1)


def test_a_renamed_file_takes_its_versions_along(library, watched):
    lease(watched, 950)
    settle(library)
    watched.rename(watched.with_name("new.pdf"))
    settle(library)
    assert [(one.name, one.cause) for one in library.removed()] == [("new.pdf", "replaced")]
    library.remove("new.pdf")
    assert on_disk(library.home, b"euros") == on_disk(library.home, b"new.pdf") == []
    assert settle(library) == []


def test_a_name_used_again_in_the_inbox_replaces_nothing(library):
    for rent in (900, 950, 990):
        file = lease(library.folders.inbox / "scan.pdf", rent)
        settle(library)
    os.utime(file, (1, 1))
    settle(library)
    first, second, third = library.documents()
    assert (third.name, library.removed()) == ("scan.pdf", [])
    assert "900" in said(library, documents=[first.name])
    assert "950" in said(library, documents=[second.name])


def test_the_last_five_versions_are_kept_until_the_document_is_erased(library, tmp_path):
    for rent in range(901, 909):
        library.add(lease(tmp_path / "a.pdf", rent))
    assert [entry.text for entry in library.ask(RENT).evidence] == ["The rent is 908 euros a month."]
    assert len(library.removed()) == 5
    assert on_disk(library.home, b"902 euros") == []
    recovered = library.recover(library.removed()[-1].id)
    assert "903" in said(library, documents=[recovered.name])
    assert "908" in said(library, documents=["a.pdf"])
    library.remove("a.pdf", with_answers=True)
    assert (library.removed(), len(list((library.home / "files").iterdir()))) == ([], 1)


def test_a_picture_with_nothing_readable_does_not_replace_a_good_file(library, tmp_path):
    library.add(file := lease(tmp_path / "a.pdf"))
    with pymupdf.open() as document:
        grey = pymupdf.Pixmap(pymupdf.csGRAY, 60, 80, bytes(n % 251 for n in range(4800)), False)
        (page := document.new_page()).insert_image(page.rect, pixmap=grey)
        document.save(file)
    events = []
    library.add(file, on_event=lambda event: events.append(event.event))
    assert ("recognising" in events, events[-1]) == (True, "failed")
    assert "900" in said(library)
    assert (library.documents()[0].state, library.removed()) == ("indexed", [])


def test_an_answer_says_that_the_newer_file_could_not_be_read(library, tmp_path):
    library.add(file := lease(tmp_path / "a.pdf"))
    assert not any("newer file" in note for note in library.ask(RENT).notes)
    file.write_bytes(file.read_bytes()[:200])
    library.add(file)
    assert "newer file of a.pdf could not be read" in library.ask(RENT).notes[-1]


@pytest.mark.parametrize("content", [None, b"", b"rubbish" * 999], ids=["missing", "empty", "damaged"])
def test_a_library_that_has_lost_its_database_is_rebuilt_from_its_copies(library, tmp_path, content):
    (tmp_path / "notes.md").write_text("# Kettle care\n\nDescale the kettle every 3 months.")
    library.add(lease(tmp_path / "a.pdf"), tmp_path / "notes.md")
    library.close()
    copies, database = sorted((library.home / "files").iterdir()), library.home / "library.db"
    database.unlink() if content is None else database.write_bytes(content)
    for _ in range(2):
        assert "pincite-cli rebuild" in run("sync", code=1).output
    run("rebuild")
    with Library() as rebuilt:
        assert "900" in said(rebuilt)
        assert any(name.endswith(".md") for name in names(rebuilt.documents()))
        assert all(document.is_finished for document in rebuilt.documents())
    assert sorted((library.home / "files").iterdir()) == copies


def test_what_is_newer_than_a_backup_outlives_a_lost_or_older_database(library, tmp_path):
    library.add(text_pdf(tmp_path / "egg.pdf", "Boil the egg."))
    library.back_up(backup := tmp_path / "backup.zip")
    library.add(lease(tmp_path / "a.pdf"))
    library.close()
    zipfile.ZipFile(backup).extract("library.db", library.home)
    run("sync")
    assert "rebuild" in list(examine())[-1].remedy
    (library.home / "library.db").unlink()
    run("restore", backup)
    assert "900" in run("ask", RENT, "--no-model").stdout


def test_a_backup_or_export_overwrites_no_document_and_a_backup_no_other_file(library, tmp_path):
    library.add(file := lease(tmp_path / "a.pdf"))
    (other := tmp_path / "thesis.zip").write_text("years of work")
    before, answer = file.read_bytes(), library.ask(RENT)
    for target in (file, other):
        with pytest.raises(UsageError, match="not a Pincite backup"):
            library.back_up(target)
    if not (same := tmp_path / "A.PDF").exists():
        same.hardlink_to(file)
    with pytest.raises(UsageError, match="one of your documents"):
        library.export.answer(answer.id, same)
    assert (file.read_bytes(), other.read_text()) == (before, "years of work")
    library.back_up(tmp_path / "backup.zip")
    library.back_up(tmp_path / "backup.zip")
    next(library.home.glob("files/*.pdf")).unlink()
    with pytest.raises(PinciteError, match="library has lost"):
        library.back_up(tmp_path / "backup.zip")


def test_a_damaged_database_is_neither_backed_up_nor_restored(sample, tmp_path):
    sample.back_up(good := tmp_path / "good.zip")
    sample.close()
    before, database = good.read_bytes(), sample.home / "library.db"
    with closing(sqlite3.connect(database)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'passages'").fetchone()
    with database.open("r+b") as stream:
        stream.seek((page - 1) * 4096)
        stream.write(b"rubbish!" * 512)
    with Library() as library, pytest.raises(DamagedLibraryError, match="no backup was made"):
        library.back_up(good)
    assert good.read_bytes() == before
    with zipfile.ZipFile(bad := tmp_path / "bad.zip", "w") as archive:
        archive.write(database, "library.db")
    with pytest.raises(PinciteError, match="Nothing was changed"):
        Library.restore(bad, tmp_path / "elsewhere")


def test_writers_do_not_wait_for_a_backup_and_it_stays_whole(library, tmp_path):
    library.add(lease(tmp_path / "a.pdf"), lease(tmp_path / "b.pdf", 950))

    def erase_meanwhile(_):
        with Library() as other:
            if len(other.documents()) == 2:
                other.remove("a.pdf")

    library.back_up(tmp_path / "backup.zip", erase_meanwhile)
    Library.restore(tmp_path / "backup.zip", tmp_path / "elsewhere")
    with Library(tmp_path / "elsewhere") as restored:
        assert names(restored.documents()) == ["b.pdf"]


def test_an_erased_document_leaves_no_name_and_its_namesake_keeps_its_answers(library, tmp_path):
    library.add(lease(tmp_path / "zanzibar.pdf"), text_pdf(tmp_path / "my zanzibar.pdf", "Boil the egg for 6 minutes."))
    library.sections("zanzibar.pdf")
    library.ask("Which files do you have?")
    kept = library.ask("How long is the egg boiled?", documents=["my zanzibar.pdf"])
    library.remove("zanzibar.pdf", with_answers=True)
    assert [conversation.id for conversation in library.history.conversations()] == [kept.conversation]
    library.remove("my zanzibar.pdf", with_answers=True)
    assert on_disk(library.home, b"zanzibar") == []


def test_what_an_interrupted_add_left_is_erased_with_its_entry(library, tmp_path, monkeypatch):
    def keep_then_fail(*arguments, keep=Files.keep):
        keep(*arguments)
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(Files, "keep", keep_then_fail)
    library.add(file := lease(tmp_path / "zanzibar.pdf"))
    (killed := library.home / "files" / "draft-of-a-killed-process").mkdir()
    shutil.copy(file, killed / "copy.pdf")
    library.remove("zanzibar.pdf")
    assert list((library.home / "files").iterdir()) == on_disk(library.home, b"zanzibar") == []


def test_the_commands_list_recover_and_empty(encoders, tmp_path):
    for rent in (900, 950, 990):
        run("add", lease(tmp_path / "a.pdf", rent))
    newer, older = map(json.loads, run("removed", "--json").stdout.splitlines())
    assert {"id", "document", "collection", "reason", "removed_at", "size"} == older.keys()
    name = json.loads(run("recover", older["id"], "--json").stdout)["document"]
    assert "900" in run("ask", RENT, "--document", name, "--no-model").stdout
    assert run("removed").stdout.split()[:2] == [str(newer["id"]), "a.pdf"]
    assert run("removed", "--empty").stdout == ""
    assert on_disk(tmp_path / "home", b"950 euros") == []
    run("recover", newer["id"], code=2)
