"""Number the passages that an answer rests on."""

from collections.abc import Sequence

from pincite.bands import two_decimals
from pincite.search.candidates import Candidate
from pincite.store.answer import Evidence
from pincite.store.contents import Contents


def numbered(candidates: Sequence[Candidate], contents: Contents) -> tuple[Evidence, ...]:
    profiles = {content: contents.profile(content) for content in {c.document.content or "" for c in candidates}}
    evidence = []
    for n, candidate in enumerate(candidates, 1):
        passage, document, content = candidate.passage, candidate.document, candidate.document.content or ""
        profile = profiles[content]
        label = profile.labels[passage.page - 1] if profile else ""
        evidence.append(
            Evidence(
                n=n,
                document=document.name,
                collection=document.collection,
                page=passage.page,
                last_page=passage.last_page,
                page_label="" if label == str(passage.page) else label,
                heading=passage.near_headings,
                text=passage.text,
                relevance=round(candidate.relevance, 4),
                similarity=None if candidate.similarity is None else two_decimals(candidate.similarity),
                content=content,
                marks=passage.marks,
                recognised=bool(profile and {passage.page, passage.last_page} & set(profile.recognised)),
            )
        )
    return tuple(evidence)
