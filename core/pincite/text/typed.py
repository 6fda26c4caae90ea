"""Names and notes that the user types."""

from pincite.errors import UsageError
from pincite.limits import NAME_CHARACTERS, NOTE_CHARACTERS


def checked_note(note: str, most: int = NOTE_CHARACTERS) -> str:
    if len(note) > most:
        raise UsageError(f"That is too long: it can have at most {most:,} characters.")
    return note.encode(errors="replace").decode().strip()


def checked_name(name: str) -> str:
    if not name.strip():
        raise UsageError("Type a name first.")
    return " ".join(checked_note(name, NAME_CHARACTERS).split())
