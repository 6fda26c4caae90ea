"""Commands about what was asked before."""

import json
from dataclasses import asdict
from pathlib import Path

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import open_library
from pincite.errors import UsageError


@click.command()
@click.argument("words", nargs=-1)
@click.option("--show", type=int, metavar="ID", help="Print a conversation's answers.")
@click.option("--rename", type=(int, str), metavar="ID TITLE")
@click.option("--delete", type=int, metavar="ID", help="With its answers and their feedback.")
@as_json
def history(
    words: tuple[str, ...], show: int | None, rename: tuple[int, str] | None, delete: int | None, as_json: bool
) -> None:
    """List the conversations, or those that hold WORDS."""
    with open_library() as library:
        if rename:
            library.history.rename(*rename)
        if delete is not None:
            library.history.delete(delete)
        if show is not None:
            for answer in library.history.answers(library.history.conversation(show).id):
                output.say(json.dumps(answer.as_json()) if as_json else output.titled(answer.question, answer))
        else:
            for found in library.history.conversations(" ".join(words)):
                output.say(json.dumps(asdict(found)) if as_json else f"{found.id:>4}  {found.title}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--conversation", type=int, metavar="ID", help="By default, the latest.")
@click.option("--answer", type=int, metavar="ID", help="One answer only.")
@click.option("--kept", type=int, metavar="ID", help="A list of what you have kept.")
@click.option("--feedback", is_flag=True, help="All ratings, copies and views, as CSV.")
def export(file: Path, conversation: int | None, answer: int | None, kept: int | None, feedback: bool) -> None:
    """Write a conversation, key sections, a grid or a kept list to a .md, .pdf or .csv file; a grid also to .xlsx."""
    if (conversation is not None) + (answer is not None) + (kept is not None) + feedback > 1:
        raise click.UsageError("Give one of --conversation, --answer, --kept and --feedback.")
    with open_library() as library:
        if feedback:
            library.export.feedback(file)
        elif kept is not None:
            library.export.kept(kept, file)
        elif answer is not None:
            library.export.answer(answer, file)
        elif stored := library.history.conversations():
            library.export.conversation(stored[0].id if conversation is None else conversation, file)
        else:
            raise UsageError("There is nothing to export yet. Ask a question first.")
    output.say(f"Wrote {file}", error=True)


@click.command()
@as_json
def stats(as_json: bool) -> None:
    """Count documents, passages, questions and ratings."""
    with open_library() as library:
        documents, statistics = library.documents(), library.feedback.statistics()
    names = ("questions", "refusals", "positive_reactions", "satisfaction", "average_confidence")
    figures = {name: getattr(statistics, name) for name in names}
    if as_json:
        counts = {"reactions": statistics.reactions, "by_band": statistics.by_band}
        output.say(json.dumps(pincite.library_counts(documents) | figures | counts))
    else:
        header = tuple(name.replace("_", " ").capitalize() for name in names)
        row = tuple("–" if value is None else str(value) for value in figures.values())
        output.tables([pincite.library_table(documents), pincite.Table("Answers", header, [row])])


COMMANDS = [history, export, stats]
