"""pincite-cli: the window's work without the window."""

import atexit
import gc
from typing import Any

import click

from pincite.cli import asking, checking, corrections, documents, keeping, mentions, output, records, upkeep, versions
from pincite.errors import PinciteError, UsageError


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        output.redirect_as_utf8()  # this early, for the sake of --help
        return super().main(*arguments, **options)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except PinciteError as error:
            output.say(f"Error: {error}", error=True)
            context.exit(2 if isinstance(error, UsageError) else 1)


@click.group(
    cls=Commands,
    commands=[
        c
        for part in (documents, asking, mentions, records, keeping, corrections, upkeep, versions, checking)
        for c in part.COMMANDS
    ],
)
@click.version_option(package_name="pincite")
def main() -> None:
    """Ask your documents, offline, and get the page that proves the answer."""
    # Importing the engines makes a million objects that stay. Collecting among them would take a second.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
