import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pymupdf
import pytest

from pincite import Library, PinciteError, Reaction, Settings, StorageError, UsageError, examine
from pincite.store.schema import migrations
from pincite_resources import SAMPLE
from support.pdfs import long_pdf, save, text_pdf
from support.programs import installed, on_disk

DOSE = "What is the starting dose of velorastat?"
QUOTES = Settings(use_model=False)
RELEASED = sorted(Path(__file__).with_name("libraries").glob("format-*.zip"))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_each_format_has_its_fixture(tmp_path):
    with closing(sqlite3.connect(zipfile.ZipFile(RELEASED[-1]).extract("library.db", tmp_path))) as db:
        assert db.execute("SELECT count(*) FROM _sqlite_migrations").fetchone() == (len(migrations._migrations),)


@pytest.mark.parametrize("released", RELEASED, ids=lambda file: file.stem)
def test_a_library_of_each_released_format_opens_whole(encoders, tmp_path, released):
    shutil.unpack_archive(released, tmp_path / "home")
    with Library() as library:
        assert [(d.name, d.collection) for d in library.documents()] == [
            ("kettle.pdf", "Documents"),
            ("lease.pdf", "Flat"),
        ]
        answer, refusal = library.history.answers(1)
        assert "3 months" in answer.text
        assert refusal.refused
        assert library.feedback.reactions(1) == {answer.id: Reaction("like")}
        assert library.settings.threshold == 0.45
        assert library.pages.highlights(answer.evidence[0].content, answer.evidence[0].marks)[1]
        assert "3 months" in library.ask(answer.question).text  # before anything is read again
        library.resume()
        assert all(document.is_finished for document in library.documents())
        assert library.ask("How much is the rent?").scores.similarity > 0.5
        assert "[redacted]" in library.ask("What is the door code?").text


@pytest.mark.parametrize("released", RELEASED[2:], ids=lambda file: file.stem)
def test_what_format_3_added_opens_whole(encoders, tmp_path, released):
    shutil.unpack_archive(released, tmp_path / "home")
    with Library() as library:
        (removed,) = library.removed()
        assert library.text(library.recover(removed.id).id)[0].text == "The bins go out on Monday."
        assert len(library.corrections.all()) == 1
        assert list(library.kept.titles().values()) == ["Notes"]
        assert any("3 months" in cell.text for cell in library.grids.get(3).cells())


def test_a_backup_is_taken_before_an_upgrade_and_goes_with_the_first_removal(encoders, tmp_path):
    shutil.unpack_archive(RELEASED[0], home := tmp_path / "home")
    with Library() as library:
        with closing(sqlite3.connect(home / "before-upgrade.db")) as before:
            assert before.execute("SELECT name FROM _sqlite_migrations").fetchall() == [("m001_library",)]
            assert before.execute("SELECT count(*) FROM answers").fetchone() == (2,)
        library.remove("lease.pdf", with_answers=True)
    assert on_disk(home, b"euros") == []
    assert list(home.glob("vectors/*.lance")) == []


def test_a_library_from_a_newer_release_is_refused_untouched(sample_home):
    with closing(sqlite3.connect(sample_home / "library.db")) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('pincite', 'm999', '')")
    before = contents(sample_home)
    with pytest.raises(PinciteError, match="newer Pincite"):
        Library()
    assert contents(sample_home) == before


def test_removing_can_erase_the_answers_that_quote_any_version(sample, tmp_path):
    kept = sample.ask(DOSE, settings=QUOTES, documents=[SAMPLE.name])
    for place in ("Zanzibar", "Timbuktu"):
        sample.add(text_pdf(tmp_path / "a.pdf", f"The crates are shipped to {place}."))
        sample.feedback.rate(sample.ask("Where are the crates shipped?", settings=QUOTES).id, "like")
    assert sample.remove("a.pdf", with_answers=True) == 2
    assert [conversation.id for conversation in sample.history.conversations()] == [kept.conversation]
    assert on_disk(sample.home, b"zanzibar") == on_disk(sample.home, b"timbuktu") == []


def test_removal_erases_the_vectors_bytes(sample, tmp_path):
    sample.add(text_pdf(tmp_path / "a.pdf", "The crates are shipped to Zanzibar."))
    (vector,) = sample._store.vectors["english"].of(sample.documents()[-1].content_id).values()
    assert on_disk(sample.home / "vectors", vector.tobytes().lower())
    sample.remove("a.pdf")
    assert on_disk(sample.home, vector.tobytes().lower()) == []


@pytest.mark.parametrize("part", ["data/*", "_versions/*.manifest"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(b"rubbish" * 50)])
def test_damaged_vectors_are_done_without_and_then_rebuilt(sample_home, part, damage):
    for file in list(sample_home.glob(f"vectors/*/{part}")):
        damage(file)
    with Library() as library:
        meanwhile = library.ask(DOSE, settings=QUOTES)
        assert meanwhile.evidence
        assert "by keyword only" in meanwhile.notes[-1]
        assert [event.event for event in library.repair()] == ["indexed"]
        assert library.ask(DOSE, settings=QUOTES).scores.similarity > 0.5


