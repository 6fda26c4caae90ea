"""Passage vectors in LanceDB. SQLite says which contents have them; nothing here is the only copy."""

from __future__ import annotations

import shutil
import threading
import warnings
from collections.abc import Collection, Sequence
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from pincite.documents.passages import PASSAGES_VERSION
from pincite.encoders.catalog import DIMENSIONS, EMBEDDER
from pincite.store.passages import content_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]

FINGERPRINT = f"{EMBEDDER.name}-p{PASSAGES_VERSION}"
COMPACT_EVERY = 20  # writes

# LanceDB warns that erasing old versions breaks their readers. The locks below keep those out.
warnings.filterwarnings("ignore", r"optimize\(cleanup_older_than=0\)")


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._opened: Any = None
        # Erasing drops old versions, which would break a search that is reading one.
        self._thread_lock = threading.RLock()
        self._process_lock = FileLock(folder.with_suffix(".lock"))

    @property
    def exists(self) -> bool:
        return (self._folder / f"{FINGERPRINT}.lance").exists()

    def open(self) -> Any:
        with self._thread_lock, self._process_lock:
            if self._opened is None:
                import lancedb
                import pyarrow as pa

                if not self.exists and self._folder.exists():
                    shutil.rmtree(self._folder)  # the vectors of another embedder
                schema = pa.schema(
                    [
                        ("id", pa.int64()),
                        ("content", pa.int64()),
                        ("vector", pa.list_(pa.float32(), DIMENSIONS)),
                    ]
                )
                db = lancedb.connect(self._folder, read_consistency_interval=timedelta(0))
                self._opened = db.create_table(FINGERPRINT, schema=schema, exist_ok=True)
            return self._opened

    def write(self, ids: Sequence[int], vectors: Sequence[Vector]) -> None:
        """Replace the vectors of the contents that these passages belong to."""
        import numpy as np
        import pyarrow as pa

        contents = list(map(content_of, ids))
        column = pa.FixedSizeListArray.from_arrays(pa.array(np.concatenate(vectors)), DIMENSIONS)
        with self._thread_lock, self._process_lock:
            table, old = self.open(), _among("content", set(contents))
            if table.count_rows(old):
                table.delete(old)
            if table.add(pa.table({"id": ids, "content": contents, "vector": column})).version % COMPACT_EVERY == 0:
                self._compact()

    def erase(self, content_id: int) -> None:
        if self.exists:
            with self._thread_lock, self._process_lock:
                self.open().delete(_among("content", [content_id]))
                self._compact()

    def nearest(self, vector: Vector, contents: Collection[int], limit: int) -> dict[int, float]:
        """Passage ids with their cosine distances, nearest first."""
        return self._search(vector, _among("content", contents), limit) if contents else {}

    def distances(self, vector: Vector, ids: Collection[int]) -> dict[int, float]:
        return self._search(vector, _among("id", ids), len(ids)) if ids else {}

    def _search(self, vector: Vector, where: str, limit: int) -> dict[int, float]:
        with self._thread_lock, self._process_lock:
            search = self.open().search(vector).distance_type("cosine").where(where)
            found = search.select(["id", "_distance"]).limit(limit).to_arrow()
        return dict(zip(found["id"].to_pylist(), found["_distance"].to_pylist(), strict=True))

    def _compact(self) -> None:
        self.open().optimize(
            cleanup_older_than=timedelta(0), compaction_options={"materialize_deletions_threshold": 0.0}
        )


def _among(column: str, numbers: Collection[int]) -> str:
    return f"{column} IN ({', '.join(str(int(number)) for number in numbers)})"
