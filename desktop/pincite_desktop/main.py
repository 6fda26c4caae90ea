"""The `pincite` command."""

import os
import sys
from pathlib import Path

import click

NO_DISPLAY = "Pincite found no display to open its window on. Without one, use pincite-cli: see “pincite-cli --help”."


def has_display() -> bool:
    return sys.platform in ("darwin", "win32") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
def main(files: tuple[Path, ...]) -> None:
    """Open the Pincite window, and add any FILES to the library."""
    if not has_display():
        raise click.ClickException(NO_DISPLAY)
    try:
        from pincite_desktop.application import run
    except ImportError as error:
        raise click.ClickException(f"Qt cannot start ({error}). “pincite-cli doctor” names the remedy.") from error
    sys.exit(run(files))
