"""pincite-cli: the window's work without the window."""

from typing import Any

import click

from pincite.cli import asking, checking, documents, output, records
from pincite.errors import PinciteError, UsageError


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except PinciteError as error:
            output.say(f"Error: {error}", error=True)
            context.exit(2 if isinstance(error, UsageError) else 1)


@click.group(cls=Commands, commands=[*documents.COMMANDS, *asking.COMMANDS, *records.COMMANDS, *checking.COMMANDS])
@click.version_option(package_name="pincite")
def main() -> None:
    """Ask your PDFs, offline, and get the page that proves the answer."""
