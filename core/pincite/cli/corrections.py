"""The command about passages that were marked as right or wrong."""

from __future__ import annotations

import json

import click

from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import open_library


@click.command()
@click.option("--undo", type=int, metavar="ID", multiple=True, help="May be repeated.")
@as_json
def corrections(undo: tuple[int, ...], as_json: bool) -> None:
    """List the passages that you marked as the answer to a question, or as wrong."""
    with open_library() as library:
        for number in undo:
            library.corrections.undo(number)
        made = library.corrections.all()
    if not made:
        output.say("There are no corrections.", error=True)
    for one in made:
        output.say(json.dumps(one.as_json()) if as_json else f"{one.id:>4}  {one.question}\n      {one.summary}")


COMMANDS = [corrections]
