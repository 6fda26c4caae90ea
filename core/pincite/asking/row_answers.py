"""An answer that is worked out from a table's cells, with the rows that it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pincite.answers import scores
from pincite.answers.caveats import describe_pages
from pincite.answers.evidence import numbered
from pincite.answers.verbatim import excerpt
from pincite.asking.merging import merged, under
from pincite.bands import two_decimals
from pincite.question.context import Context
from pincite.question.rows.tables import Table, tables_of
from pincite.store.answer import Answer, Scores, Sentence
from pincite.store.document import Document

MOST_ROWS = 50
MOST_TABLES = 5
MOST_CITED = 3  # on a line of our own; each row below it has its own citation
COMPUTED = "It was worked out from the table's cells, and no model had a part in it."
SEVERAL = "The question can be read in more than one way, so each is given. Name the one that you mean."


@dataclass(frozen=True)
class Result:
    read_as: str
    lines: Sequence[str]  # what was found, in our own words
    rows: Sequence[int]
    short: str | None = None
    notes: Sequence[str] = ()
    doubts: Sequence[str] = ()
    most: int = MOST_ROWS  # to show


def from_rows(
    question: str, document: Document, table: Table, result: Result, share_right: float, context: Context
) -> Answer:
    tree, shown = context.tree(document), result.rows[: result.most]
    found = excerpt(document, tree, sorted(shown) or list(table.cells)[:1])
    rest = excerpt(document, tree, result.rows[result.most : 2 * result.most])[:1]
    evidence = numbered([*found, *rest], context.store.contents)
    cites: dict[int, tuple[int, ...]] = {}
    for n, candidate in enumerate(found, 1):
        cites |= {row: (*cites.get(row, ()), n) for row in candidate.passage.blocks}
    leading = tuple(range(1, len(found) + 1)) if len(found) <= MOST_CITED else ()
    doubts = list(dict.fromkeys([*result.doubts, *_doubts_of_reading(document, table, context)]))
    notes = [*doubts, *result.notes, *[f"The table says: “{table.scale}”."] * bool(table.scale)]
    if rest:
        notes.append(f"These are {len(shown)} of {len(result.rows):,} rows. They go on at {evidence[-1].source}.")
    is_one_of_several = table.fills_document and table.titles and len(tables_of(tree)) > 1
    confidence = min(share_right, scores.TOP_OF_FAIR if doubts else scores.MAX_CONFIDENCE)
    coverage = scores.coverage(len({candidate.source for candidate in found}), len(found))
    return Answer(
        question,
        "rows",
        (
            *(Sentence(line, leading, starts_line=True) for line in result.lines),
            *(Sentence(tree[row].text, cites[row], starts_line=True, marker="-") for row in shown),
        ),
        evidence[: len(found)],
        nearest=evidence[len(found) :],
        scores=Scores(coverage=two_decimals(coverage), confidence=two_decimals(confidence)),
        reasons=(COMPUTED, *[scores.fair_at_best(doubts)] * bool(doubts)),
        notes=tuple(dict.fromkeys(notes)),
        read_as=f"{result.read_as}, under {table.titles[-1]}" if is_one_of_several else result.read_as,
        document=document.name,
        short=result.short,
    )


def side_by_side(question: str, answers: Sequence[Answer], count: int) -> Answer:
    """The figures of different tables are never added to each other: one may repeat the other."""
    if count == 1:
        return answers[0]
    whole = merged(question, [under(f"{one.evidence[0].source}, {one.read_as}:", one) for one in answers])
    confidence = min(scores.TOP_OF_FAIR, *(one.confidence or 0 for one in answers))
    left_out = [f"These are {len(answers)} of {count} that fit."] * (count > len(answers))
    return replace(
        whole,
        scores=replace(whole.scores, confidence=confidence),
        reasons=(COMPUTED, scores.fair_at_best(["More than one table, or pair of cells, fits the question."])),
        notes=(SEVERAL, *left_out, *whole.notes),
        read_as=" or ".join(dict.fromkeys(one.read_as or "" for one in answers)),
        short=None,
    )


def _doubts_of_reading(document: Document, table: Table, context: Context) -> list[str]:
    """A page next to the table may hold more of it."""
    tree = context.tree(document)
    own = range(tree[min(table.cells)].page, tree[max(table.cells)].last_page + 1)
    near = range(own.start - 1, own.stop + 1)
    profile = context.store.contents.profile(document.content or "")
    unsure = {
        "Rows may be missing: {} could not be read.": (document.unreadable_pages, near),
        "Rows may be missing: the images on {} are still to be read.": (document.pages_to_recognise, near),
        "The table may change with the closer reading of {}.": (document.pages_to_reread, near),
        "Figures on {} were recognised from an image.": (profile.recognised if profile else (), own),
    }
    touched = {doubt: tuple(page for page in pages if page in span) for doubt, (pages, span) in unsure.items()}
    return [doubt.format(describe_pages(pages)) for doubt, pages in touched.items() if pages]
