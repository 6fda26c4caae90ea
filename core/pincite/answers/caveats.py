"""What a search could not look at. An answer or a refusal must say so."""

from collections.abc import Callable
from dataclasses import replace

from pincite.answers.staleness import with_staleness
from pincite.limits import MOST_NAMED
from pincite.search.cut import TOO_MANY
from pincite.search.findings import Findings
from pincite.search.phrasing import asks_of_each
from pincite.search.query import Query
from pincite.search.scope import Scope
from pincite.store.answer import Answer
from pincite.store.document import Document


def caveats(scope: Scope, says_missing: bool) -> list[str]:
    """An answer that `says_missing` names every page where the thing could still be."""
    notes = []
    if scope.waiting:
        notes.append(f"{_count(scope.waiting)} still being read and could not be searched.")
    if pending := len(scope.without_vectors):
        notes.append(f"{_count(pending)} not fully indexed yet and could be searched by keyword only.")
    if scans := _places(scope, lambda document: document.pages_to_recognise):
        notes.append(f"The images on some pages were still to be read, and could not be searched: {scans}.")
    if says_missing and (waiting := _places(scope, lambda document: document.pages_to_reread)):
        notes.append(f"Some pages still wait for a closer reading: {waiting}.")
    if says_missing and (gaps := _places(scope, lambda document: document.unreadable_pages)):
        notes.append(f"Pages without readable text were not searched: {gaps}.")
    return notes


def with_caveats(answer: Answer, scope: Scope) -> Answer:
    notes = *answer.notes, *caveats(scope, answer.refused or bool(answer.preface))
    return with_staleness(replace(answer, notes=notes), scope)


def with_how_searched(answer: Answer, findings: Findings, scope: Scope) -> Answer:
    """How the question was read, which document it turned out to be about, and what the search lacked."""
    query, names = findings.query, [document.name for document in scope.documents.values()]
    only_one = names[0] if len(names) == 1 else ""
    notes = *documents_left_out(answer, findings, scope), *(language_notes(query) if answer.refused else ())
    return replace(
        answer,
        notes=(*answer.notes, *notes),
        read_as=query.text if query.reworded else None,
        preface=absent_names(findings, scope, answer.refused),
        document=answer.evidence[0].document if answer.evidence else only_one,
    )


def absent_names(findings: Findings, scope: Scope, refused: bool) -> str:
    """Most near misses ask about something that the documents never mention."""
    if not findings.absent or findings.query.is_across or not findings.searched >= scope.documents.keys():
        return ""
    *others, last = (f"'{word}'" for word in findings.absent[:MOST_NAMED])
    words = f"The words {', '.join(others)} and {last} do" if others else f"The word {last} does"
    unread = scope.waiting or any(d.pages_to_recognise or d.unreadable_pages for d in scope.documents.values())
    documents = "this document" if len(scope.documents) == 1 else "these documents"
    where = f"what could be read of {documents}" if unread else documents
    return f"{words} not appear in {where}." + ("" if refused else " The closest is below.")


def language_notes(query: Query) -> list[str]:
    """A refusal must not pass for "it is not there" when the question could not be read."""
    if query.is_across and query.language == "english":
        return ["These documents are in English, and are searched in English only. Ask in English."]
    return ["The question seems to be in another language than the documents. Try asking in theirs."] * query.is_across


def documents_left_out(answer: Answer, findings: Findings, scope: Scope) -> list[str]:
    """A value asked of each of many documents must not look complete when it is not."""
    used = {entry.content for entry in answer.cited}
    crowded = any(c.reason == TOO_MANY and c.document.content not in used for c in findings.candidates)
    if answer.refused or len(used) == len(scope.documents) or not (crowded or asks_of_each(answer.question)):
        return []
    return [f"This answer used {len(used)} of {len(scope.documents)} documents. Compare asks each of them."]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def describe_pages(pages: tuple[int, ...]) -> str:
    """Such as "page 4" or "pages 2-3, 9"."""
    starts = [page for page in pages if page - 1 not in pages]
    ends = [page for page in pages if page + 1 not in pages]
    runs = [str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True)]
    return f"{'page' if len(pages) == 1 else 'pages'} {', '.join(runs)}"


def _places(scope: Scope, pages_of: Callable[[Document], tuple[int, ...]]) -> str:
    documents = [document for document in scope.documents.values() if pages_of(document)]
    named = "; ".join(f"{one.name} ({describe_pages(pages_of(one))})" for one in documents[:MOST_NAMED])
    return f"{named} and {len(documents) - MOST_NAMED} more" if len(documents) > MOST_NAMED else named


def _count(documents: int) -> str:
    return "1 document was" if documents == 1 else f"{documents} documents were"
