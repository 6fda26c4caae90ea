"""The places that the viewer has been at: back and forward, and where each document was left."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QSettings

from pincite import Evidence
from pincite_desktop.evidence.page_view import Position

LONGEST = 100


@dataclass(frozen=True)
class Visit:
    content: str
    title: str
    collection: str
    evidence: Sequence[Evidence] = ()
    place: int = 0  # in `evidence`
    caption: str = ""  # what the passages are, if no evidence for an answer
    document: int | None = None  # its id, if it was opened to be read
    position: Position | None = None  # None for that of the passage

    @property
    def passage(self) -> Evidence | None:
        return self.evidence[self.place] if self.evidence else None


class Trail:
    def __init__(self, home: Path, parent: QObject) -> None:
        self.behind: list[Visit] = []
        self.ahead: list[Visit] = []
        self._left_at = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat, parent)
        self._left_at.beginGroup("places")

    def leave(self, visit: Visit) -> None:
        self.behind, self.ahead = [*self.behind[-LONGEST:], visit], []

    def step(self, by: int, current: Visit | None) -> Visit | None:
        coming, going = (self.ahead, self.behind) if by > 0 else (self.behind, self.ahead)
        if coming and current:
            going.append(current)
        return coming.pop() if coming else None

    def keep_to(self, contents: set[str | None]) -> None:
        for visits in (self.behind, self.ahead):
            visits[:] = [visit for visit in visits if visit.content in contents]

    def remember(self, document: int, position: Position) -> None:
        self._left_at.setValue(str(document), f"{position[0]} {round(position[1])}")

    def left_at(self, document: int) -> Position:
        try:
            page, down = map(int, str(self._left_at.value(str(document))).split())
        except ValueError:
            return 1, -10.0
        return max(1, page), down
