"""Questions about documents as wholes. No passage answers them, so they pass no gate."""

import re

from pincite.question.context import ANY_DOCUMENT, Context
from pincite.question.plan import Listing, Summary
from pincite.store.document import Document
from pincite.text.terms import WORD, terms

SUMMARY = re.compile(r"\b(?:summari[sz]e|summary|overview|tl;?dr|gist)\b|^what(?: is|'s| are) .* about\W*$", re.I)
_NO_TOPIC = frozenset(
    terms(
        "summarise summary overview tl dr tldr gist give write provide short brief briefly quick whole entire "
        "everything main key points findings content"
    )
)
_FILES = r"(?:files|documents|docs|pdfs)"
_LISTING = re.compile(
    rf"(?:(?:which|what|how many) {_FILES} (?:do (?:you|I|we) have|are (?:there|loaded|available|in (?:the|my) library)"
    rf"|have I (?:added|uploaded)|can you (?:see|read))|(?:list|show)(?: me)?(?: all)?(?: my| the| your)? {_FILES})\W*",
    re.IGNORECASE,
)


def read_whole_documents(question: str, context: Context) -> Listing | Summary | None:
    """A summary that names a topic is an ordinary search."""
    if _LISTING.fullmatch(question):
        return Listing()
    if not SUMMARY.search(question):
        return None
    rest = {term for word in WORD.findall(question.lower()) for term in terms(word)} - _NO_TOPIC
    names = {document: set(terms(document.name.lower())) for document in context.documents}
    documents = [document for document, own in names.items() if rest - ANY_DOCUMENT <= own]
    documents = [document for document in documents if rest <= names[document]] or documents
    documents = documents or [document for document in context.documents if _is_title(rest, document)]
    if "this" in question.lower().split():
        documents = [document for document in documents if document in context.discussed] or documents
    return Summary(tuple(documents)) if documents else None


def _is_title(asked: set[str], document: Document) -> bool:
    """A word or two of a long title are a topic."""
    title = set(terms(document.title.lower())) - ANY_DOCUMENT - _NO_TOPIC
    telling = asked - ANY_DOCUMENT
    return telling <= title and 2 * len(telling) > len(title)
