"""Time Pincite on a folder of documents, beside a peer if one is given. docs/performance.md has the figures.

python tests/benchmarks/bench.py FOLDER [--peer COMMAND] [--questions FILE] [--model NAME] [--only PART]...
"""

import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks import commands, exact, features, first_token, formats, panes, scale, window
from benchmarks.timing import Bench

PARTS = {
    "add": commands.adding,
    "ask": commands.asking,
    "token": first_token.first_token,
    "features": features.features,
    "formats": formats.formats,
    "exact": exact.exact,
    "phrases": exact.phrases,
    "window": window.window,
    "panes": panes.panes,
    "files": scale.many_files,
    "growth": scale.growth,
    "pages": scale.many_pages,
}
QUESTIONS = ("What is the recommended dose?", "Who may not take part?", "How should it be stored?", "Who goes first?")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--peer", help="A command that has pincite-cli's `add --json` and `ask --batch`, and reads PINCITE_HOME.")
@click.option("--questions", type=click.File(encoding="utf-8"), help="Lines of {question, scope}.")
@click.option("--model", help="An Ollama model, for the time to its first token.")
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)))
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the libraries here, for later runs with --only.")
def main(folder, peer, questions, model, only, keep):
    asked = list(map(json.loads, questions)) if questions else [{"question": text} for text in QUESTIONS]
    asked = [{"question": one["question"], "scope": one.get("scope")} for one in asked]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(folder, keep or Path(scratch), asked, shlex.split(peer or ""), model)
        bench.scratch.mkdir(exist_ok=True)
        click.echo(f"{os.cpu_count()} cores, {len(asked)} questions")
        for name in only or PARTS:
            for what, figure in PARTS[name](bench):
                click.echo(f"{name:<9}{what:<64}{figure}")


if __name__ == "__main__":
    main()
