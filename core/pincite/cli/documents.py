"""Commands that change or describe the library's documents."""

import json
import sys
import time
from pathlib import Path
from typing import TextIO

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json, batch_file
from pincite.cli.progress import IndexingReport, install_encoders, open_library

SETTLE_SECONDS = 1.5
KEEPS_UNLOCKED = "The library will keep an unlocked copy. The password is not stored."


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--collection", help="By default Documents, or where the file is already.")
@click.option("--password-file", type=batch_file, help="Its first line unlocks PDFs; “-” is standard input.")
@as_json
def add(paths: tuple[Path, ...], collection: str | None, password_file: TextIO | None, as_json: bool) -> None:
    """Add documents, or folders of them. Returns when all are indexed."""
    password = password_file.readline().rstrip("\r\n") if password_file else None
    if password:
        output.say(KEEPS_UNLOCKED, error=True)
    _start_readers()
    with open_library() as library, IndexingReport(as_json) as report:
        install_encoders(library)
        ended = library.add(*paths, collection=collection, password=password, on_event=report)
        failed = {event.document_id for event in ended if event.event == "failed"}
        for document in library.documents() if sys.stdin.isatty() else ():
            if document.id in failed and document.is_locked and _unlock(library, document, report):
                failed.remove(document.id)
        failed |= {event.document_id for event in library.resume(report, but=failed) if event.event == "failed"}
    sys.exit(1 if failed else 0)


def _start_readers() -> None:
    """They load on the other cores while this process loads the library."""
    from pincite.documents import jobs, workers
    from pincite.processor import worker_count

    workers.start_ahead(worker_count(), jobs.load_reader)


def _unlock(library: pincite.Library, document: pincite.Document, report: IndexingReport) -> bool:
    output.say(f"{document.name} is locked. {KEEPS_UNLOCKED}", error=True)
    while password := click.prompt("Password, or Enter to skip", "", hide_input=True, show_default=False, err=True):
        if all(event.event != "failed" for event in library.add(document.path, password=password, on_event=report)):
            return True
    return False


@click.command("list")
@as_json
def list_documents(as_json: bool) -> None:
    """List the documents in the library."""
    with open_library() as library:
        output.documents(library.documents(), as_json)


@click.command()
@click.argument("name")
@click.option("--collection", help="Needed when the document is in several.")
@click.option("--with-answers", is_flag=True, help="Also erase the stored answers that quote it.")
@as_json
def remove(name: str, collection: str | None, with_answers: bool, as_json: bool) -> None:
    """Erase a document from the library. Your own file stays."""
    with open_library() as library:
        _say_what_quotes(library.remove(name, collection, with_answers=with_answers), with_answers)
    output.say(json.dumps({"event": "removed", "document": name}) if as_json else f"Removed {name}.")


def _say_what_quotes(quoting: int, erased: bool) -> None:
    if quoting:
        answers = pincite.counted(quoting, "stored answer")
        hint = f"Its text remains in {answers}. --with-answers would have erased them; so does “history --delete”."
        output.say(f"Erased {answers} that quoted it." if erased else hint, error=True)


@click.command()
@click.option("--empty", is_flag=True, help="Erase all of it for good.")
@click.option("--erase", type=int, multiple=True, metavar="ID", help="Erase this one for good.")
@click.option("--with-answers", is_flag=True, help="Also erase the stored answers that quote what is erased.")
@as_json
def removed(empty: bool, erase: tuple[int, ...], with_answers: bool, as_json: bool) -> None:
    """List what Pincite took out by itself, and can bring back."""
    with open_library() as library:
        if empty or erase:
            _say_what_quotes(library.empty_removed(None if empty else erase, with_answers=with_answers), with_answers)
        output.removed(library.removed(), as_json)


@click.command()
@click.argument("removed_id", metavar="ID", type=int)
@as_json
def recover(removed_id: int, as_json: bool) -> None:
    """Bring a document back from the removed list."""
    with open_library() as library, IndexingReport(as_json=False, to_error=True) as report:
        document = library.recover(removed_id, report)
    line = {"event": "recovered", "document": document.name, "collection": document.collection}
    output.say(json.dumps(line) if as_json else f"Recovered {document.name} into {document.collection}.")


@click.command()
@click.argument("name")
@as_json
def retry(name: str, as_json: bool) -> None:
    """Try again now whatever failed for a document."""
    with open_library() as library, IndexingReport(as_json) as report:
        install_encoders(library)
        library.retry(name, report)
    sys.exit(1 if report.failed else 0)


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
    with open_library() as library:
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
        for name, counts in pincite.collection_counts(names, documents).items():
            folders = [str(folder.path) for folder in watched if folder.collection == name]
            output.say(json.dumps({"collection": name, **counts, "watched": folders}))
    else:
        output.tables(pincite.collection_tables(names, documents, watched))


@click.command()
@click.option("--watch", type=click.Path(path_type=Path), help="Start to watch this folder.")
@click.option("--collection", help="Where its files go. By default, one of the folder's name.")
@click.option("--unwatch", type=click.Path(path_type=Path), help="Stop watching this folder. Its documents stay.")
@as_json
def sync(watch: Path | None, collection: str | None, unwatch: Path | None, as_json: bool) -> None:
    """Bring the library up to date with the inbox and the watched folders."""
    with open_library() as library, IndexingReport(as_json) as report:
        if watch:
            library.folders.watch(watch, collection)
        if unwatch:
            library.folders.unwatch(unwatch)
        output.say(f"Inbox: {library.folders.inbox}", error=True)
        for folder in library.folders.watched():
            output.say(
                f"{'Watching' if folder.reachable else 'Unreachable, so left as it was'}: {folder.path}", error=True
            )
        library.resume(report)
        library.sync(report)
        if library.folders.settling:
            install_encoders(library)
            time.sleep(SETTLE_SECONDS)
            library.sync(report)
        if library.folders.settling:
            output.say("Some files are still being written. Sync again when they are complete.", error=True)
    sys.exit(1 if report.failed else 0)


COMMANDS = [add, list_documents, remove, removed, recover, retry, collections, sync]
