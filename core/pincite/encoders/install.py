"""Download an encoder once, compile it, and check the result on this processor."""

import io
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tqdm import tqdm

from pincite.encoders import runtime
from pincite.encoders.catalog import Encoder
from pincite.encoders.graph import compile_graph
from pincite.errors import PinciteError, StoppedError
from pincite.progress import OnProgress, Progress

WEIGHTS_FILE = "model.safetensors"
SMALL_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
PROBES = (
    "Take 20 mg by mouth each morning for two weeks, then review the dose.",
    "The tenant shall give sixty days' written notice before leaving.",
    "Hold the reset button until the light blinks twice.",
)
MAX_DRIFT = 0.2  # relative to float32's output; healthy int8 stays near 0.1 or below


def install(encoder: Encoder, target: Path, on_progress: OnProgress) -> None:
    """`target` appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "install.lock"):
        if target.exists():
            return
        draft = target.with_name(f"{target.name}.draft")
        download(encoder, draft, on_progress)
        on_progress(Progress(f"Preparing the {encoder.role}"))
        _compile(encoder, draft)
        (draft / WEIGHTS_FILE).unlink()
        shutil.rmtree(draft / ".cache")
        draft.rename(target)


def download(encoder: Encoder, folder: Path, on_progress: OnProgress) -> None:
    label = f"Downloading the {encoder.role}"

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})

        def update(self, n: float = 1) -> None:
            super().update(n)
            on_progress(Progress(label, int(self.n), int(self.total or 0)))

    try:
        for name in (*SMALL_FILES, WEIGHTS_FILE):
            hf_hub_download(
                encoder.repository,
                name,
                revision=encoder.revision,
                local_dir=folder,
                token=False,
                tqdm_class=Reporter,
            )
    except StoppedError:
        raise
    except Exception as error:  # the hub client lets through the errors of three HTTP libraries
        raise PinciteError(
            f"The {encoder.role} could not be downloaded from huggingface.co. Pincite needs the internet "
            f"once, for about 180 MB: check the connection and try again. ({error})"
        ) from error


def _compile(encoder: Encoder, folder: Path) -> None:
    """8-bit sums can saturate on x86 without VNNI; 7-bit weights cannot."""
    exact = _compile_and_probe(encoder, folder, None)
    drift = np.linalg.norm(_compile_and_probe(encoder, folder, 8) - exact) / np.linalg.norm(exact)
    if drift > MAX_DRIFT:
        _compile_and_probe(encoder, folder, 7)


def _compile_and_probe(encoder: Encoder, folder: Path, bits: int | None) -> NDArray[np.float32]:
    (folder / runtime.GRAPH_FILE).write_bytes(compile_graph(folder, bits))
    if encoder.role == "embedder":
        return np.array(list(map(runtime.Embedder(folder), PROBES)))
    rerank = runtime.Reranker(folder).score
    return np.array([rerank(question, text) for question in PROBES for text in PROBES])
