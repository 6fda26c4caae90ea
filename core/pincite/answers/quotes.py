"""The answer without a model: the best sentences, word for word."""

import re
from collections.abc import Sequence

from pincite.answers.model import Sentence
from pincite.documents.model import CELL_SEPARATOR
from pincite.encoders.encoders import Encoders
from pincite.search.asked_value import lacks_asked_value
from pincite.search.candidates import Candidate
from pincite.search.other_languages import closeness
from pincite.search.query import Query
from pincite.search.scoring import LEADING, as_pair
from pincite.search.signals import topic_coverage
from pincite.text.sentences import LIST_MARKER, sentences

CHARACTERS = 550
MOST_QUOTES = 6
SHORT_LIST = 400  # characters; a longer list is quoted item by item
MOST_READ = 8  # sentences of a passage
REACH = 9.0  # how far behind the best sentence another is still worth quoting
COVERAGE_WEIGHT, NO_VALUE = 4.0, 3.0  # beside the reranker's logit
COSINE_WEIGHT = 6.0  # in its place, for other languages
REFERS_BACK = re.compile(r"(?:It|They|This|These|That|Such|However|But|Otherwise|Except|After that)\b")


def quote(query: Query, evidence: Sequence[Candidate], encoders: Encoders) -> tuple[Sentence, ...]:
    if whole_list := [candidate for candidate in evidence if candidate.in_list]:
        return tuple(Sentence(c.passage.text, (n,), starts_line=True) for n, c in enumerate(whole_list, 1))

    # The scores of two languages cannot be compared.
    parts = [quotable(c) if c.passage.language == query.language else [] for c in evidence[:LEADING]]
    scores = _score(query, evidence, parts, encoders)
    chosen: dict[tuple[int, int], str] = {}

    def take(index: int, place: int) -> bool:
        text = parts[index][place]
        fits = not chosen or (len(chosen) < MOST_QUOTES and sum(map(len, chosen.values())) + len(text) <= CHARACTERS)
        if fits and text not in chosen.values():
            chosen[index, place] = text
        return (index, place) in chosen

    for index, place in sorted(scores, key=lambda at: -scores[at]):
        if scores[index, place] >= max(scores.values()) - REACH and take(index, place):
            # An exception must not be cut from its rule, nor "it" from what it means.
            if place + 1 < len(parts[index]) and REFERS_BACK.match(parts[index][place + 1]):
                take(index, place + 1)
            if place and REFERS_BACK.match(parts[index][place]):
                take(index, place - 1)

    quotes = []
    for index, place in list(chosen):
        while (index, place - 1) in chosen and REFERS_BACK.match(parts[index][place]):
            place -= 1
        run = [chosen.pop((index, place))] if (index, place) in chosen else []
        while run and (index, place := place + 1) in chosen and REFERS_BACK.match(parts[index][place]):
            run.append(chosen.pop((index, place)))
        if run:
            quotes.append(Sentence(f"“{' '.join(run)}”", (index + 1,), starts_line=True))
    return tuple(quotes)


def opening_sentence(candidate: Candidate) -> str:
    """The first that says something: not a bare label, nor one that leans on the sentence before."""
    parts = quotable(candidate)
    return next((part for part in parts if len(part) > 50 and not REFERS_BACK.match(part)), parts[0])


def _score(
    query: Query, evidence: Sequence[Candidate], parts: list[list[str]], encoders: Encoders
) -> dict[tuple[int, int], float]:
    scores: dict[tuple[int, int], float] = {}
    for index, own in enumerate(parts):
        fits = [
            COVERAGE_WEIGHT * topic_coverage(query, text) - NO_VALUE * lacks_asked_value(query.text, text)
            for text in own
        ]
        for place in sorted(range(len(own)), key=lambda place: -fits[place])[:MOST_READ]:
            scores[index, place] = fits[place] + evidence[index].score
    if query.language == "english":
        logits = encoders.rerank([as_pair(query, evidence[index], parts[index][place]) for index, place in scores])
    elif evidence[0].distance is not None:
        logits = [COSINE_WEIGHT * c for c in closeness(query, [parts[i][place] for i, place in scores], encoders)]
    else:
        return scores
    return {at: score + logit for (at, score), logit in zip(scores.items(), logits, strict=True)}


def quotable(candidate: Candidate) -> list[str]:
    """Sentences and table rows. A heading stays with what follows it, and "do not give to:" with its list."""
    parts: list[str] = []
    lead_in = ""
    lines = candidate.passage.text.split("\n")
    for sentence in (part for line in lines for part in ([line] if CELL_SEPARATOR in line else sentences(line))):
        if lead_in and LIST_MARKER.match(sentence) and not parts[-1].endswith(":"):
            if len(parts[-1]) + len(sentence) <= SHORT_LIST:
                parts[-1] += f"\n{sentence}"
            else:
                parts.append(f"{lead_in} […]\n{sentence}")
        elif parts and (parts[-1].endswith(":") or parts[-1].rpartition("\n")[2] in candidate.passage.heading):
            parts[-1] += f"\n{sentence}"
        else:
            parts.append(sentence)
        if not LIST_MARKER.match(sentence) or not lead_in:
            lead_in = sentence if sentence.endswith(":") else ""
    return parts
