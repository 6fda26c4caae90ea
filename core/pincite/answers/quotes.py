"""The answer without a model: the best sentences, word for word."""

from collections.abc import Sequence

from pincite.answers.model import Sentence
from pincite.encoders.encoders import Encoders
from pincite.search.candidates import Candidate
from pincite.search.query import Query
from pincite.text.sentences import LIST_MARKER, sentences

PASSAGES = 3
CHARACTERS = 560
SENTENCE_WEIGHT = 0.35  # of the reranker's logit, beside the passage's rank score


def quote(query: Query, evidence: Sequence[Candidate], encoders: Encoders) -> tuple[Sentence, ...]:
    if whole_list := [c for c in evidence if c.in_list]:
        lines = [(n, line) for n, c in enumerate(whole_list, 1) for line in c.passage.text.split("\n")]
        return tuple(Sentence(line, (n,), starts_line=True) for n, line in lines)

    parts = [_quotable(candidate) for candidate in evidence[:PASSAGES]]
    places = [(index, place) for index, own in enumerate(parts) for place in range(len(own))]
    logits = encoders.rerank(query.text, [parts[index][place] for index, place in places])
    scores = {at: evidence[at[0]].score + SENTENCE_WEIGHT * logit for at, logit in zip(places, logits, strict=True)}

    chosen: dict[tuple[int, int], str] = {}
    for index, place in sorted(places, key=lambda at: -scores[at]):
        text = parts[index][place]
        if text not in chosen.values() and (not chosen or sum(map(len, chosen.values())) + len(text) <= CHARACTERS):
            chosen[index, place] = text
    order = list(dict.fromkeys(index for index, _ in chosen))
    runs: list[tuple[int, str]] = []
    for index, place in sorted(chosen, key=lambda at: (order.index(at[0]), at[1])):
        before = f"{runs.pop()[1]} " if (index, place - 1) in chosen else ""
        runs.append((index, before + chosen[index, place]))
    return tuple(Sentence(f"“{text}”", (index + 1,), starts_line=True) for index, text in runs)


def _quotable(candidate: Candidate) -> list[str]:
    """Sentences, with a lead-in and its items kept together: "do not give to:" must not lose its list."""
    parts: list[str] = []
    listing = False
    for sentence in sentences(candidate.passage.text):
        continues = parts and (parts[-1].endswith(":") or parts[-1] in candidate.passage.heading)
        if continues or (listing and LIST_MARKER.match(sentence)):
            listing = listing or parts[-1].endswith(":")
            parts[-1] += f" {sentence}"
        else:
            listing = False
            parts.append(sentence)
    return parts
