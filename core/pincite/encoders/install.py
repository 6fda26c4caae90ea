"""Compile an encoder once, and check the result on this processor."""

import shutil
from collections.abc import Callable
from concurrent.futures import wait
from itertools import product
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from pebble import ProcessExpired, ProcessPool
from safetensors import SafetensorError

from pincite import held_files
from pincite.children import child_context
from pincite.encoders.catalog import GRAPH_FILE, Encoder
from pincite.encoders.sources import WEIGHTS_FILE, download
from pincite.errors import PinciteError
from pincite.progress import OnProgress, Progress

PROBES = (
    "Take 20 mg by mouth each morning for two weeks, then review the dose.",
    "The tenant shall give sixty days' written notice before leaving.",
    "Hold the reset button until the light blinks twice.",
)
PROBE_QUESTIONS = ("What is the dose?", "How much notice is due?", "What blinks?", "Who pays for repairs?")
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
                for name in encoder.small_files:
                    shutil.copyfile(source / name, draft / name)
            preparing = Progress(f"Preparing the {encoder.title}")
            on_progress(preparing)
            _compile_apart(encoder, source or draft, draft, lambda: on_progress(preparing))
            (draft / WEIGHTS_FILE).unlink(missing_ok=True)
            held_files.replace(draft, target)
    except OSError as error:
        raise PinciteError(f"The {encoder.title} cannot be kept in {target.parent}: {error.strerror}.") from error
    except (SafetensorError, ValueError) as error:
        shutil.rmtree(draft, ignore_errors=True)
        raise PinciteError(f"The files of the {encoder.title} are damaged.", "Download or copy them again.") from error


def _compile_apart(encoder: Encoder, source: Path, folder: Path, on_wait: Callable[[], None]) -> None:
    """In this process it would hold the GIL for seconds, and could not be stopped."""
    with ProcessPool(1, context=child_context()) as pool:
        future = pool.schedule(compile_checked, [encoder, source, folder])
        try:
            while not wait([future], timeout=0.2).done:
                on_wait()
            future.result()
        except (ProcessExpired, MemoryError) as error:
            remedy = "Close other programs and try again: it needs up to 2.5 GB of memory for a moment."
            raise PinciteError(f"The {encoder.title} could not be prepared.", remedy) from error
        finally:
            future.cancel()


def compile_checked(encoder: Encoder, source: Path, folder: Path) -> None:
    """Leaves the first graph that agrees with float32 on this processor, or else float32 itself."""
    from pincite.encoders import runtime
    from pincite.encoders.graph import compile_graph
    from pincite.encoders.pairs import Entailer, Reader

    def compile_and_probe(bits: int | None) -> NDArray[np.floating]:
        (folder / GRAPH_FILE).write_bytes(compile_graph(source, bits))
        model = runtime.load(encoder, folder)
        if isinstance(model, runtime.Embedder):
            return np.array(list(map(model, PROBES)))
        if isinstance(model, Reader):
            readings = [model.read(question, " ".join(PROBES)) for question in PROBE_QUESTIONS]
            return np.array([(reading.score, reading.no_answer) for reading in readings])
        pairs = list(product(PROBES, repeat=2))
        if isinstance(model, Entailer):
            return np.log([model.judge(*pair) for pair in pairs])
        return np.array([model.score(*pair) for pair in pairs])

    exact = compile_and_probe(None)
    for bits in encoder.bits:
        if np.linalg.norm(compile_and_probe(bits) - exact) <= MAX_DRIFT * np.linalg.norm(exact):
            return
    compile_and_probe(None)
