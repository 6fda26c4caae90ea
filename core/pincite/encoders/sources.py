"""Where the publishers' files of an encoder come from: a folder on this computer, or else huggingface.co."""

from pathlib import Path

from pincite.encoders.catalog import Encoder
from pincite.errors import PinciteError
from pincite.progress import OnProgress, Progress
from pincite_resources import BUNDLED_MODELS

WEIGHTS_FILE = "model.safetensors"


def source_in(folder: Path, encoder: Encoder) -> Path:
    return folder / "downloads" / f"{encoder.repository.split('/')[1]}-{encoder.revision[:8]}"


def find_source(encoder: Encoder, *folders: Path) -> Path | None:
    sources = (source_in(folder, encoder) for folder in (*folders, BUNDLED_MODELS))
    return next((source for source in sources if all((source / name).exists() for name in _files(encoder))), None)


def download(encoder: Encoder, folder: Path, on_progress: OnProgress) -> None:
    """A file gets its name only when it is whole. Run again, an interrupted download goes on where it stopped."""
    from pincite.encoders.fetching import FetchError, fetch

    label = f"Downloading the {encoder.title}"
    on_progress(Progress(label))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in _files(encoder):
            fetch(encoder, folder / name, lambda done, total: on_progress(Progress(label, done, total)))
    except FetchError as error:
        raise PinciteError(
            f"The {encoder.title} ({encoder.megabytes} MB) could not be downloaded from huggingface.co. {error}",
            "Try again, or bring it from another computer with “pincite-cli models”.",
        ) from error
    except OSError as error:
        raise PinciteError(f"The {encoder.title} cannot be kept in {folder}: {error.strerror}.") from error


def _files(encoder: Encoder) -> tuple[str, ...]:
    return (*encoder.small_files, WEIGHTS_FILE)
