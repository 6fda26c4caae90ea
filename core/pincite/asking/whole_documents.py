"""Questions about documents as wholes. No passage answers them, so they pass no gate."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

from pincite.answers.caveats import counted
from pincite.answers.model import Answer, Sentence
from pincite.search.candidates import Candidate
from pincite.search.scope import Scope
from pincite.search.signals import is_back_matter
from pincite.store.document import Document
from pincite.store.passages import Passages, id_range
from pincite.text.terms import terms

PASSAGES = 10  # of a summary
_SUMMARY = re.compile(r"\b(?:summari[sz]e|summary|overview|tl;?dr|gist)\b|^what(?: is|'s| are) .* about\W*$", re.I)
_NO_TOPIC = frozenset(
    terms(
        "summarise summary overview tl dr tldr gist give write provide short brief briefly quick whole entire "
        "document doc file pdf text paper report protocol manual contract guideline everything main key points "
        "study trial article book findings agreement lease rules label content"
    )
)
_FILES = r"(?:files|documents|docs|pdfs)"
_LISTING = re.compile(
    rf"(?:(?:which|what|how many) {_FILES} (?:do (?:you|I|we) have|are (?:there|loaded|available|in (?:the|my) library)"
    rf"|have I (?:added|uploaded)|can you (?:see|read))|(?:list|show)(?: me)?(?: all)?(?: my| the| your)? {_FILES})\W*",
    re.IGNORECASE,
)


def listing(question: str, library: Callable[[], Sequence[Document]], scope: Scope) -> Answer | None:
    if not _LISTING.fullmatch(question):
        return None
    documents, searched = library(), {document.id for document in scope.documents.values()}

    def line(document: Document) -> Sentence:
        about = counted(document.pages, "page") if document.content else document.state
        unticked = ", not selected" * (document.content is not None and document.id not in searched)
        return Sentence(f"{document.name} ({document.collection}, {about}{unticked})", starts_line=True, marker="•")

    opening = Sentence(f"The library holds {counted(len(documents), 'document')}:")
    return Answer(question, "listing", (opening, *map(line, documents)))


def to_summarise(question: str, scope: Scope) -> list[Document]:
    """The documents meant by a request for a summary that names no topic; else none."""
    if not _SUMMARY.search(question):
        return []
    rest = set(terms(question.lower())) - _NO_TOPIC
    return [document for document in scope.documents.values() if rest <= set(terms(document.name.lower()))]


def spread_over(documents: Sequence[Document], passages: Passages) -> list[Candidate]:
    """From each stretch of each document, the passage that has most of the document's own vocabulary."""
    chosen = []
    for document in documents[:PASSAGES]:
        stored = passages.between(*id_range(document.content_id or 0))
        everything = [Candidate(i, document, passage, None, relevance=1.0) for i, passage in stored.items()]
        body = [candidate for candidate in everything if not is_back_matter(candidate.passage)] or everything
        spread = Counter(term for candidate in body for term in candidate.terms if term.isalpha())
        for candidate in body:
            is_prose = candidate.passage.text.count(". ") + candidate.passage.text.count(".\n") > 0
            opens = candidate.passage.heading.endswith(candidate.passage.text.partition("\n")[0])
            typical = sum(math.log(spread[term] or 1) for term in candidate.terms) / (len(candidate.terms) + 20)
            candidate.score = typical * (1 + 0.5 * is_prose + 0.2 * opens)
        count = min(len(body), PASSAGES // min(len(documents), PASSAGES))
        stretches = (body[part * len(body) // count : (part + 1) * len(body) // count] for part in range(count))
        chosen += [max(stretch, key=lambda candidate: candidate.score) for stretch in stretches]
    return chosen
