"""Commands that test and tune Pincite itself."""

from pathlib import Path
from typing import TextIO

import click
import msgspec

from pincite.cli import output
from pincite.cli.batch import Text, read_lines
from pincite.cli.options import as_json, batch_file
from pincite.errors import PinciteError
from pincite.library import Library
from pincite_resources import COEFFICIENTS


@click.command()
@click.option("--batch", type=batch_file, required=True, help="Check each line's {text, passages, question}.")
@as_json
def verify(batch: TextIO, as_json: bool) -> None:
    """Check each sentence of some texts against their passages."""
    texts = read_lines(batch, Text)
    with Library() as library:
        output.install_encoders(library)
        for one in texts:
            output.checked(library.verify(one.text, one.passages, one.question or ""), as_json)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="In place of Pincite's own.")
def fit(folders: tuple[Path, ...], file: Path | None) -> None:
    """Refit relevance, confidence and the claim check from folders of labelled examples."""
    try:
        from pincite.fitting.refit import refit
    except ModuleNotFoundError as error:
        raise PinciteError(f"Fitting needs {error.name}. Install it with “pip install '.[fit]'”.") from error

    coefficients = refit(folders, output.say)
    (file or COEFFICIENTS).write_bytes(msgspec.json.format(msgspec.json.encode(coefficients)) + b"\n")


COMMANDS = [verify, fit]
