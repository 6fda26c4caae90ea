import sys
import zipfile

import numpy as np
import pymupdf
import pytest

from pincite import Settings, UnreadableFileError, UsageError, examine, limits
from pincite.documents.workers import Workers
from support.pdfs import save, text_pdf


def sparse(file, size):
    with file.open("wb") as stream:
        stream.write(b"%PDF-" * (file.suffix == ".pdf"))
        stream.truncate(size)


def add_blank_pages(document, count):
    """As bare objects, since inserting each page takes longer than the one before."""
    tree = int(document.xref_get_key(document.pdf_catalog(), "Pages")[1].split()[0])
    pages = [document.get_new_xref() for _ in range(count)]
    for page in pages:
        document.update_object(page, f"<</Type/Page/Parent {tree} 0 R/MediaBox[0 0 595 842]>>")
    kids = " ".join(f"{page} 0 R" for page in pages)
    document.update_object(tree, f"<</Type/Pages/Count {count}/Kids[{kids}]>>")


def test_files_past_a_limit_are_refused_with_that_limit(library, tmp_path):
    (folder := tmp_path / "drop").mkdir()
    sparse(folder / "huge.pdf", limits.FILE_BYTES + 1)
    sparse(folder / "huge.txt", limits.TEXT_FILE_BYTES + 1)
    with pymupdf.open() as document:
        document.new_page(width=15_000, height=100).insert_text((10, 50), "Wide")
        save(document, folder / "wide.pdf")
        document.delete_page(0)
        add_blank_pages(document, limits.PAGES + 1)
        save(document, folder / "long.pdf")
    with zipfile.ZipFile(folder / "swollen.docx", "w") as archive:
        archive.writestr("word/document.xml", "")
        archive.filelist[0].file_size = limits.UNPACKED_BYTES + 1

    reasons = {event.document: event.reason for event in library.add(folder)}
    expected = {"huge.pdf": "1,000 MB", "huge.txt": "30 MB", "wide.pdf": "5 metres", "long.pdf": "10,000 pages"}
    assert [
        name for name, limit in (expected | {"swollen.docx": "Unpacked"}).items() if limit not in reasons[name]
    ] == []


def test_a_long_question_is_refused(sample):
    with pytest.raises(UsageError, match="1,000 characters"):
        sample.ask("dose " * 1_000_000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
def test_the_reader_cannot_take_all_memory():
    workers = Workers(1)
    with pytest.raises(UnreadableFileError, match="needs more than 1,500 MB"):
        workers.run(bytearray, limits.WORKER_BYTES, seconds=60)
    assert workers.run(abs, -1, seconds=60) == 1
    workers.close()


def test_a_processor_without_avx2_gets_an_explanation_and_keyword_search(library, tmp_path, monkeypatch):
    monkeypatch.setitem(np._core._multiarray_umath.__cpu_features__, "AVX2", False)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setitem(sys.modules, "lancedb", None)  # importing it would be the crash
    assert "lacks AVX2" in library.add(text_pdf(tmp_path / "a.pdf", "The rent is 950 euros a month."))[0].reason
    library.warm_up()
    assert "950" in library.ask("How much is the rent?", settings=Settings(use_model=False)).text
    assert "lancedb-compat" in next(examine()).remedy
    library.remove("a.pdf")
