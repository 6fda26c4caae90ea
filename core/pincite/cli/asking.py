"""Commands that give answers."""

import json
from typing import Any, TextIO

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json, batch_file, model_options, search_options, settings_for
from pincite.cli.progress import finish_indexing, install_encoders, open_library

KEYWORD_ONLY = "Text that is not in English is searched by keyword only, until “pincite-cli sync” fetches its model."


def _prepare(library: pincite.Library, question: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Fetch the model for other languages only for a question that needs it."""
    if library.lacks_other_languages(question, documents=arguments["documents"], collection=arguments["collection"]):
        output.say(f"This needs the model for other languages ({pincite.OTHER_LANGUAGES_SIZE}).", error=True)
        try:
            install_encoders(library, "other")
        except pincite.PinciteError as error:
            output.say(f"{error} {KEYWORD_ONLY}", error=True)
        else:
            finish_indexing(library, library.resume)
    return arguments


def _repair(library: pincite.Library) -> None:
    if any(document.needs_repair for document in library.documents()):
        finish_indexing(library, library.repair)


def _arguments(
    library: pincite.Library, documents: tuple[str, ...], collection: str | None, **options: Any
) -> dict[str, Any]:
    """From the shared options to the library's arguments."""
    settings = settings_for(library, **options)
    if library.documents():
        install_encoders(library)
    _repair(library)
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
    with open_library() as library:
        arguments = _arguments(library, **options)
        if follow_up:
            arguments["conversation"] = next(
                (c.id for c in library.history.conversations() if c.kind == "questions"), None
            )
        for asked in questions:
            printer = output.AnswerPrinter(as_json)
            scope: dict[str, Any] = {"documents": [asked.scope]} if asked.scope else {}
            printer.finish(
                library.ask(
                    asked.question, on_draft=printer.draft, **_prepare(library, asked.question, arguments | scope)
                )
            )
        if any(document.lost_vectors for document in library.documents()):  # the search came upon damage
            finish_indexing(library, library.repair)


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

    with open_library() as library:
        _repair(library)
        library.sections(name, template, on_answer=show)


@click.command()
@click.argument("questions", metavar="QUESTION...", nargs=-1)
@click.option("--section", "as_section", is_flag=True, help="Each QUESTION is the title of a key section.")
@click.option("--checklist", metavar="NAME", help="Ask its questions first.")
@click.option("--grid", type=int, metavar="ID", help="Go on with this grid, adding the questions and documents given.")
@search_options
@model_options
@as_json
def compare(
    questions: tuple[str, ...], as_section: bool, checklist: str | None, grid: int | None, as_json: bool, **options: Any
) -> None:
    """Ask each document the same questions."""
    if not questions and checklist is None and grid is None:
        raise click.UsageError("Give a question, or --checklist, or --grid.")
    with open_library() as library:
        asked = [] if checklist is None else library.checklists.get(checklist)
        asked += [library.question(text, as_section) for text in questions]
        arguments, show = _arguments(library, **options), output.by_question(as_json, len(asked) > 1 or bool(grid))
        for question in asked:
            _prepare(library, question.text, arguments)
        if grid is None:
            library.compare(asked, on_answer=show, **arguments)
        else:
            names, collection = arguments["documents"], arguments["collection"]
            library.grids.add(grid, asked, names if names or collection else (), collection)
            library.fill(grid, settings=arguments["settings"], on_answer=show)


@click.command()
@click.argument("topic")
@search_options
@model_options
@as_json
def find(topic: str, as_json: bool, **options: Any) -> None:
    """Find the documents on a topic, each with a short cited summary."""
    with open_library() as library:
        arguments = _prepare(library, topic, _arguments(library, **options))
        if not library.find_documents(topic, on_answer=output.by_document(as_json), **arguments):
            output.say("No document holds anything relevant to that.", error=True)


@click.command()
@click.argument("question")
@search_options
@as_json
def debug(question: str, as_json: bool, **options: Any) -> None:
    """Show each candidate passage, its scores and why it was kept or dropped."""
    with open_library() as library:
        arguments = _prepare(library, question, _arguments(library, **options))
        output.findings(library.debug(question, **arguments), arguments["settings"], as_json)


@click.command()
@click.argument("name")
@click.option("--page", type=int, help="Only the blocks on this page.")
@click.option("--collection", help="Needed when the document is in several.")
@as_json
def text(name: str, page: int | None, collection: str | None, as_json: bool) -> None:
    """Print a document as Pincite read it, a block a line."""
    with open_library() as library:
        _repair(library)
        output.blocks(library.text(name, page, collection=collection), as_json)


COMMANDS = [ask, sections, text, compare, find, debug]
