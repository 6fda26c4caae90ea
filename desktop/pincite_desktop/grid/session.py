"""The open grid: it loads, changes and fills it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal

from pincite import Cell, Grid, Library, PinciteError, Question, StoppedError
from pincite_desktop.grid.model import NO_GRID
from pincite_desktop.jobs import Job, Jobs

RELOAD_MS = 100


@dataclass(frozen=True)
class Loaded:
    grid: Grid = NO_GRID
    due: int = 0  # cells
    titles: dict[int, str] = field(default_factory=dict)  # of all grids


class GridSession(QObject):
    changed = Signal()
    added = Signal()
    failed = Signal(str)

    def __init__(self, library: Library, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._jobs = library, jobs
        self.loaded = Loaded()
        self.filling: Job | None = None
        self._id: int | None = None
        self._made: list[int] = []  # a new grid, which the store may know of before the window does
        self._is_paused = True  # or else cells are filled as they fall due
        self._loading = Job()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.reload)

    def open(self, grid: int | None) -> None:
        if grid is None:
            self._made = []
        if grid != self._id:
            if self.filling:
                self.filling.drop()
            self._id, self.filling, self._is_paused = grid, None, True
        self.reload()

    def open_latest(self) -> None:
        self._jobs.run(self._titles, lambda titles: self.open(self._id or next(iter(titles))) if titles else None)

    def reload(self) -> None:
        grid = self._id

        def load() -> Loaded:
            titles = self._titles()
            found = self._library.grids.get(grid) if grid and grid in titles else NO_GRID
            return Loaded(found, sum(cell.is_due for cell in found.cells()), titles)

        self._loading.drop()
        self._loading = self._jobs.run(load, self._show)

    def add(self, questions: Callable[[], Sequence[Question]], documents: Sequence[int]) -> None:
        """To the open grid, or else to a new one."""
        grids, grid, made = self._library.grids, self._id, self._made

        def work() -> int:
            if grid is None and not made:
                made.append(grids.create(questions(), documents))
            else:
                grids.add(grid or made[0], questions(), documents)
            return grid or made[0]

        def show(added_to: int) -> None:
            self.open(added_to)
            self._is_paused = False
            self.added.emit()

        self._jobs.run(work, show, self._fail)

    @property
    def is_new(self) -> bool:
        return self._id is None

    def change(self, work: Callable[[], object]) -> None:
        self._jobs.run(work, None, self._fail)
        self.reload()

    def fill(self, again: Collection[Cell] = ()) -> None:
        if self.filling or (grid := self._id) is None:
            return
        job = self.filling = Job()
        self._is_paused = False
        on_answer = self._jobs.relay(job, lambda _: self._reload_soon())

        def work() -> object:
            return self._library.fill(grid, again=again, on_answer=on_answer, stop=job.stop)

        def failed(error: PinciteError) -> None:
            self._is_paused = True
            self._end_filling()
            if not isinstance(error, StoppedError):
                self._fail(error)

        self._jobs.run(work, lambda _: self._end_filling(), failed, "long", job)
        self.changed.emit()

    def stop(self) -> None:
        if self.filling:
            self._is_paused = True
            self.filling.stop.set()

    def _titles(self) -> dict[int, str]:
        return {one.id: one.title for one in self._library.history.conversations() if one.kind == "comparison"}

    def _reload_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start(RELOAD_MS + 2 * len(self.loaded.grid.fillings))  # a large grid takes longer to load

    def _end_filling(self) -> None:
        self.filling = None
        self.reload()

    def _show(self, loaded: Loaded) -> None:
        self.loaded = loaded
        if self._id is not None and loaded.grid is NO_GRID:  # it was deleted
            self.open(None)
        if loaded.due and not self._is_paused:
            self.fill()
        self.changed.emit()

    def _fail(self, error: PinciteError) -> None:
        self.failed.emit(str(error))
