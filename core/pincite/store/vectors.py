"""Passage vectors in LanceDB, a table for each embedder. SQLite says which contents have them."""

import os
import shutil
import threading
import warnings
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from pincite import limits
from pincite.documents.passages import PASSAGES_VERSION
from pincite.encoders.catalog import DIMENSIONS, EMBEDDERS, Encoder
from pincite.errors import PinciteError, StorageError
from pincite.processor import processor_fault
from pincite.store.passages import content_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]


COMPACT_EVERY = 20  # writes
FRAGMENT_ROWS = 20_000  # a full fragment is rewritten only to erase from it
EXACT_ROWS = 60_000  # past this, an exact search takes longer than the reranker, and an index is built
PROBED_SHARE = 0.7  # of the index's partitions
ROOM_TO_WORK = 50 * limits.MB

# LanceDB warns that erasing old versions breaks their readers. The locks below keep those out.
warnings.filterwarnings("ignore", r"optimize\(cleanup_older_than=0\)")


def fingerprint(embedder: Encoder) -> str:
    """Vectors can be compared only with those of the same embedder, and passages cut in the same way."""
    return f"{embedder.name}-p{PASSAGES_VERSION}"


FINGERPRINTS = {language: fingerprint(embedder) for language, embedder in EMBEDDERS.items()}


