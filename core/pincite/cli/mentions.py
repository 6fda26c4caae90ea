"""The command that finds an exact phrase."""

import json

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import finish_indexing, open_library


@click.command()
@click.argument("phrase")
@click.option("--document", "documents", multiple=True, help="Search this document only. May be repeated.")
@click.option("--collection", help="Search this collection only.")
@as_json
def search(phrase: str, documents: tuple[str, ...], collection: str | None, as_json: bool) -> None:
    """Find every mention of an exact phrase."""
    from pincite.store.selection import select  # here, or every command would begin by loading the store

    with open_library() as library:
        if any(document.is_outdated for document in library.documents()):
            finish_indexing(library, library.repair)
        total = 0
        for own in library.search(phrase, documents=documents or None, collection=collection):
            total += len(own.found)
            output.say("\n".join(json.dumps(one.as_json()) for one in own.found) if as_json else _listed(own))
        output.say(f"Found {pincite.counted(total, 'mention')}.", error=True)
        for lack in pincite.not_searched(select(library.documents(), documents or None, collection)):
            output.say(lack, error=True)


def _listed(own: pincite.Mentions) -> str:
    lines = (f"{one.passage.page:>5}  {' '.join(one.passage.text.split())}" for one in own.found)
    return "\n".join([f"{own.document.name}: {pincite.counted(len(own.found), 'mention')}", *lines])


COMMANDS = [search]
