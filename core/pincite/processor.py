"""What this processor allows: how many workers, and whether LanceDB can run."""

import os
import platform
from importlib import metadata

from pincite.errors import PinciteError

MAX_WORKERS = 8
NO_AVX2 = (
    "This computer's processor lacks AVX2, which the search index (LanceDB) needs, so documents are searched by "
    "keyword only."
)
REMEDY = "Replace the package lancedb with lancedb-compat, or, in a virtual machine, turn AVX2 on."


def worker_count() -> int:
    return min(MAX_WORKERS, os.process_cpu_count() or 1)


def processor_fault() -> PinciteError | None:
    """Without AVX2, importing LanceDB ends the process."""
    from numpy._core._multiarray_umath import __cpu_features__

    if platform.machine().lower() not in ("x86_64", "amd64") or __cpu_features__["AVX2"]:
        return None
    return None if any(metadata.distributions(name="lancedb-compat")) else PinciteError(NO_AVX2, REMEDY)
