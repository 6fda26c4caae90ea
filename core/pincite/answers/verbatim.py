"""Parts of a document's tree, given word for word."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from pincite.answers import scores
from pincite.answers.evidence import numbered
from pincite.bands import two_decimals
from pincite.documents.passages import build_passages
from pincite.documents.structure.model import Tree
from pincite.search.candidates import Candidate
from pincite.store.answer import Answer, Scores, Sentence
from pincite.store.contents import Contents
from pincite.store.document import Document
from pincite.store.passages import id_range

MOST_CHARACTERS = 30_000  # some ten pages; the viewer is the place to read more


def excerpt(document: Document, tree: Tree, blocks: Iterable[int]) -> list[Candidate]:
    """Passages of just these blocks. They are in no index, so their ids only tell the document."""
    first_id = id_range(document.content_id or 0)[0]
    return [Candidate(first_id, document, passage, None, relevance=1.0) for passage in build_passages(tree, blocks)]


def word_for_word(
    question: str, found: Sequence[Candidate], contents: Contents, share_right: float, how: str
) -> Answer:
    """`share_right` is the measured share of answers that are right and whole when found this way."""
    count = sum(total <= MOST_CHARACTERS for total in accumulate(len(one.passage.text) for one in found))
    evidence = numbered(found[: count + 1], contents)
    shown, rest = evidence[:count], evidence[count:]
    doubts = {
        "It is too long to be given whole.": bool(rest),
        "A page of it is still waiting for a closer reading.": any(map(_is_provisional, found[:count])),
    }
    doubted = [doubt for doubt, applies in doubts.items() if applies]
    coverage = scores.coverage(len({candidate.source for candidate in found[:count]}), count)
    confidence = min(share_right, scores.TOP_OF_FAIR if doubted else scores.MAX_CONFIDENCE)
    answer = Answer(
        question,
        "section",
        tuple(Sentence(entry.text, (entry.n,), starts_line=True) for entry in shown),
        shown,
        scores=Scores(coverage=two_decimals(coverage), confidence=two_decimals(confidence)),
        reasons=(how, *[scores.fair_at_best(doubted)] * bool(doubted)),
    )
    if not rest:
        return answer
    note = f"This is {count} of its {len(found)} passages. It goes on at {rest[0].source}."
    return replace(answer, nearest=rest, notes=(note,))


def _is_provisional(candidate: Candidate) -> bool:
    return scores.waits_for_closer_reading(candidate) or candidate.passage.page in candidate.document.pages_to_recognise
