"""Commands that give answers."""

from __future__ import annotations

import json
from typing import Any, TextIO

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json, batch_file, model_options, search_options, settings_for
from pincite.cli.progress import finish_indexing


def _arguments(
    library: pincite.Library, documents: tuple[str, ...], collection: str | None, **options: Any
) -> dict[str, Any]:
    """From the shared options to the library's arguments."""
    settings = settings_for(library, **options)
    if library.documents():
        finish_indexing(library, library.repair)
    return {"documents": documents or None, "collection": collection, "settings": settings}


@click.command()
@click.argument("question", required=False)
@click.option("--batch", type=batch_file, help="Ask each line's {question, scope}; scope is a document or null.")
@search_options
@model_options
@click.option("--continue", "follow_up", is_flag=True, help="Follow up the last question.")
@as_json
def ask(question: str | None, batch: TextIO | None, follow_up: bool, as_json: bool, **options: Any) -> None:
    """Answer a question from the documents, or refuse."""
    if (question is None) == (batch is None) or (batch and follow_up):
        raise click.UsageError("Give either a question, or --batch with a file of them and without --continue.")
    from pincite.cli.batch import Question, read_lines

    questions = read_lines(batch, Question) if batch else [Question(question or "")]
    with pincite.Library() as library:
        arguments = _arguments(library, **options)
        if follow_up:
            arguments["conversation"] = next(
                (c.id for c in library.history.conversations() if c.kind == "questions"), None
            )
        for asked in questions:
            printer = output.AnswerPrinter(as_json)
            scope: dict[str, Any] = {"documents": [asked.scope]} if asked.scope else {}
            printer.finish(library.ask(asked.question, on_draft=printer.draft, **(arguments | scope)))
        finish_indexing(library, library.repair)  # if the search came upon damaged vectors


@click.command()
@click.argument("name")
@click.option("--template", help="By default, the one that suits the document.")
@click.option("--no-model", is_flag=True, expose_value=False, help="Key sections are word for word, and need none.")
@as_json
def sections(name: str, template: str | None, as_json: bool) -> None:
    """Give a document's key sections, word for word."""

    def show(answer: pincite.Answer) -> None:
        whole = answer.as_json()
        content = "\n".join(entry.text for entry in answer.evidence)
        own = {"title": answer.question, "content": content, "evidence_count": len(answer.evidence)}
        shared = {key: whole[key] for key in ("confidence", "band", "sources", "notes", "id", "conversation")}
        output.say(json.dumps(own | shared) if as_json else output.titled(answer.question, answer))

    with pincite.Library() as library:
        library.sections(name, template, on_answer=show)


@click.command()
@click.argument("question")
@click.option("--section", "as_section", is_flag=True, help="QUESTION is the title of a key section.")
@search_options
@model_options
@as_json
def compare(question: str, as_section: bool, as_json: bool, **options: Any) -> None:
    """Ask each document the same question."""
    with pincite.Library() as library:
        show = output.by_document(as_json)
        library.compare(question, as_section=as_section, on_answer=show, **_arguments(library, **options))


@click.command()
@click.argument("topic")
@search_options
@model_options
@as_json
def find(topic: str, as_json: bool, **options: Any) -> None:
    """Find the documents on a topic, each with a short cited summary."""
    with pincite.Library() as library:
        if not library.find_documents(topic, on_answer=output.by_document(as_json), **_arguments(library, **options)):
            output.say("No document holds anything relevant to that.", error=True)


@click.command()
@click.argument("question")
@search_options
@as_json
def debug(question: str, as_json: bool, **options: Any) -> None:
    """Show each candidate passage, its scores and why it was kept or dropped."""
    with pincite.Library() as library:
        arguments = _arguments(library, **options)
        output.findings(library.debug(question, **arguments), arguments["settings"], as_json)


COMMANDS = [ask, sections, compare, find, debug]
