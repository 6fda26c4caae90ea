"""Which paragraphs carry on a list."""

import re

from pincite.documents.paragraphs import Paragraph

MAX_INTERRUPTION = 25  # paragraphs between two numbered items: notes, sub-lists, sub-headings


def list_continuations(paragraphs: list[Paragraph]) -> set[int]:
    """Indexes of the paragraphs that belong to the same list as the one before, lead-in included."""
    inside: set[int] = set()
    numbered: dict[tuple[str, int], int] = {}
    last_item: int | None = None
    for index, paragraph in enumerate(paragraphs):
        if paragraph.heading:
            last_item = None
            if paragraph.heading.is_formal:
                numbered.clear()
        marker = paragraph.marker
        if marker is None:
            continue
        if last_item is not None and index - last_item <= 2:
            inside.update(range(last_item + 1, index + 1))
        elif index and paragraphs[index - 1].text.endswith(":"):
            inside.add(index)
        last_item = index
        if counter := re.fullmatch(r"(.*?)(\d+)\W*", marker):
            style, number = counter[1], int(counter[2])
            previous = numbered.pop((style, number - 1), None)
            if previous is not None and index - previous <= MAX_INTERRUPTION:
                inside.update(range(previous + 1, index + 1))
            numbered[style, number] = index
    return inside
