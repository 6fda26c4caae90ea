"""pincite-cli: the window's work without the window."""

import json
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

import click
import msgspec

from pincite.cli import output
from pincite.cli.batch import Question, Text, read_lines
from pincite.errors import PinciteError, UsageError
from pincite.library import Library
from pincite.settings import Settings
from pincite.store.catalog import DEFAULT_COLLECTION
from pincite_resources import COEFFICIENTS

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
batch_file = click.File(encoding="utf-8-sig")


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--threshold", type=click.FloatRange(0, 1), help="Relevance that a passage needs, from 0 to 1."),
        click.option("--collection", help="Search this collection only."),
        click.option("--document", "documents", multiple=True, help="Search this document only. May be repeated."),
    ):
        command = option(command)
    return command


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except PinciteError as error:
            output.say(f"Error: {error}", error=True)
            context.exit(2 if isinstance(error, UsageError) else 1)


@click.group(cls=Commands)
@click.version_option(package_name="pincite")
def main() -> None:
    """Ask your PDFs, offline, and get the page that proves the answer."""


@main.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--collection", default=DEFAULT_COLLECTION, show_default=True)
@as_json
def add(paths: tuple[Path, ...], collection: str, as_json: bool) -> None:
    """Add PDFs, or folders of them. Returns when all are indexed."""
    with Library() as library, output.IndexingReport(as_json) as report:
        output.install_encoders(library)
        library.add(*paths, collection=collection, on_event=report)
        library.resume(report)
    sys.exit(1 if report.failed else 0)


@main.command("list")
@as_json
def list_documents(as_json: bool) -> None:
    """List the documents in the library."""
    with Library() as library:
        output.documents(library.documents(), as_json)


@main.command()
@click.argument("name")
@click.option("--collection", help="Needed when the document is in several.")
@as_json
def remove(name: str, collection: str | None, as_json: bool) -> None:
    """Erase a document from the library. Your own file stays."""
    with Library() as library:
        library.remove(name, collection)
    output.say(json.dumps({"event": "removed", "document": name}) if as_json else f"Removed {name}.")


@main.command()
@click.argument("question", required=False)
@click.option("--batch", type=batch_file, help="Ask each line's {question, scope}; scope is a document or null.")
@search_options
@click.option("--model", help="The Ollama model that writes the answer.")
@click.option("--no-model", is_flag=True, help="Quote the best sentences instead.")
@click.option("--continue", "follow_up", is_flag=True, help="Follow up the last question.")
@as_json
def ask(
    question: str | None,
    batch: TextIO | None,
    documents: tuple[str, ...],
    collection: str | None,
    threshold: float | None,
    model: str | None,
    no_model: bool,
    follow_up: bool,
    as_json: bool,
) -> None:
    """Answer a question from the documents, or refuse."""
    if (question is None) == (batch is None):
        raise click.UsageError("Give a question, or --batch with a file of them.")
    if (model and no_model) or (batch and follow_up):
        raise click.UsageError("--model does not go with --no-model, nor --continue with --batch.")
    questions = read_lines(batch, Question) if batch else [Question(question or "")]
    with Library() as library:
        settings = _settings(library, threshold)
        settings = replace(
            settings,
            model=model or settings.model,
            use_model=bool(model) or (settings.use_model and not no_model),
        )
        conversation = next((c.id for c in library.conversations()), None) if follow_up else None
        if library.documents():
            output.install_encoders(library)
        for asked in questions:
            printer = output.AnswerPrinter(as_json)
            answer = library.ask(
                asked.question,
                documents=[asked.scope] if asked.scope else documents or None,
                collection=collection,
                conversation=conversation,
                settings=settings,
                on_draft=printer.draft,
            )
            printer.finish(answer)


@main.command()
@click.argument("question")
@search_options
@as_json
def debug(
    question: str, documents: tuple[str, ...], collection: str | None, threshold: float | None, as_json: bool
) -> None:
    """Show each candidate passage, its scores and why it was kept or dropped."""
    with Library() as library:
        settings = _settings(library, threshold)
        findings = library.debug(question, documents=documents or None, collection=collection, settings=settings)
    output.findings(findings, settings, as_json)


@main.command()
@click.option("--batch", type=batch_file, required=True, help="Check each line's {text, passages, question}.")
@as_json
def verify(batch: TextIO, as_json: bool) -> None:
    """Check each sentence of some texts against their passages."""
    texts = read_lines(batch, Text)
    with Library() as library:
        output.install_encoders(library)
        for one in texts:
            output.checked(library.verify(one.text, one.passages, one.question or ""), as_json)


@main.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="In place of Pincite's own.")
def fit(folders: tuple[Path, ...], file: Path | None) -> None:
    """Refit relevance, confidence and the claim check from folders of labelled examples."""
    try:
        from pincite.fitting.refit import refit
    except ModuleNotFoundError as error:
        raise PinciteError(f"Fitting needs {error.name}. Install it with “pip install '.[fit]'”.") from error

    coefficients = refit(folders, output.say)
    (file or COEFFICIENTS).write_bytes(msgspec.json.format(msgspec.json.encode(coefficients)) + b"\n")


def _settings(library: Library, threshold: float | None) -> Settings:
    return library.settings if threshold is None else replace(library.settings, threshold=threshold)
