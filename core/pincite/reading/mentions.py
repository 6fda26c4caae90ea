"""Every place where an exact phrase stands."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pincite.answers.evidence import numbered
from pincite.documents.structure.occurrences import Occurrence, occurrences
from pincite.errors import UsageError
from pincite.reading.quoting import quoted
from pincite.reading.skimming import may_hold
from pincite.search.scope import Scope
from pincite.store.answer import Evidence
from pincite.store.document import Document
from pincite.store.store import Store
from pincite.text.language import LANGUAGES
from pincite.text.phrases import Phrase
from pincite.text.sentences import sentence_spans
from pincite.text.terms import terms_in

MOST_CHARACTERS = 1000  # of a phrase
AROUND = 300  # characters of its sentence, on either side
IN_VOCABULARY = range(4, 40)  # the lengths of words


@dataclass(frozen=True)
class Mention:
    passage: Evidence  # its text is the sentence, and its marks are the phrase
    start: int  # of the phrase in that text
    end: int

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self.passage, name) for name in ("document", "collection", "page", "page_label", "text")}


@dataclass(frozen=True)
class Mentions:
    """Those of one document, in page order."""

    document: Document
    found: list[Mention]


def checked_phrase(typed: str) -> Phrase:
    if len(typed) > MOST_CHARACTERS:
        raise UsageError(f"A phrase can have at most {MOST_CHARACTERS:,} characters.")
    phrase = Phrase(typed.encode(errors="replace").decode())
    if not phrase.text:
        raise UsageError("Type a phrase first.")
    return phrase


def mentions(phrase: Phrase, scope: Scope, store: Store, stop: threading.Event) -> Iterator[Mentions]:
    for content_id in _likeliest_first(phrase, scope, store):
        if stop.is_set():
            return
        if not may_hold(phrase, content_id, store.sqlite):
            continue
        document, tree = scope.documents[content_id], store.passages.tree(content_id)
        found = [_in_its_sentence(one) for one in occurrences(tree, phrase)]
        quotes = [quoted(document, tree.titles(one.block), one.text, one.marks) for one in found]
        passages = zip(numbered(quotes, store.contents), found, strict=True)
        if found:
            yield Mentions(document, [Mention(passage, one.start, one.end) for passage, one in passages])


def not_searched(documents: Sequence[Document]) -> list[str]:
    """What a count of mentions may lack."""
    unread = [one.name for one in documents if one.content is None or one.is_outdated]
    partly = [one.name for one in documents if one.pages_to_recognise or one.unreadable_pages]
    earlier = [one.name for one in documents if one.content and (one.reason or one.state == "waiting")]
    lacks = {
        "Not read yet, so not searched": unread,
        "Some pages have no text to search, in": partly,
        "The newer file has not been read, so the earlier version was searched": earlier,
    }
    return [
        f"{lack}: {', '.join(names[:3])}{' and others' * (len(names) > 3)}." for lack, names in lacks.items() if names
    ]


def _likeliest_first(phrase: Phrase, scope: Scope, store: Store) -> Iterator[int]:
    """The keyword index knows the order of words, but no running header, contents page or run across two passages.

    So its documents come first, and then the others that have all of the words somewhere.
    """
    likely = set[int]()
    for language in LANGUAGES:
        if run := " ".join(terms_in(language, phrase.text)):
            likely.update(store.keywords[language].spread(run, scope.documents))
    yield from (content_id for content_id in scope.documents if content_id in likely)
    possible = scope.documents.keys() - likely
    for word in (word for word in phrase.words if len(word) in IN_VOCABULARY):
        possible &= store.passages.contents_with(word)
    for content_id, document in scope.documents.items():
        is_unspaced = "other" in document.languages  # its vocabulary may hold whole sentences as words
        if content_id in possible or (is_unspaced and content_id not in likely):
            yield content_id


def _in_its_sentence(found: Occurrence) -> Occurrence:
    first = max(0, found.start - AROUND)
    spans = [(first + start, first + end) for start, end in sentence_spans(found.text[first : found.end + AROUND])]
    touched = [(start, end) for start, end in spans if start < found.end and found.start < end]
    start, end = touched[0][0], touched[-1][1]
    return found._replace(text=found.text[start:end].rstrip(), start=found.start - start, end=found.end - start)
