"""Templates name the sections to look for. They are TOML files: Pincite's own, and the user's."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pincite.errors import UsageError
from pincite_resources import TEMPLATES

GENERAL = "general"
MIN_FIT = 0.7  # the share of a template's cues that a document must hold


@dataclass(frozen=True)
class Wanted:
    title: str
    question: str = ""  # searched for where no heading matches
    headings: tuple[str, ...] = ()  # best first; see headings.py
    avoid: tuple[str, ...] = ()
    own_text_only: bool = False  # without its subsections
    min_characters: int = 20  # less is a heading over nothing, or over a redaction


@dataclass(frozen=True)
class Template:
    title: str
    sections: tuple[Wanted, ...]
    cues: tuple[str, ...] = ()


class Templates:
    def __init__(self, own_folder: Path) -> None:
        self.folder = own_folder

    def names(self) -> list[str]:
        return list(self._files())

    def get(self, name: str) -> Template:
        file = self._files().get(name)
        if file is None:
            raise UsageError(f"There is no template “{name}”. There are: {', '.join(self.names())}.")
        try:
            return msgspec.toml.decode(file.read_text("utf-8-sig"), type=Template)
        except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
            raise UsageError(f"The template {file} cannot be used: {error}") from error

    def readable(self) -> dict[str, Template]:
        """A broken file gives its error when it is asked for, and must not spoil the others."""
        found = {}
        for name in self.names():
            try:
                found[name] = self.get(name)
            except UsageError:
                continue
        return found

    def with_section(self, title: str) -> tuple[Template, Wanted] | None:
        found = ((template, wanted) for template in self.readable().values() for wanted in template.sections)
        return next((pair for pair in found if pair[1].title.lower() == title.lower()), None)

    def suggest(self, holds: Callable[[str], bool]) -> str:
        """The template whose cues the document `holds` best."""
        templates = self.readable()
        fits = {name: sum(map(holds, t.cues)) / len(t.cues) for name, t in templates.items() if t.cues}
        best = max(fits, key=lambda name: (fits[name], len(templates[name].cues)), default=GENERAL)
        return best if fits.get(best, 0) >= MIN_FIT else GENERAL

    def _files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for folder in (self.folder, TEMPLATES):  # the user's own comes first, and so replaces a namesake
            for file in sorted(folder.glob("*.toml"), reverse=True):
                files.setdefault(file.stem, file)
        return files
