"""Commands that look after the installation and the library."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

import pincite
from pincite.cli import output
from pincite.cli.options import as_json
from pincite.cli.progress import Downloads, Steps, finish_indexing, open_library

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@as_json
def doctor(as_json: bool) -> None:
    """Check the processor, Qt, the models, Ollama and the library."""
    findings = list(pincite.examine())
    for one in findings:
        words = f"{one.state:<8}{one.check}: {one.detail.rstrip('.')}. {one.remedy}".rstrip()
        output.say(json.dumps(asdict(one)) if as_json else words)
    sys.exit(any(finding.state == "problem" for finding in findings))


@click.command()
@click.option("--download", is_flag=True, help="Get the reading and checking models now.")
@click.option("--export", "target", type=FOLDER, help="Download all search models into this folder.")
@click.option("--import", "source", type=FOLDER, help="Install the search models from such a folder.")
@click.option("--gguf", type=FILE, help="Give Ollama the chat model in this file.")
def models(download: bool, target: Path | None, source: Path | None, gguf: Path | None) -> None:
    """Get models now, or bring them to a computer that is never online."""
    if not (download or target or source or gguf):
        raise click.UsageError("Give --download, --export, --import or --gguf.")
    with open_library() as library, Downloads() as show:
        if download:
            library.encoders.install_optional(show)
            output.say("The reading and checking models are installed.")
        if target:
            library.encoders.export(target, show)
            output.say(f"The search models are in {target}.")
        if source:
            library.encoders.install_from(source, show)
            output.say("The search models are installed.")
        if gguf:
            output.say(f"Ollama has the model as {library.import_model(gguf)}.")


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Write the whole library to one file."""
    with open_library() as library, Steps() as show:
        library.back_up(file, show)
    output.say(f"Wrote {file}", error=True)


@click.command()
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Give up what the library holds now.")
def restore(file: Path, replace: bool) -> None:
    """Bring a library back from its backup."""
    with Steps() as show:
        pincite.Library.restore(file, replace=replace, on_progress=show)
    output.say(f"Restored {file}", error=True)
    with open_library() as library:
        finish_indexing(library, library.resume)


@click.command()
def rebuild() -> None:
    """Make documents of the library's copies, when its database is lost and there is no backup."""
    output.say(f"Found {pincite.counted(pincite.Library.rebuild(), 'document')} to take in again.", error=True)
    with open_library() as library:
        finish_indexing(library, library.resume)


COMMANDS = [doctor, models, backup, restore, rebuild]
