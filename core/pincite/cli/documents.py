"""Commands that change or describe the library's documents."""

import json
import sys
import time
from pathlib import Path

import click

from pincite import reports
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.library import Library
from pincite.store.collections import DEFAULT_COLLECTION

SETTLE_SECONDS = 1.5


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--collection", help=f"By default {DEFAULT_COLLECTION}, or where the file is already.")
@as_json
def add(paths: tuple[Path, ...], collection: str | None, as_json: bool) -> None:
    """Add PDFs, or folders of them. Returns when all are indexed."""
    with Library() as library, output.IndexingReport(as_json) as report:
        output.install_encoders(library)
        library.add(*paths, collection=collection, on_event=report)
        library.resume(report)
    sys.exit(1 if report.failed else 0)


@click.command("list")
@as_json
def list_documents(as_json: bool) -> None:
    """List the documents in the library."""
    with Library() as library:
        output.documents(library.documents(), as_json)


@click.command()
@click.argument("name")
@click.option("--collection", help="Needed when the document is in several.")
@as_json
def remove(name: str, collection: str | None, as_json: bool) -> None:
    """Erase a document from the library. Your own file stays."""
    with Library() as library:
        library.remove(name, collection)
    output.say(json.dumps({"event": "removed", "document": name}) if as_json else f"Removed {name}.")


@click.command()
@click.option("--create", metavar="NAME")
@click.option("--rename", nargs=2, metavar="NAME NEW")
@click.option("--move", nargs=2, multiple=True, metavar="DOCUMENT COLLECTION")
@click.option("--delete", metavar="NAME", help="Erases its documents from the library too.")
@as_json
def collections(
    create: str | None,
    rename: tuple[str, str] | None,
    move: tuple[tuple[str, str], ...],
    delete: str | None,
    as_json: bool,
) -> None:
    """List the collections, after any changes that you ask for."""
    with Library() as library:
        if create is not None:
            library.collections.create(create)
        if rename:
            library.collections.rename(*rename)
        for document, collection in move:
            library.move([document], collection)
        if delete is not None:
            library.remove_collection(delete)
        names, documents, watched = library.collections.names(), library.documents(), library.folders.watched()
    if as_json:
        for name, counts in reports.collection_counts(names, documents).items():
            folders = [str(folder.path) for folder in watched if folder.collection == name]
            output.say(json.dumps({"collection": name, **counts, "watched": folders}))
    else:
        output.tables(reports.collection_tables(names, documents, watched))


@click.command()
@click.option("--watch", type=click.Path(path_type=Path), help="Start to watch this folder.")
@click.option("--collection", help="Where its files go. By default, one of the folder's name.")
@click.option("--unwatch", type=click.Path(path_type=Path), help="Stop watching this folder. Its documents stay.")
@as_json
def sync(watch: Path | None, collection: str | None, unwatch: Path | None, as_json: bool) -> None:
    """Bring the library up to date with the inbox and the watched folders."""
    with Library() as library, output.IndexingReport(as_json) as report:
        if watch:
            library.folders.watch(watch, collection)
        if unwatch:
            library.folders.unwatch(unwatch)
        output.say(f"Inbox: {library.folders.inbox}", error=True)
        for folder in library.folders.watched():
            output.say(
                f"{'Watching' if folder.reachable else 'Unreachable, so left as it was'}: {folder.path}", error=True
            )
        library.sync(report)
        if library.folders.settling:
            output.install_encoders(library)
            time.sleep(SETTLE_SECONDS)
            library.sync(report)
        if library.folders.settling:
            output.say("Some files are still being written. Sync again when they are complete.", error=True)
    sys.exit(1 if report.failed else 0)


COMMANDS = [add, list_documents, remove, collections, sync]