class DamagedVectorsError(PinciteError):
    """The table must be discarded and built again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The search index in {folder} cannot be used.")


class Vectors:
    def __init__(self, folder: Path, embedder: Encoder) -> None:
        self._folder, self._name = folder, fingerprint(embedder)
        self._path = folder / f"{self._name}.lance"
        self._opened: Any = None
        # Erasing drops old versions, which would break a search that is reading one.
        self._thread_lock = threading.RLock()
        self._process_lock = FileLock(folder.with_suffix(".lock"), mode=0o600)

    @property
    def exists(self) -> bool:
        return self._path.exists()

    def count(self) -> int:
        return self._using(lambda table: int(table.count_rows()))

    def write(self, ids: Sequence[int], vectors: Sequence[Vector]) -> None:
        """Replace the vectors of the contents that these passages belong to."""
        import numpy as np
        import pyarrow as pa

        contents = list(map(content_of, ids))
        column = pa.FixedSizeListArray.from_arrays(pa.array(np.concatenate(vectors)), DIMENSIONS)

        def write(table: Any) -> None:
            if table.count_rows(old := _among("content", set(contents))):
                table.delete(old)
            if table.add(pa.table({"id": ids, "content": contents, "vector": column})).version % COMPACT_EVERY == 0:
                _compact(table)
            if table.count_rows() > EXACT_ROWS:
                _keep_indexed(table)

        self._using(write)

    def erase(self, contents: Collection[int]) -> None:
        def erase(table: Any) -> None:
            table.delete(_among("content", contents))
            _compact(table)

        self._drop_outdated()
        if self.exists:
            self._using(erase)

    def discard(self) -> None:
        with self._thread_lock, self._process_lock:
            self._opened = None
            shutil.rmtree(self._path, ignore_errors=True)

    def of(self, content_id: int) -> dict[int, Vector]:
        where = _among("content", [content_id])
        found = self._using(lambda table: table.search().where(where).limit(None).to_arrow())
        rows = found["vector"].combine_chunks().flatten().to_numpy().reshape(-1, DIMENSIONS)
        return dict(zip(found["id"].to_pylist(), rows, strict=True))

    def nearest(self, vector: Vector, contents: Collection[int], passages: int, limit: int) -> dict[int, float]:
        """Passage ids with their cosine distances, nearest first. The contents have that many `passages`."""
        return self._search(vector, _among("content", contents), limit, passages <= EXACT_ROWS) if contents else {}

    def distances(self, vector: Vector, ids: Collection[int]) -> dict[int, float]:
        return self._search(vector, _among("id", ids), len(ids), True) if ids else {}

    def _search(self, vector: Vector, where: str, limit: int, exact: bool) -> dict[int, float]:
        def search(table: Any) -> Any:
            query = table.search(vector).distance_type("cosine").where(where).select(["id", "_distance"]).limit(limit)
            probes = round(PROBED_SHARE * _partitions(table)) if not exact else 0
            return (query.bypass_vector_index() if exact else query.nprobes(probes).refine_factor(2)).to_arrow()

        found = self._using(search)
        return dict(zip(found["id"].to_pylist(), found["_distance"].to_pylist(), strict=True))

    def _using[Result](self, work: Callable[[Any], Result]) -> Result:
        """LanceDB reports a full disk and a damaged file alike, as RuntimeError or OSError. Others are bugs."""
        with self._thread_lock, self._process_lock:
            for last_try in (False, True):  # another process may have replaced the table
                try:
                    return work(self._table())
                except (OSError, RuntimeError) as error:
                    self._opened, home = None, self._folder.parent
                    if shutil.disk_usage(home).free < ROOM_TO_WORK or not os.access(home, os.W_OK):
                        raise StorageError.for_want_of_room(home) from error
                    if last_try:
                        raise DamagedVectorsError(self._folder) from error
        raise AssertionError

    def _drop_outdated(self) -> None:
        """The tables of another embedder, or of an earlier release."""
        for table in self._folder.glob("*.lance"):
            if table.stem not in FINGERPRINTS.values():
                shutil.rmtree(table, ignore_errors=True)

    def _table(self) -> Any:
        if self._opened is None:
            if fault := processor_fault():
                raise fault
            import pyarrow as pa

            lancedb = _lancedb()
            self._drop_outdated()
            fields = {"id": pa.int64(), "content": pa.int64(), "vector": pa.list_(pa.float32(), DIMENSIONS)}
            caches = lancedb.Session(index_cache_size_bytes=300 * limits.MB, metadata_cache_size_bytes=50 * limits.MB)
            db = lancedb.connect(self._folder, read_consistency_interval=timedelta(0), session=caches)
            try:
                self._opened = db.create_table(self._name, schema=pa.schema(fields), exist_ok=True)
            except ValueError as error:  # what is there is not a table of this shape
                raise DamagedVectorsError(self._folder) from error
        return self._opened


def _lancedb() -> Any:
    """It imports a REST client that is never used here. Putting off that one's validators saves 40% of the import."""
    import pydantic
    from pydantic.validate_call_decorator import validate_call

    pydantic.validate_call = partial(validate_call, config={"defer_build": True})  # type: ignore[assignment]
    try:
        import lancedb
    finally:
        pydantic.validate_call = validate_call
    return lancedb


def _partitions(table: Any) -> int:
    return max(4, round(table.count_rows() ** 0.5 / 4))


def _keep_indexed(table: Any) -> None:
    """Compacting adds new rows to the indexes. The partitions are drawn anew each time the table has doubled."""
    from lancedb.index import BTree, IvfSq

    name = f"rows{(table.count_rows() // EXACT_ROWS).bit_length()}"
    if name not in (existing := [index.name for index in table.list_indices()]):
        for old in existing:
            table.drop_index(old)
        for column in ("id", "content"):  # or a search of a few passages would read every vector
            table.create_index(column, config=BTree())
        table.create_index("vector", config=IvfSq("cosine", num_partitions=_partitions(table)), name=name)


def _compact(table: Any) -> None:
    options = {"materialize_deletions_threshold": 0.0, "target_rows_per_fragment": FRAGMENT_ROWS}
    # Files that a killed write left are deleted too: the caller's locks rule out a write that is under way.
    table.optimize(cleanup_older_than=timedelta(0), delete_unverified=True, compaction_options=options)


def _among(column: str, numbers: Collection[int]) -> str:
    return f"{column} IN ({', '.join(str(int(number)) for number in numbers)})"
