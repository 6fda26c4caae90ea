"""The tables that a question could be about. The keyword index rules documents out before any is opened."""

from collections.abc import Iterator, Sequence

from pincite.documents.model import CELL_SEPARATOR
from pincite.question.context import Context
from pincite.question.plan import Place
from pincite.question.rows.keys import key, keys
from pincite.question.rows.tables import Table, tables_of
from pincite.store.document import Document
from pincite.store.passages import content_of
from pincite.text.language import LANGUAGES
from pincite.text.terms import terms, terms_in

MOST_OPENED = 20
MOST_MATCHES = 5000  # passages


def tables_with(words: Sequence[str], within: Sequence[Place], context: Context) -> Iterator[tuple[Document, Table]]:
    """Those of the documents that have every one of the words, in their text or their name."""
    for place in within:
        tables = tables_of(context.tree(place.document))
        yield from ((place.document, table) for table in tables if table.cells.keys() <= set(place.blocks))
    if within:
        return
    documents = {document.content_id or 0: document for document in reversed(context.documents)}
    words = [word for word in dict.fromkeys(words) if terms(word)]
    for word in sorted(words, key=len, reverse=True):
        holding = _holding(word, documents, context)
        documents = {content: one for content, one in documents.items() if content in holding}
    if len(documents) > MOST_OPENED:
        documents = _likeliest(words, documents, context)
    for document in reversed(documents.values()) if len(documents) <= MOST_OPENED else ():
        yield from ((document, table) for table in tables_of(context.tree(document)))


def subject_of(document: Document, table: Table) -> set[str]:
    """A workbook takes its title from the first sheet, which says nothing of the others."""
    title = "" if table.fills_document and table.titles else document.title
    return set(keys(" ".join([document.name, title, *table.titles])))


def _holding(word: str, documents: dict[int, Document], context: Context) -> set[int]:
    found = {content for content, document in documents.items() if _is_named(document, word)}
    for language in LANGUAGES:
        if scope := [content for content, document in documents.items() if language in document.languages]:
            found.update(context.store.keywords[language].spread(terms_in(language, word)[0], scope))
    return found


def _is_named(document: Document, word: str) -> bool:
    name = f"{document.name} {document.title}".casefold()
    return word[:3].casefold() in name and key(word) in keys(name)


def _likeliest(words: Sequence[str], documents: dict[int, Document], context: Context) -> dict[int, Document]:
    """The one under discussion, and those whose best passage has all the words and is rows."""
    wanted = [set(terms(" ".join(words)))] if words else []
    matches = context.store.keywords["english"].matching(wanted, documents, MOST_MATCHES)
    best = {content_of(passage): passage for passage in reversed(matches)}
    passages = context.store.passages.get(best.values())
    kept = {content_of(number) for number, passage in passages.items() if CELL_SEPARATOR in passage.text}
    discussed = {document.content_id for document in context.discussed} & documents.keys()
    chosen = kept if len(kept) <= MOST_OPENED else discussed
    return {content: document for content, document in documents.items() if content in chosen}
