"""How families show in the library's list."""

from collections.abc import Sequence

from pincite import Document, Family


def in_families(documents: Sequence[Document], families: Sequence[Family]) -> list[Document]:
    """Each family together where its first member was added, the latest version on top."""
    places = {document.content: place for place, document in reversed(list(enumerate(documents)))}
    keys: dict[str | None, tuple[int, int]] = {}
    for family in families:
        contents = [version.document.content for version in reversed(family.versions)]
        first = min(places.get(content, 0) for content in contents)
        keys |= {content: (first, age) for age, content in enumerate(contents)}
    ordered = sorted(enumerate(documents), key=lambda placed: keys.get(placed[1].content, (placed[0], 0)))
    return [document for _, document in ordered]


def standings(families: Sequence[Family]) -> dict[str | None, str]:
    """A line for each member's row, by content."""
    lines = {}
    for family in families:
        words = {
            "current": f"● Current of {len(family.versions)}",
            "superseded": "↳ Superseded",
            "amendment": f"+ Amends {family.current.document.name}" if family.current else "",
            "order unclear": f"? One of {len(family.versions)} versions, order unclear",
        }
        for version in family.versions:
            lines[version.document.content] = " · ".join(filter(None, [words[family.standing(version)], version.label]))
    return lines
