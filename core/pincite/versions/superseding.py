"""What a newer version, which may have arrived since, means for an answer that is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pincite.store.answer import Answer
from pincite.versions.comparing import Comparing
from pincite.versions.families import Families, Version
from pincite.versions.statements import leading


def says_otherwise_note(version: Version, newer: Version) -> str:
    return f"This is from {version.name}. The newer {newer.name} says otherwise."


def see_also_note(version: Version, newer: Version) -> str:
    return f"This is from {version.name}. See also the newer {newer.name}."


def in_force(newer: Sequence[Version]) -> list[Version]:
    """The latest whole text, and the amendments."""
    texts = [version for version in newer if not version.is_amendment]
    return [*texts[-1:], *(version for version in newer if version.is_amendment)]


class Superseding:
    """It knows the families as they were when it was made."""

    def __init__(self, families: Families, comparing: Comparing) -> None:
        ordered = (family for family in families.kin().families if family.is_ordered)
        self._family_of = {version.document.content: family for family in ordered for version in family.versions}
        self._comparing = comparing

    def rechecked(self, answer: Answer) -> Answer:
        """Marked as superseded if a newer version differs in what it says."""
        notes = []
        for version, newer in () if answer.is_superseded else self._overtaken(answer):
            used = tuple(stated for stated in leading(answer) if stated.evidence.content == version.document.content)
            if self._comparing.says_otherwise(newer, used, version):
                notes.append(says_otherwise_note(version, newer))
        return replace(answer, is_superseded=True, notes=(*answer.notes, *notes)) if notes else answer

    def warning(self, answer: Answer) -> str:
        """Also where its own words still stand, since those around them may not."""
        texts = (see_also_note(version, newer) for version, newer in self._overtaken(answer) if not newer.is_amendment)
        return "" if answer.is_superseded else next((text for text in texts if text not in answer.notes), "")

    def _overtaken(self, answer: Answer) -> Iterator[tuple[Version, Version]]:
        """The latest text that it cites of each family, with each version in force that it has not seen."""
        if not self._family_of:
            return
        cited, seen = {entry.content for entry in answer.cited}, {entry.content for entry in answer.evidence}
        families = filter(None, map(self._family_of.get, cited))
        for family in {id(family): family for family in families}.values():
            texts = [one for one in family.versions if one.document.content in cited and not one.is_amendment]
            later = family.versions[family.versions.index(texts[-1]) + 1 :] if texts else ()
            yield from ((texts[-1], newer) for newer in in_force(later) if newer.document.content not in seen)
