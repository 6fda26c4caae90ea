import threading

import pymupdf
import pytest

from pincite import StoppedError
from pincite.documents import jobs
from pincite.documents.locating import marked_boxes
from support.pdfs import drawn_pdf, lines_pdf, remapped, table_page
from support.scans import picture_of, scanned

LINES = ["Descale the kettle with citric acid every 3 months and", "rinse it twice before you boil water for drinking."]
TEXT = " ".join(LINES)
QUESTION = "How often should the kettle be descaled?"


@pytest.fixture
def typed(tmp_path):
    return lines_pdf(tmp_path / "typed.pdf", LINES)


def recognised(path):
    first = jobs.read(str(path))
    pages = {page: jobs.recognise(str(path), page, first.profile.sizes[page - 1]) for page in first.to_recognise}
    return jobs.read(str(path), pages), pages


@pytest.mark.parametrize("degrees", [0, 4, 90, 180, 268])
def test_a_scan_is_read_and_highlighted_however_it_lies(typed, tmp_path, degrees):
    path = scanned(typed, tmp_path / "scan.pdf", degrees=degrees)
    read, pages = recognised(path)
    (passage,) = read.passages
    assert passage.text == TEXT
    with pymupdf.open(path) as document:
        ink = lambda box=None: sum(pixel < 128 for pixel in document[0].get_pixmap(clip=box, colorspace="gray").samples)  # noqa: E731
        boxes = marked_boxes(jobs.page_words(str(path), 1, pages), passage.marks)
        whole = pymupdf.Rect(boxes[0]) | boxes[1]
        assert ink(whole) > 0.95 * ink()
        assert whole.get_area() < 0.05 * document[0].rect.get_area()
    assert len(jobs.find(str(path), [1], "citric acid", pages)) == 1


def test_a_scan_under_a_typed_header_is_read_once(typed, tmp_path):
    read, _ = recognised(scanned(typed, tmp_path / "scan.pdf", header="Exhibit 12"))
    assert "\n".join(passage.text for passage in read.passages) == f"Exhibit 12\n{TEXT}"


def test_letters_drawn_as_outlines_are_read(typed, tmp_path):
    with pymupdf.open(typed) as document, pymupdf.open("svg", document[0].get_svg_image().encode()) as drawing:
        (tmp_path / "outlines.pdf").write_bytes(drawing.convert_to_pdf())
    assert [passage.text for passage in recognised(tmp_path / "outlines.pdf")[0].passages] == [TEXT]


@pytest.mark.parametrize("wrong", [lambda code: 0xFFFD, lambda code: b'!"#&*+<>@'[code % 9]])
def test_a_font_with_a_broken_map_is_read_from_the_image(typed, tmp_path, wrong):
    path = remapped(typed, wrong)
    assert jobs.read(str(path)).passages == []
    assert [passage.text for passage in recognised(path)[0].passages] == [TEXT]


def test_a_scanned_table_keeps_its_columns(tmp_path):
    rows = [["Medicine", "Adult", "Child"], ["Alfamol", "10 mg", "5 mg"], ["Betamol", "", "8 mg"]]
    read, _ = recognised(scanned(drawn_pdf(tmp_path / "table.pdf", table_page(rows)), tmp_path / "scan.pdf"))
    assert read.passages[0].text.endswith("Medicine: Betamol | Child: 8 mg")


def test_scans_come_last_resume_and_say_that_they_were_recognised(library, tmp_path):
    both = lines_pdf(tmp_path / "both.pdf", ["The warranty lasts two years."], LINES, [])
    stop, events = threading.Event(), []
    with pytest.raises(StoppedError):
        library.add(
            scanned(both, tmp_path / "a.pdf", {2, 3}), on_event=lambda e: e.event == "indexed" and stop.set(), stop=stop
        )
    assert library.documents()[0].pages_to_recognise == (2, 3)
    assert "still to be read, and could not be searched: a.pdf (pages 2-3)" in library.ask(QUESTION).notes[-1]

    library.resume(events.append)
    assert [e.event for e in events if e.event != "recognising"][-2:] == ["indexed", "recognised"]
    assert library.documents()[0].unreadable_pages == ()  # the third is blank
    answer = library.ask(QUESTION)
    assert (answer.evidence[0].page, answer.evidence[0].recognised) == (2, True)
    assert "recognised from an image" in answer.with_citations()
    assert answer.scores.similarity > 0.5
    assert len(library.pages.highlights(answer.evidence[0].content, answer.evidence[0].marks)[2]) == 2
    assert not library.ask("How long is the warranty?").evidence[0].recognised


def test_a_picture_is_read_and_one_without_text_is_refused(library, typed, tmp_path):
    (tmp_path / "photo.PNG").write_bytes(picture_of(typed))
    (tmp_path / "blank.png").write_bytes(picture_of(lines_pdf(tmp_path / "blank.pdf", [])))
    ended = library.add(tmp_path / "photo.PNG", tmp_path / "blank.png")
    assert [(event.event, event.reason) for event in ended] == [
        ("recognised", None),
        ("failed", "No page has text that can be read."),
    ]
    assert [document.state for document in library.documents()] == ["indexed", "failed"]
    assert "3 months" in library.ask(QUESTION).text
