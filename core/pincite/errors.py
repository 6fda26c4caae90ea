"""Faults that are not bugs. Each message is written for the user."""

from typing import ClassVar, Literal

# Why a file was not read. "passing" and "bug" say nothing about the file, so it is tried again.
Fault = Literal["lasting", "locked", "passing", "bug"]


class PinciteError(Exception):
    """The work could not be done. The message is the `cause`, then the `remedy` if there is one."""

    kind: ClassVar[Fault] = "lasting"

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".rstrip()


class UsageError(PinciteError):
    """The call was wrong: an empty question, an unknown document, a setting out of range."""


class UnreadableFileError(PinciteError):
    """A file cannot be added or shown."""


class LockedFileError(UnreadableFileError):
    """A PDF needs its password."""

    kind = "locked"
    LOCKED = "The file is locked with a password."
    WRONG = "The file is locked, and that is not its password."


class PassingFaultError(UnreadableFileError):
    """Reading ran out of time, or its process was ended. A computer that sleeps is enough for that."""

    kind = "passing"


class StorageError(PinciteError):
    """The library's folder is full, read-only or damaged."""

    @classmethod
    def for_want_of_room(cls, home: object) -> StorageError:
        return cls(f"The library in {home} cannot be written: the disk is full or read-only.")


class DamagedLibraryError(StorageError):
    """Its database is damaged, empty or missing. It can be restored, or rebuilt from its copies."""

    REMEDY = (
        "Restore a backup with “pincite-cli restore”, or rebuild it from its copies of your documents with "
        "“pincite-cli rebuild”."
    )


class ModelError(PinciteError):
    """Ollama could not write an answer."""


class OllamaDownError(ModelError):
    """Nothing listens where Ollama should."""


class StoppedError(PinciteError):
    """The caller asked for the work to stop."""

    def __init__(self) -> None:
        super().__init__("Stopped.")
