"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import replace

import click

import pincite

Command = Callable[..., None]

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
batch_file = click.File(encoding="utf-8-sig")


def search_options(command: Command) -> Command:
    for option in (
        click.option("--threshold", type=click.FloatRange(0, 1), help="Relevance that a passage needs, from 0 to 1."),
        click.option("--collection", help="Search this collection only."),
        click.option("--document", "documents", multiple=True, help="Search this document only. May be repeated."),
    ):
        command = option(command)
    return command


def model_options(command: Command) -> Command:
    command = click.option("--no-model", is_flag=True, help="Quote the best sentences instead.")(command)
    return click.option("--model", help="The Ollama model that writes the answer.")(command)


def settings_for(
    library: pincite.Library, threshold: float | None, model: str | None = None, no_model: bool = False
) -> pincite.Settings:
    """The stored settings, with this call's options over them."""
    if model and no_model:
        raise click.UsageError("--model does not go with --no-model.")
    stored = library.settings
    return replace(
        stored,
        threshold=stored.threshold if threshold is None else threshold,
        model=model or stored.model,
        use_model=bool(model) or (stored.use_model and not no_model),
    )
