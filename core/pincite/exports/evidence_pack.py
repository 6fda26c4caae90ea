"""A PDF of answers, each followed by the highlighted excerpts of its pages."""

from collections.abc import Sequence
from html import escape

from pincite.answers.model import Answer
from pincite.documents.model import Excerpt
from pincite.errors import UnreadableFileError
from pincite.store.pages import Pages


def evidence_pack(title: str, answers: Sequence[Answer], by_document: bool, pages: Pages) -> bytes:
    blocks: list[str | Excerpt] = [f"<h1>{escape(title)}</h1>"]
    for answer in answers:
        heading = answer.document if by_document else answer.question
        blocks += [f"<h2>{escape(heading)}</h2>"] * (heading != title)
        blocks += [_paragraph(line) for line in answer.with_citations().split("\n") if line]
        for evidence in answer.cited:
            blocks.append(f"<h3>[{evidence.n}] {escape(evidence.source)}</h3>")
            try:
                blocks += pages.excerpts(evidence.content, evidence.marks)
            except UnreadableFileError as error:
                blocks.append(_paragraph(f"{error} The passage read: {evidence.text}"))
    return pages.compose(blocks)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"
