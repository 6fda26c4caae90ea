"""The command about passages that were marked as right or wrong."""

import json
from pathlib import Path

import click

from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import open_library


@click.command()
@click.option("--undo", type=int, metavar="ID", multiple=True, help="May be repeated.")
@click.option("--export", "file", type=click.Path(dir_okay=False, path_type=Path), help="Write them to a .csv file.")
@as_json
def corrections(undo: tuple[int, ...], file: Path | None, as_json: bool) -> None:
    """List the passages that you marked as the answer to a question, or as wrong."""
    with open_library() as library:
        for number in undo:
            library.corrections.undo(number)
        if file:
            library.export.corrections(file)
            output.say(f"Wrote {file}", error=True)
            return
        made = library.corrections.all()
    if not made:
        output.say("There are no corrections.", error=True)
    for one in made:
        output.say(json.dumps(one.as_json()) if as_json else f"{one.id:>4}  {one.question}\n      {one.summary}")


COMMANDS = [corrections]
