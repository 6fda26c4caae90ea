"""An answer from text that is no longer what the file says must say so."""

from dataclasses import replace

from pincite.answers.doubting import at_best_fair
from pincite.limits import MOST_NAMED
from pincite.search.scope import Scope
from pincite.store.answer import Answer
from pincite.store.contents import Contents
from pincite.store.document import Document

STALE = "The text may not be what the file says now."


def with_staleness(answer: Answer, scope: Scope) -> Answer:
    """Of the documents that it rests on. A refusal rests on all that were searched."""
    used = {entry.content for entry in answer.evidence}
    documents = [document for document in scope.documents.values() if answer.refused or document.content in used]
    notes = list(filter(None, map(_note, documents)))
    if not notes:
        return answer
    shown = notes[:MOST_NAMED] if answer.refused else notes
    return at_best_fair(replace(answer, notes=(*answer.notes, *shown)), STALE)


def _note(document: Document) -> str | None:
    if document.reason:
        return f"The newer file of {document.name} could not be read, so its earlier version was searched."
    if document.state == "waiting":
        return f"The file of {document.name} was still being read again, so its earlier version was searched."
    if document.is_outdated:
        return f"{document.name} was read by an earlier release, and is due to be read again. Check the page."
    return None


def superseded_note(answer: Answer, contents: Contents) -> str:
    """For a stored answer that is shown again."""
    is_current = all(contents.is_in_library(entry.content) for entry in answer.cited or answer.nearest[:1])
    return "" if is_current else "A document that this rests on has been replaced or removed since."
