"""Commands about the versions of a document."""

import json
from pathlib import Path

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import finish_indexing, open_library


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@click.option("--removed", type=int, metavar="ID", help="With one name: compare it with this one of the removed list.")
@click.option("--collection", help="Look for the names in this collection only.")
@click.option("--export", "file", type=click.Path(path_type=Path), help="Write a .pdf, .md or .csv file instead.")
@as_json
def diff(
    old: str, new: str | None, removed: int | None, collection: str | None, file: Path | None, as_json: bool
) -> None:
    """Show what changed from OLD to NEW. With one name, what the last edit of that file changed."""
    if new and removed is not None:
        raise click.UsageError("--removed goes with one name.")
    with open_library() as library:
        finish_indexing(library, library.repair)
        versions = library.versions
        redline = versions.changes(old, new, collection) if new else versions.since_edit(old, removed, collection)
        if file:
            library.export.changes(redline, file)
    for change in () if file else redline.changes:
        plain = f"{change.title}\n  {change.written(pincite.Piece.in_brackets)}\n"
        output.say(json.dumps(change.as_json()) if as_json else plain)
    for line in (redline.summary, *redline.notes):
        output.say(line, error=as_json)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--arrange", is_flag=True, help="Make NAMES a family, from the oldest to the current one.")
@click.option("--split", metavar="NAME", help="This document is no version of any other.")
@click.option("--collection", help="Look for the names in this collection only.")
@as_json
def versions(names: tuple[str, ...], arrange: bool, split: str | None, collection: str | None, as_json: bool) -> None:
    """List the documents that are versions of one another, after any changes that you ask for."""
    if len(names) < 2 if arrange else names:
        raise click.UsageError("Give --arrange with two names or more, the oldest first.")
    with open_library() as library:
        finish_indexing(library, library.repair)
        if split:
            library.versions.split(split, collection)
        if arrange:
            library.versions.arrange(names, collection)
        families = library.versions.families()
    for family in families:
        rows = [
            {"document": v.document.name, "states": v.label, "standing": family.standing(v)} for v in family.versions
        ]
        plain = "".join(f"{family.standing(version):<14} {version.name}\n" for version in family.versions)
        output.say(json.dumps({"ordered": family.is_ordered, "versions": rows}) if as_json else plain)
    if not families:
        output.say("No documents are versions of one another.", error=True)


COMMANDS = [diff, versions]
