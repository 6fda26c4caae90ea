"""Read a question as asking for a place in a document, or as limited to one."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from pincite.documents.structure.model import Tree
from pincite.question import places
from pincite.question.context import ANY_DOCUMENT, FEW_DOCUMENTS, MOST_DOCUMENTS, Context
from pincite.question.missing import no_such_place
from pincite.question.plan import Address, Place, Plan, Search
from pincite.question.references import (
    ANY_PART,
    EXHIBITS,
    PAGE,
    Reference,
    part_word,
    references,
    steps,
    with_ordinals_as_numbers,
)
from pincite.question.whole_documents import SUMMARY
from pincite.store.document import Document
from pincite.text.terms import WORD, terms

# The words of a request for the text itself.
_REQUEST = frozenset(
    terms(
        "whats say said state show give tell read open go display quote print see look let want need like text "
        "pull bring find get fetch take jump turn view "
        "content contain written word wording exactly full whole entire cover list explain describe provide mean "
        "summarise summary overview gist short brief briefly number printed pdf file document thanks ok okay now under"
    )
)
_LIMITING = re.compile(r"(?:\b(?:in|under|on|of|per|from|within|according to) (?:the )?)$", re.IGNORECASE)
_SPEAKS = re.compile(r"(?:says?|states?|tells? (?:me|us)) (?:about|on|regarding) ", re.IGNORECASE)
_ASKS_A_FACT = re.compile(r"\b(?:when|where|who|why|how(?! about))\b", re.IGNORECASE)
_WHICH_DOCUMENT = re.compile(r"^\W*(?:in|from) ([^,]+),|\b(?:of|in|from) ((?:(?! says?\b| please\b)[^,?])+)", re.I)
_OF_FILE = re.compile(r"\b(?:pdf|file) page|\bof the (?:pdf|file)\b", re.IGNORECASE)
_TITLED = (ANY_PART | EXHIBITS) - {"point", "item", "rule", "part", "schedule"}
_ALWAYS_NAMED = EXHIBITS - {"figure"}  # a document calls them by this very word, and never by a number alone

Finder = Callable[[Document], Place | None]


def read_address(question: str, context: Context) -> Plan | None:
    """None where the question is better taken as an ordinary search."""
    question = with_ordinals_as_numbers(question, _last_page(question, context))
    for reference in references(question):
        if plan := _by_number(question, reference, context):
            return plan
    return _by_title(question, context)


def named_part(question: str, context: Context) -> Address | None:
    """The part that a question names among other words, as "Explain clause 5 in plain English" does."""
    for reference in references(question):
        rest, documents = _without_document(question[reference.end :], context)
        if reference.is_structural and not rest.startswith(" of "):
            find = partial(_place, reference=reference, list_name="", of_file=False, context=context)
            return _address("", _holding(reference, documents, context), find, context)
    return None


def _last_page(question: str, context: Context) -> int | None:
    """Where it is clear of which document."""
    if "last page" not in question.lower():
        return None
    _, named = _without_document(question, context)
    meant = [document for document in context.discussed if document in named] or named
    return meant[0].pages if len(meant) == 1 else None


def _by_number(question: str, reference: Reference, context: Context) -> Plan | None:
    before, after = question[: reference.start], question[reference.end :]
    qualifier = " ".join(_subject_words(before)) if not _LIMITING.search(before) else ""
    rest, documents = _without_document(f"{before} {after}", context)
    of_file = bool(_OF_FILE.search(question))
    subject = " ".join(_subject_words(rest))

    is_part = reference.is_structural or bool(reference.word and "." in reference.first)

    def find(list_name: str) -> Finder:
        return lambda document: _place(document, reference, list_name, of_file, context)

    # What else it says may name a list, as in "step 3 of descaling", or a document, as in "Risk page 4".
    if subject and reference.word != PAGE and len(subject.split()) <= 3 and not _asks_more(before, after):
        if plan := _address(question, _holding(reference, documents, context), find(subject), context):
            return plan
        if not reference.is_structural and (refusal := no_such_place(reference, subject, documents, context)):
            return refusal
    may_name_document = subject and subject == qualifier and is_part
    if may_name_document and (called := context.called(subject)):
        documents, subject = called, ""
    documents_to_try = _holding(reference, documents, context)
    if not subject:
        address = _address(question, documents_to_try, find(""), context)
        return address or no_such_place(reference, "", documents, context)
    is_of_another = after.startswith(" of ") and rest.endswith(after)  # "under section 2 of the Housing Act"
    if reference.is_structural and not is_of_another and (_LIMITING.search(before) or _SPEAKS.match(after.strip())):
        within = _found(documents_to_try, find(""), context)[:MOST_DOCUMENTS]
        in_its_place = "" if _LIMITING.search(before) else "it"
        text = " ".join(f"{_LIMITING.sub('', before)} {in_its_place} {after}".split())
        return Search(re.sub(r"^\W+| (?=[,?.])", "", text), tuple(within)) if within else None
    return None


def _asks_more(before: str, after: str) -> bool:
    is_limited = _LIMITING.search(before) and _subject_words(before)
    return bool(is_limited or _SPEAKS.match(after.strip()) or _ASKS_A_FACT.search(before))


def _by_title(question: str, context: Context) -> Plan | None:
    """As in "the section on insurance"."""
    part = next((word for word in WORD.finditer(question) if part_word(word[0]) in _TITLED), None)
    if part is None:
        return None
    rest = f"{question[: part.start()]} {question[part.end() :]}"
    for words, documents in ((rest, context.documents), _without_document(rest, context)):
        title = " ".join(_subject_words(words))

        def find(document: Document, title: str = title) -> Place | None:
            tree = context.tree(document)
            return _first_of(document, tree, places.titled(tree, title))

        holding = _with_term(terms(title)[0], documents, context) if terms(title) else []
        if plan := _address(question, holding, find, context):
            return plan
    return None


def _subject_words(text: str) -> list[str]:
    words = [word for word in WORD.findall(text) if not set(terms(word.lower())) <= _REQUEST]
    return [] if set(terms(" ".join(words).lower())) <= ANY_DOCUMENT else words


def _without_document(text: str, context: Context) -> tuple[str, Sequence[Document]]:
    """Takes "of the lease" out, and gives the documents that it means."""
    for phrase in _WHICH_DOCUMENT.finditer(text):
        words = phrase[1] or phrase[2]
        if terms(words) and (called := context.called(words)):
            return text.replace(phrase[0], " "), called
    return text, context.documents


def _holding(reference: Reference, documents: Sequence[Document], context: Context) -> Sequence[Document]:
    number = steps(reference.first)[0]
    is_indexed = reference.word != PAGE and number.replace(".", "").isdecimal()
    if is_indexed and reference.word in _ALWAYS_NAMED:
        labelled = set(_with_term(" ".join([*terms(reference.word), number]), documents, context))
        documents = [document for document in documents if document in labelled or "other" in document.languages]
    return _with_term(number, documents, context) if is_indexed else documents


def _with_term(term: str, documents: Sequence[Document], context: Context) -> Sequence[Document]:
    """Several terms with spaces between them are a phrase."""
    if len(documents) <= FEW_DOCUMENTS:
        return documents
    contents = [document.content_id or 0 for document in documents]
    holding = {content for index in context.store.keywords.values() for content in index.spread(term, contents)}
    return [document for document in documents if document.content_id in holding]


def _found(documents: Sequence[Document], find: Finder, context: Context) -> list[Place]:
    """In the document under discussion, or else in each. One more than are shown, to tell that there are more."""

    def among(some: Iterable[Document]) -> list[Place]:
        return list(islice(filter(None, map(find, some)), MOST_DOCUMENTS + 1))

    return among(document for document in context.discussed if document in documents) or among(documents)


def _address(question: str, documents: Sequence[Document], find: Finder, context: Context) -> Address | None:
    found = _found(documents, find, context)
    summarise = bool(SUMMARY.search(question))
    return Address(tuple(found[:MOST_DOCUMENTS]), summarise, len(found) > MOST_DOCUMENTS) if found else None


def _place(document: Document, reference: Reference, list_name: str, of_file: bool, context: Context) -> Place | None:
    tree = context.tree(document)
    if reference.word == PAGE:
        return _pages(document, tree, reference, of_file, context) if tree.blocks else None
    first = _first_of(document, tree, places.numbered(tree, reference.word, reference.first, list_name))
    name = f"{list_name} {reference.word or 'section'} {reference.first}".strip()
    if first is None:
        starts = [] if reference.last else places.counted_off(tree, reference.word, reference.first, list_name)
        counted = _first_of(document, tree, starts)
        return counted and replace(counted, name=f"{name} (by its place, as the list has no numbers)", namesakes=())
    if not reference.last:
        return replace(first, name=name)
    ends = places.numbered(tree, reference.word, reference.last, list_name)
    later = [start for start in ends if start > first.blocks[0]]
    if not later:
        return None
    last = places.extent(tree, later[0])
    between = [index for index in tree.content if first.blocks[-1] < index < last[0]] * reference.is_range
    name = f"{name} {'to' if reference.is_range else 'and'} {reference.last}"
    return replace(first, blocks=tuple(sorted({*first.blocks, *between, *last})), name=name)


def _first_of(document: Document, tree: Tree, starts: list[int]) -> Place | None:
    if not starts:
        return None
    blocks, best = places.extent(tree, starts[0]), tree[starts[0]]
    # A title that is repeated over each of its pages, or in the contents, is no other part.
    rivals = [tree[start] for start in starts[1:] if start not in blocks and tree[start].text[:30] != best.text[:30]]
    namesakes = dict.fromkeys(
        rival.page for rival in rivals if (rival.kind, bool(rival.title)) == (best.kind, bool(best.title))
    )
    return Place(document, tuple(blocks), best.title or best.text[:60], namesakes=tuple(namesakes))


def _pages(document: Document, tree: Tree, reference: Reference, of_file: bool, context: Context) -> Place | None:
    profile = context.store.contents.profile(document.content or "")
    pages = places.pages_meant(reference, profile.labels, of_file) if profile else []
    if not profile or not pages:
        return None

    def listed(numbers: Sequence[object]) -> str:
        link = "to" if reference.is_range else "and"
        return f"page {numbers[0]}" if len(numbers) == 1 else f"pages {numbers[0]} {link} {numbers[-1]}"

    printed = [profile.labels[page - 1] for page in pages]
    name = listed(pages)
    differs = any(profile.labels) and printed != list(map(str, pages))
    if differs and printed[0].lower() == reference.first.lower():
        name = f"{listed(printed)} as printed ({name} of the file)"
    elif differs:
        name = f"{name} of the file" + f" (printed as {listed(printed)})" * all(printed)
    blocks = places.on_pages(tree, pages) or [i for i, block in enumerate(tree.blocks) if block.page in pages]
    return Place(document, tuple(blocks), name)
