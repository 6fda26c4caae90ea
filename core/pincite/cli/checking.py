"""Commands that test and tune Pincite itself."""

from pathlib import Path
from typing import TextIO

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json, batch_file
from pincite.cli.progress import install_encoders
from pincite.errors import PinciteError


@click.command()
@click.option("--batch", type=batch_file, required=True, help="Check each line's {text, passages, question}.")
@as_json
def verify(batch: TextIO, as_json: bool) -> None:
    """Check each sentence of some texts against their passages."""
    from pincite.cli.batch import Text, read_lines

    texts = read_lines(batch, Text)
    with pincite.Library() as library:
        install_encoders(library)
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

    refit(folders, output.say, file)


COMMANDS = [verify, fit]
