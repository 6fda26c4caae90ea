"""Whether a stored answer holds anything of documents that are being erased: their text, or their names."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set

import msgspec

from pincite.store.database import Sqlite
from pincite.store.document import Document
from pincite.store.removed import Removed

ERASED = "[erased]"


class Traces:
    def __init__(
        self, documents: Sequence[Document], removed: Sequence[Removed], library: Sequence[Document], stored: Set[str]
    ) -> None:
        """`stored` is every content that the library has, in the removed list too."""
        erased = self._entries = {document.id for document in documents}
        staying = [document for document in library if document.id not in erased]
        self._stored = stored
        self._contents = {document.content for document in documents}
        self._contents |= {one.content for one in removed} - {document.content for document in staying}
        # An earlier version shares its name with a document that may be staying.
        self._files = {document.path.name for document in documents}
        self._files |= {one.name for one in removed} - {document.path.name for document in staying}
        names = self._files | {document.name for document in documents}
        # A name that another document has too is no trace of these. People type names in any letter case.
        self._names = _lowered(names) - _lowered(document.path.name for document in staying)
        # A name that holds one of these, such as "new/a.pdf" or "my a.pdf", must not be taken for it.
        longer = {d.name for d in staying if any(name in d.name.lower() for name in self._names)}
        any_name = "|".join(map(re.escape, sorted(names | longer, key=len, reverse=True)))
        self._any_name = re.compile(rf"(?<![\w-])(?:{any_name})(?!\w)", re.IGNORECASE)

    def named_in(self, text: str) -> set[str]:
        return _lowered(self._any_name.findall(text)) & self._names

    def are_in(self, body: str) -> bool:
        answer = msgspec.json.decode(body)
        quotes = [*answer.pop("evidence"), *answer.pop("nearest")]
        if any(self._is_quoted(quote["content"], quote["document"]) for quote in quotes):
            return True
        # A name under which the answer quotes another document is no trace of these.
        named = {name for text in _texts(answer) for name in self.named_in(text)}
        return bool(named - _lowered(quote["document"] for quote in quotes))

    def is_of(self, document: Document | None, content: str, name: str) -> bool:
        """Of something that stands for a document, which may have left the library."""
        return document.id in self._entries if document else self._is_quoted(content, name)

    def strike_names(self, sqlite: Sqlite, table: str, column: str) -> None:
        """From text that the user wrote. The rest of it stays."""
        with sqlite.transaction() as db:
            for row, text in sqlite.rows(f"SELECT rowid, {column} FROM {table} WHERE {column} IS NOT NULL"):
                struck = self._any_name.sub(lambda name: ERASED if name[0].lower() in self._names else name[0], text)
                is_taken = f"SELECT 1 FROM {table} WHERE {column} = ?"
                while struck != text and sqlite.value(is_taken, struck):  # some columns are unique
                    struck += "*"
                if struck != text:
                    db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [struck, row])

    def drop_notes(self, sqlite: Sqlite, table: str) -> None:
        """An answer from other documents, which names these only in a note, loses the note and stays."""
        with sqlite.transaction() as db:
            for row, body in sqlite.rows(f"SELECT id, body FROM {table}"):
                answer = msgspec.json.decode(body)
                notes = [note for note in answer.get("notes", []) if not self.named_in(note)]
                if notes != answer.get("notes", []):
                    without = msgspec.json.encode({**answer, "notes": notes}).decode()
                    db.execute(f"UPDATE {table} SET body = ? WHERE id = ?", [without, row])

    def _is_quoted(self, content: str, name: str) -> bool:
        return content in self._contents or (content not in self._stored and name.rpartition("/")[2] in self._files)


def _lowered(names: Iterable[str]) -> set[str]:
    return {name.lower() for name in names}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
