"""The page numbers that a document prints in its headers and footers."""

import re
from collections import defaultdict

from pincite.documents.rows import Row
from pincite.documents.running_text import NEARBY

_NUMBER = re.compile(r"(?<![\w.,/:-])((?:[A-Z]|\d\d?)-)?([1-9]\d{0,3})(?![\w,:-]|\.\d)")
_ROMAN = re.compile(r"(?:page )?((?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))", re.IGNORECASE)


def printed_numbers(running: list[Row], labels: list[str]) -> tuple[str, ...]:
    """A page's number is one that counts along with its neighbours'. The file's own labels come first."""
    counted: dict[int, dict[int, str]] = defaultdict(dict)  # by how far it is ahead of the page, then by page
    printed = {}
    for row in running:
        for line in row.lines:
            for number in _NUMBER.finditer(line.text):
                counted[int(number[2]) - row.page][row.page] = number[0]
            if roman := _ROMAN.fullmatch(line.text):
                printed[row.page] = roman[1]
    # A stamp that counts the file's pages tells nothing new, so it comes first and gives way.
    for _, numbers in sorted(counted.items(), key=lambda item: (item[0] != 0, len(item[1]))):
        for page, text in numbers.items():
            if sum(other in numbers for other in range(page - NEARBY, page + NEARBY + 1)) >= min(3, len(labels)):
                printed[page] = text
    return tuple(
        printed.get(page, label) if label in ("", str(page)) else label for page, label in enumerate(labels, 1)
    )
