"""Faults that are not bugs. Each message is written for the user."""


class PinciteError(Exception):
    """The work could not be done."""


class UsageError(PinciteError):
    """The call was wrong: an empty question, an unknown document, a setting out of range."""


class UnreadableFileError(PinciteError):
    """A file cannot be added or shown."""


class LockedFileError(UnreadableFileError):
    """A PDF needs its password."""

    LOCKED = "The file is locked with a password."
    WRONG = "The file is locked, and that is not its password."


class StorageError(PinciteError):
    """The library's folder is full, read-only or damaged."""

    @classmethod
    def for_want_of_room(cls, home: object) -> "StorageError":
        return cls(f"The library in {home} cannot be written: the disk is full or read-only.")


class ModelError(PinciteError):
    """Ollama could not write an answer."""


class OllamaDownError(ModelError):
    """Nothing listens where Ollama should."""


class StoppedError(PinciteError):
    """The caller asked for the work to stop."""

    def __init__(self) -> None:
        super().__init__("Stopped.")
