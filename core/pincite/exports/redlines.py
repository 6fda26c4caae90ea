"""The changes between two versions, as PDF, Markdown or CSV."""

from html import escape

from pincite.documents.model import Excerpt
from pincite.exports import markdown, tables
from pincite.versions.changes import Piece, Redline

_STYLES = {
    "removed": "color: #a4161a; text-decoration: line-through",
    "added": "color: #116329; text-decoration: underline",
}
_KEY = "Removed words are struck out and added ones underlined. Figures, dates and negations are bold."


def as_html(redline: Redline) -> list[str | Excerpt]:
    parts: list[str | Excerpt] = [f"<h1>{escape(redline.title)}</h1>"]
    parts += [f"<p>{escape(line)}</p>" for line in (redline.summary, *redline.notes, _KEY)]
    return parts + [f"<h3>{escape(c.title)}</h3><p>{c.written(_in_html)}</p>" for c in redline.changes]


def as_markdown(redline: Redline) -> str:
    parts = [f"# {markdown.escaped(redline.title)}", *map(markdown.escaped, (redline.summary, *redline.notes))]
    for change in redline.changes:
        parts += [f"## {markdown.escaped(change.title)}", change.written(_in_markdown)]
    return "\n\n".join(parts) + "\n"


def as_csv(redline: Redline) -> str:
    header = ["kind", "heading", "old", "new", "old page", "new page", "words", "figure, date or negation"]
    rows = ([*c.as_json().values(), c.written(Piece.in_brackets), "yes" * c.is_weighty] for c in redline.changes)
    return tables.as_csv(header, rows)


def _in_html(piece: Piece) -> str:
    text = f"<b>{escape(piece.text)}</b>" if piece.is_weighty else escape(piece.text)
    return text if piece.kind == "same" else f'<span style="{_STYLES[piece.kind]}">{text}</span>'


def _in_markdown(piece: Piece) -> str:
    text = markdown.escaped(piece.text)
    text = f"**{text}**" if piece.is_weighty else text
    return {"same": text, "removed": f"<del>{text}</del>", "added": f"<ins>{text}</ins>"}[piece.kind]
