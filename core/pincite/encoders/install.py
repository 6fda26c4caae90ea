"""Compile an encoder once, and check the result on this processor."""

import shutil
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors import SafetensorError

from pincite.encoders import runtime
from pincite.encoders.catalog import Encoder
from pincite.encoders.graph import compile_graph
from pincite.encoders.sources import SMALL_FILES, WEIGHTS_FILE, download
from pincite.errors import PinciteError
from pincite.progress import OnProgress, Progress

PROBES = (
    "Take 20 mg by mouth each morning for two weeks, then review the dose.",
    "The tenant shall give sixty days' written notice before leaving.",
    "Hold the reset button until the light blinks twice.",
)
MAX_DRIFT = 0.2  # relative to float32's output; healthy int8 stays near 0.1 or below


def install(encoder: Encoder, source: Path | None, target: Path, on_progress: OnProgress) -> None:
    """From the publisher's files in `source`, or else from the network. `target` appears whole or not at all."""
    draft = target.with_name(f"{target.name}.draft")
    try:
        draft.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / "install.lock"):
            if target.exists():
                shutil.rmtree(draft, ignore_errors=True)
                return
            if source is None:
                download(encoder, draft, on_progress)
            else:
                for name in SMALL_FILES:
                    shutil.copyfile(source / name, draft / name)
            on_progress(Progress(f"Preparing the {encoder.title}"))
            _compile(encoder, source or draft, draft)
            (draft / WEIGHTS_FILE).unlink(missing_ok=True)
            draft.rename(target)
    except OSError as error:
        raise PinciteError(f"The {encoder.title} cannot be kept in {target.parent}: {error.strerror}.") from error
    except (SafetensorError, ValueError) as error:
        shutil.rmtree(draft, ignore_errors=True)
        raise PinciteError(f"The files of the {encoder.title} are damaged. Download or copy them again.") from error


def _compile(encoder: Encoder, source: Path, folder: Path) -> None:
    """8-bit sums can saturate on x86 without VNNI; 7-bit weights cannot."""

    def compile_and_probe(bits: int | None) -> NDArray[np.float32]:
        (folder / runtime.GRAPH_FILE).write_bytes(compile_graph(source, bits))
        model = runtime.load(encoder, folder)
        if isinstance(model, runtime.Embedder):
            return np.array(list(map(model, PROBES)))
        return np.array([model.score(question, text) for question in PROBES for text in PROBES])

    exact = compile_and_probe(None)
    if np.linalg.norm(compile_and_probe(8) - exact) > MAX_DRIFT * np.linalg.norm(exact):
        compile_and_probe(7)
