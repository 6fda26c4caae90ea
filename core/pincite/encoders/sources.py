"""Where the publishers' files of an encoder come from: a folder on this computer, or else huggingface.co."""

import io
import shutil
from pathlib import Path
from typing import Any

from pincite.encoders.catalog import Encoder
from pincite.errors import PinciteError, StoppedError
from pincite.progress import OnProgress, Progress
from pincite_resources import BUNDLED_MODELS

WEIGHTS_FILE = "model.safetensors"
SMALL_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")


def source_in(folder: Path, encoder: Encoder) -> Path:
    return folder / "downloads" / f"{encoder.repository.split('/')[1]}-{encoder.revision[:8]}"


def find_source(encoder: Encoder, *folders: Path) -> Path | None:
    sources = (source_in(folder, encoder) for folder in (*folders, BUNDLED_MODELS))
    return next(
        (source for source in sources if all((source / n).exists() for n in (*SMALL_FILES, WEIGHTS_FILE))), None
    )


def download(encoder: Encoder, folder: Path, on_progress: OnProgress) -> None:
    """A file gets its name only when it is whole, so an interrupted download can simply be run again."""
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    label = f"Downloading the {encoder.title}"
    on_progress(Progress(label))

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
            f"The {encoder.title} ({encoder.megabytes} MB) could not be downloaded from huggingface.co. Check the "
            f"connection and try again, or bring it from another computer with “pincite-cli models”. ({error})"
        ) from error
    shutil.rmtree(folder / ".cache", ignore_errors=True)
