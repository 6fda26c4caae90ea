"""Commands about grids, checklists and what was kept."""

import json

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import open_library


@click.command()
@click.argument("number", metavar="ID", type=int)
@click.option("--verify", type=int, multiple=True, metavar="ANSWER", help="Tick that cell as verified.")
@click.option("--correct", type=(int, str), multiple=True, metavar="ANSWER TEXT")
@click.option("--withdraw", type=int, multiple=True, metavar="ANSWER", help="Take back a tick or a correction.")
@as_json
def grid(
    number: int, verify: tuple[int, ...], correct: tuple[tuple[int, str], ...], withdraw: tuple[int, ...], as_json: bool
) -> None:
    """Print a grid's cells, after verifying or correcting some."""
    with open_library() as library:
        own = {filling.answer.id for cell in library.grids.get(number).cells() for filling in cell.fillings}
        if foreign := {*verify, *dict(correct), *withdraw} - own:
            raise pincite.UsageError(f"Grid {number} has no answer {min(foreign)}.")
        if not all(text.strip() for _, text in correct):
            raise pincite.UsageError("A correction needs some text.")
        for answer in withdraw:
            library.grids.withdraw(answer)
        for answer, correction in (dict.fromkeys(verify, "") | dict(correct)).items():
            library.grids.correct(answer, correction)
        cells = list(library.grids.get(number).cells())
    for cell in cells:
        place = {"question": cell.column.question.text, "document": cell.row.name}
        shown = {"text": cell.text or None, "band": cell.band and cell.band.name, "pages": cell.pages}
        state = {"status": cell.status or None, "id": cell.latest and cell.latest.id}
        plain = f"{state['id'] or '':>4}  {' | '.join([*place.values(), cell.text or '–', cell.caption])}"
        output.say(json.dumps(place | shown | state) if as_json else plain)


@click.command()
@click.option("--save", type=(str, int), metavar="NAME GRID", help="Save that grid's questions.")
@click.option("--delete", metavar="NAME")
@as_json
def checklists(save: tuple[str, int] | None, delete: str | None, as_json: bool) -> None:
    """List the saved lists of questions."""
    with open_library() as library:
        if delete is not None:
            library.checklists.delete(delete)
        if save:
            library.checklists.save(save[0], [column.question for column in library.grids.get(save[1]).columns])
        for name in library.checklists.names():
            questions = [question.text for question in library.checklists.get(name)]
            output.say(
                json.dumps({"name": name, "questions": questions}) if as_json else "\n  ".join([name, *questions])
            )


@click.command()
@click.argument("answer", type=int)
@click.option("--list", "title", default="Findings", show_default=True, help="It is made if need be.")
@click.option("--note", default="", help="A note of your own.")
def keep(answer: int, title: str, note: str) -> None:
    """Keep the answer of that id in a list."""
    with open_library() as library:
        library.history.answer(answer)
        by_title = {own: number for number, own in library.kept.titles().items()}
        library.kept.keep_answer(by_title.get(title) or library.kept.create(title), answer, note)
    output.say(f"Kept in {title}", error=True)


@click.command()
@click.option("--remove", type=int, metavar="ITEM", help="Take an item out of its list.")
@click.option("--delete", type=int, metavar="ID", help="Delete a list.")
@as_json
def kept(remove: int | None, delete: int | None, as_json: bool) -> None:
    """Print the lists of what you have kept."""
    with open_library() as library:
        if remove is not None:
            library.kept.remove(remove)
        if delete is not None:
            library.kept.delete(delete)
        lists = list(map(library.kept.get, library.kept.titles()))
    for one in lists:
        items, lines = [], [f"{one.id:>4}  {one.title}"]
        for item in one.items:
            fields = {"title": item.title, "answer": item.answer.text, "note": item.note, "warning": item.warning}
            items.append({"id": item.id, **fields})
            lines.append("  ".join(filter(None, [f"{item.id:>8}", item.title, item.note, item.warning])))
        output.say(json.dumps({"id": one.id, "title": one.title, "items": items}) if as_json else "\n".join(lines))


COMMANDS = [grid, checklists, keep, kept]
