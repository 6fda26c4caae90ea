"""What a search could not look at. An answer or a refusal must say so."""

from pincite.answers.model import Answer
from pincite.search.cut import TOO_MANY
from pincite.search.phrasing import asks_of_each
from pincite.search.query import Query
from pincite.search.scope import Scope
from pincite.search.searcher import Findings

MOST_NAMED = 3


def caveats(scope: Scope, refused: bool) -> list[str]:
    notes = []
    if scope.waiting:
        notes.append(f"{_count(scope.waiting)} still being read and could not be searched.")
    if pending := len(scope.without_vectors):
        notes.append(f"{_count(pending)} not fully indexed yet and could be searched by keyword only.")
    if scans := sum(len(document.pages_to_recognise) for document in scope.documents.values()):
        notes.append(f"The images on {counted(scans, 'page')} were still to be read, and could not be searched.")
    gaps = [document for document in scope.documents.values() if document.unreadable_pages]
    if refused and gaps:
        places = [f"{d.name} ({describe_pages(d.unreadable_pages)})" for d in gaps[:MOST_NAMED]]
        more = f" and {len(gaps) - MOST_NAMED} more" if len(gaps) > MOST_NAMED else ""
        notes.append(f"Pages without readable text were not searched: {'; '.join(places)}{more}.")
    return notes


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


def _count(documents: int) -> str:
    return "1 document was" if documents == 1 else f"{documents} documents were"
