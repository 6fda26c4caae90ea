"""Read: the encoders measure the short list. This is the slow stage, and it needs no coefficients."""

from dataclasses import replace

from pincite.coefficients import ModelsName
from pincite.encoders.catalog import READER
from pincite.encoders.encoders import Encoders
from pincite.search import other_languages, scoring
from pincite.search.findings import Findings


def read(searched: Findings, encoders: Encoders, with_reader: bool = True) -> Findings:
    """The findings then name the fitted models that suit what could be measured."""
    query = searched.query
    if query.language != "english":
        is_pending = any(candidate.distance is None for candidate in searched.candidates)
        models: ModelsName = "other_keywords" if is_pending else "across" if query.is_across else "other"
        return replace(
            searched, candidates=other_languages.measure(query, searched.candidates, encoders), models=models
        )
    reranked = scoring.rerank(query, searched.candidates, encoders)
    promising = scoring.most_promising(query, reranked)
    if with_reader and encoders.has(READER):
        scoring.mark_answers(query, promising, encoders)
        return replace(searched, candidates=reranked, models="english")
    scoring.rerank_parts(query, promising, encoders)
    return replace(searched, candidates=reranked, models="unread")
