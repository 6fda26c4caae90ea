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


def test_adding_an_edited_file_updates_it_where_it_is(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", RENT), collection="Legal")
    library.add(text_pdf(tmp_path / "a.pdf", RENT.replace("900", "950")))
    assert places(library) == {"a.pdf": "Legal"}
    library.add(text_pdf(tmp_path / "a.pdf", RENT.replace("900", "990")), collection="Home")
    assert [entry.text for entry in library.ask("How much is the rent?").evidence] == [RENT.replace("900", "990")]


def test_cancelling_an_update_never_loses_the_document(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", RENT))
    for moment, pages in (("waiting", 1), ("searchable", 9)):
        cancel = lambda event: event.event == moment and library.cancel(event.document_id)  # noqa: B023, E731
        library.add(long_pdf(tmp_path / "a.pdf", 9), on_event=cancel)
        assert [(document.state, document.pages) for document in library.documents()] == [("indexed", pages)]


def test_a_name_used_again_in_an_emptied_inbox_replaces_nothing(library):
    for text in (RENT, "Boil the egg."):
        file = text_pdf(library.folders.inbox / "scan.pdf", text)
        settle(library)
        file.unlink()
        if text == RENT:
            settle(library)
    assert len(library.documents()) == 2


def test_a_copy_added_by_hand_outlives_the_watched_file(library, tmp_path):
    file = text_pdf(tmp_path / "Leases" / "a.pdf", RENT)
    library.add(file, collection="Mine")
    library.folders.watch(file.parent)
    settle(library)
    file.unlink()
    library.folders.watch(file.parent)
    settle(library)
    assert places(library) == {"a.pdf": "Mine"}
