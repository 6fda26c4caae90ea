"""Where a phrase stands: the counts by document, and the first mentions."""

from dataclasses import replace
from itertools import islice

from pincite.answers.caveats import counted, describe_pages
from pincite.answers.request import Request
from pincite.reading.mentions import checked_phrase, mentions
from pincite.store.answer import Answer, Evidence, Sentence
from pincite.store.store import Store

MOST_DOCUMENTS = 20
QUOTED = 3  # of each document
ALL_OF_THEM = "The Search tab (Ctrl+Shift+F) and “pincite-cli search” list every one."


def every_mention(question: str, phrase: str, request: Request, store: Store) -> Answer | None:
    """None if no document has those very words."""
    found = mentions(checked_phrase(phrase), request.scope, store, request.stop)
    documents = list(islice(found, MOST_DOCUMENTS))
    if not documents:
        return None
    sentences, evidence = list[Sentence](), list[Evidence]()
    for own in documents:
        pages = describe_pages(tuple(sorted({mention.passage.page for mention in own.found})))
        title = f"{own.document.name}: {counted(len(own.found), 'mention')}, on {pages}"
        sentences.append(Sentence(title, starts_line=True, is_label=True))
        for mention in own.found[:QUOTED]:
            evidence.append(replace(mention.passage, n=len(evidence) + 1))
            sentences.append(Sentence(f"“{mention.passage.text}”", (len(evidence),), starts_line=True))
    total, has_more = sum(len(own.found) for own in documents), next(found, None) is not None or request.stop.is_set()
    extent = f"This shows {len(evidence)} of {'more than ' * has_more}{total} mentions. {ALL_OF_THEM}"
    return Answer(
        question,
        "listing",
        tuple(sentences),
        tuple(evidence),
        notes=(extent,) if has_more or total > len(evidence) else (),
        read_as=f"every mention of {phrase}",
        document=documents[0].document.name if len(documents) == 1 else "",
    )
