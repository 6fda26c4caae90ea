import shutil

import pytest

from pincite import Library, UsageError
from support.pdfs import long_pdf, text_pdf

RENT = "The rent is 900 euros a month."


def settle(library):
    library.sync()
    return [(event.event, event.document) for event in library.sync()]


def places(library):
    return {document.name: document.collection for document in library.documents()}


def test_collections_are_created_renamed_filled_and_removed(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", RENT), text_pdf(tmp_path / "b.pdf", "Boil the egg."))
    library.collections.create("Flat")
    library.move(["a.pdf"], "flat")
    library.collections.rename("Flat", "Home")
    with pytest.raises(UsageError, match="already"):
        library.collections.rename("Home", "documents")
    assert places(library) == {"a.pdf": "Home", "b.pdf": "Documents"}
    assert "a.pdf, page 1, in Home" in library.ask("How much is the rent?", collection="Home").with_citations()
    assert library.ask("How much is the rent?", collection="Documents").refused
    library.remove_collection("Home")
    assert (places(library), library.collections.names()) == ({"b.pdf": "Documents"}, ["Documents"])
    assert len(list((library.home / "files").iterdir())) == 1


def test_the_inbox_waits_for_a_copy_to_finish_and_emptying_it_deletes_nothing(library, tmp_path):
    whole, file = long_pdf(tmp_path / "whole.pdf", 3).read_bytes(), library.folders.inbox / "a.pdf"
    for written in (100, 200, len(whole)):
        file.write_bytes(whole[:written])
        assert library.sync() == []
    assert [event.event for event in library.sync()] == ["indexed"]
    assert file.read_bytes() == whole
    file.unlink()
    assert (settle(library), list(places(library))) == ([], ["a.pdf"])


def test_a_file_that_arrived_while_closed_is_added_once(library):
    library.close()
    text_pdf(library.folders.inbox / "a.pdf", RENT)
    with Library() as reopened:
        assert settle(reopened) == [("indexed", "a.pdf")]
        reopened.remove("a.pdf")
        assert settle(reopened) == []


def test_a_watched_folder_is_followed(library, tmp_path):
    folder = tmp_path / "Leases"
    file = text_pdf(folder / "a.pdf", RENT)
    library.folders.watch(folder)
    assert (settle(library), places(library)) == ([("indexed", "a.pdf")], {"a.pdf": "Leases"})

    library.move(["a.pdf"], "Mine")
    text_pdf(file, RENT.replace("900", "950"))
    settle(library)
    assert (places(library), "950" in library.ask("How much is the rent?").text) == ({"a.pdf": "Mine"}, True)

    twin = shutil.copy(file.rename(folder / "b.pdf"), folder / "c.pdf")
    settle(library)
    assert sorted(places(library)) == ["b.pdf", "c.pdf"]
    (folder / "b.pdf").unlink()
    assert settle(library) == [("removed", "b.pdf")]
    assert not library.ask("How much is the rent?").refused

    library.folders.unwatch(folder)
    twin.unlink()
    assert (settle(library), list(places(library))) == ([], ["c.pdf"])


def test_an_unreachable_folder_is_not_a_deletion(library, tmp_path):
    folder = tmp_path / "drive"
    text_pdf(folder / "a.pdf", RENT)
    library.folders.watch(folder)
    settle(library)
    folder.rename(tmp_path / "unplugged")
    assert (settle(library), library.folders.watched()[0].reachable) == ([], False)

    folder.mkdir()  # the mount point that a drive leaves behind, which is on another device
    with library._store.sqlite.transaction() as db:
        db.execute("UPDATE watched SET device = 'the drive'")
    assert (settle(library), list(places(library))) == ([], ["a.pdf"])
