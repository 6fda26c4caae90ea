"""Whether LanceDB can run on this processor. Without AVX2, importing it ends the process."""

import platform
from importlib import metadata

from pincite.errors import PinciteError

NO_AVX2 = (
    "This computer's processor lacks AVX2, which the search index (LanceDB) needs, so documents are searched by "
    "keyword only."
)
REMEDY = "Replace the package lancedb with lancedb-compat, or, in a virtual machine, turn AVX2 on."


def processor_fault() -> PinciteError | None:
    from numpy._core._multiarray_umath import __cpu_features__

    if platform.machine().lower() not in ("x86_64", "amd64") or __cpu_features__["AVX2"]:
        return None
    return None if any(metadata.distributions(name="lancedb-compat")) else PinciteError(NO_AVX2, REMEDY)