def test_a_backup_restores_the_whole_library_and_only_over_what_may_go(sample, tmp_path):
    answer = sample.ask(DOSE, settings=QUOTES)
    sample.feedback.rate(answer.id, "like")
    sample.save_settings(Settings(theme="dark"))
    sample.back_up(backup := tmp_path / "backup.zip")
    sample.add(text_pdf(tmp_path / "later.pdf", "The crates are shipped to Zanzibar."))
    with pytest.raises(PinciteError, match="is open"):
        Library.restore(backup, replace=True)
    sample.close()
    with pytest.raises(UsageError, match="not empty"):
        Library.restore(backup)
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:5000])
    with pytest.raises(PinciteError, match="Nothing was changed"):
        Library.restore(tmp_path / "cut.zip", replace=True)
    assert on_disk(sample.home, b"zanzibar")

    for home in (sample.home, tmp_path / "elsewhere"):
        Library.restore(backup, home, replace=home.exists())
        with Library(home) as restored:
            restored.resume()
            assert restored.history.answers(answer.conversation) == [answer]
            assert restored.feedback.statistics().positive_reactions == 1
            assert restored.settings.theme == "dark"
            assert restored.ask(DOSE, settings=QUOTES).evidence == answer.evidence
            assert restored.pages.render(answer.evidence[0].content, 1, 0.1).width
        assert on_disk(home, b"zanzibar") == []


def test_a_damaged_database_says_so_and_can_be_restored_over(sample, tmp_path):
    sample.back_up(tmp_path / "backup.zip")
    sample.close()
    (sample.home / "library.db").write_bytes(b"rubbish" * 1000)
    with pytest.raises(StorageError, match="damaged"):
        Library()
    assert "restore" in list(examine())[-1].remedy
    Library.restore(tmp_path / "backup.zip", replace=True)
    with Library() as library:
        assert len(library.documents()) == 1


@posix_only
def test_the_library_is_its_owners_only(encoders, tmp_path):
    (home := tmp_path / "home").mkdir(mode=0o755)
    with Library() as library:
        library.add(SAMPLE)
        library.back_up(tmp_path / "backup.zip")
        private = [home, *home.glob("library.db*"), *home.glob("files/*"), tmp_path / "backup.zip"]
        assert [path for path in private if path.stat().st_mode & 0o077] == []
    assert "library.db" in zipfile.ZipFile(tmp_path / "backup.zip").namelist()


@pytest.fixture(scope="module")
def packed_pdf(tmp_path_factory):
    """It is much smaller than its text is in the library."""
    folder = tmp_path_factory.mktemp("packed")
    with pymupdf.open(long_pdf(folder / "loose.pdf")) as document:
        return save(document, folder / "long.pdf", garbage=4, deflate=True, clean=True)


@posix_only
@pytest.mark.parametrize("room", [0.5, 4])
def test_a_disk_that_fills_up_gives_a_clear_error_and_loses_nothing(sample_home, packed_pdf, monkeypatch, room):
    """No file may grow past `room` times the size of the one added, which fails writes as a full disk does."""
    import resource

    file = packed_pdf
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, [round(room * file.stat().st_size)] * 2)  # noqa: E731
    full = subprocess.run([installed("pincite-cli"), "add", file], preexec_fn=limit, capture_output=True, text=True)
    assert full.returncode == 1
    assert "Traceback" not in full.stderr
    assert "disk" in full.stdout + full.stderr
    with Library() as library:
        assert library.ask(DOSE, settings=QUOTES).scores.similarity > 0.5
        vectors = library.encoders.embed(["One vector will do for all sixty pages."])
        monkeypatch.setattr(library.encoders, "embed", lambda texts, *_: vectors * len(texts))
        library.add(file)
        assert [document.state for document in library.documents()] == ["indexed", "indexed"]


@posix_only
def test_a_read_only_library_gives_a_clear_error_and_is_left_as_it_was(sample_home):
    as_another_user = (
        "import os, pincite.cli.main as cli, pincite.library\n"
        "os.chdir(os.environ['PINCITE_HOME'])\n"
        "if os.geteuid() == 0: os.chroot('.'); os.setuid(65534); os.environ['PINCITE_HOME'] = '/'\n"
        "cli.main(['add', 'library.db'])"
    )
    paths, before = [sample_home, *sample_home.rglob("*")], contents(sample_home)
    for path in paths:
        path.chmod(0o555)
    refused = subprocess.run([sys.executable, "-c", as_another_user], capture_output=True, text=True)
    for path in paths:
        path.chmod(0o700)
    assert refused.returncode == 1
    assert "read-only" in refused.stderr
    assert contents(sample_home) == before


def test_a_watched_folder_does_not_undo_a_restore(library, tmp_path):
    file = text_pdf(tmp_path / "watched" / "a.pdf", "The rent is 950 euros.")
    library.folders.watch(file.parent)
    library.sync(), library.sync()
    library.back_up(tmp_path / "backup.zip")
    file.unlink()
    Library.restore(tmp_path / "backup.zip", tmp_path / "elsewhere")
    with Library(tmp_path / "elsewhere") as restored:
        restored.sync(), restored.sync()
        assert [document.state for document in restored.documents()] == ["indexed"]
