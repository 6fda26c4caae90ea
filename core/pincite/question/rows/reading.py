"""Read a question as one over a table's rows. Any word that the table does not account for makes it a search."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pincite.question.context import Context
from pincite.question.plan import Rows, Search
from pincite.question.rows.conditions import Conditions
from pincite.question.rows.finding import subject_of, tables_with
from pincite.question.rows.keys import key, keys
from pincite.question.rows.mentions import NUMBER_WORDS, OWN_WORDS, Mention, Mentions, spelled_out, tokens
from pincite.question.rows.model import Compared, OneOf, RowsQuestion, UnclearError
from pincite.question.rows.operations import Operations, without_places
from pincite.question.rows.tables import Table, tables_of
from pincite.store.document import Document
from pincite.text.dates import dates_in

LONGEST_QUESTION = 40  # words
FEWEST_ROWS = 3
MOST_UNKNOWN = 2  # words
_ASKS = re.compile(
    r"\b(?:which|who|list|show|how many|number of|count|\w{3,}est|most|least|max(?:imum)?|minimum|total|sum|altogether"
    rf"|combined|add up|average|mean|(?:top|bottom) (?:\d+|{'|'.join(NUMBER_WORDS)}))\b",
    re.IGNORECASE,
)


def read_rows(search: Search, context: Context) -> Rows | None:
    question = _if_asks_of_rows(search.text)
    if not question:
        return None
    dates = dates_in(question)
    words = [word for word in tokens(question) if not any(date.start <= word.start < date.end for date in dates)]
    telling = [word.text for word in words if word.key not in OWN_WORDS and word.text.isalpha()]
    readings = []
    for document, table in tables_with(telling, search.within, context):
        mentions, unknown = _mentions(question, document, table)
        if not unknown and (reading := _read(question, mentions, document, table, bool(search.within))):
            readings.append(reading)
    readings = [reading for reading in readings if reading.conditions or not reading.unclear] or readings
    discussed = [reading for reading in readings if reading.document in context.discussed]
    return Rows(tuple(discussed or readings)) if readings else None


def read_in_part(search: Search, document: Document, found: str, context: Context) -> list[RowsQuestion]:
    """What it would ask of a register but for a word or two, which the text that a search `found` lacks as well."""
    question, readings = _if_asks_of_rows(search.text), []
    for table in tables_of(context.tree(document)) if question and not search.within else ():
        mentions, unknown = _mentions(question, document, table)
        if not table.fills_document or not 0 < len(unknown) <= MOST_UNKNOWN:
            continue
        reading = _read(question, mentions, document, table, is_pointed_at=False)
        if reading and set(map(key, unknown)).isdisjoint(keys(found)):
            readings.append(replace(reading, unclear=f"Nothing in the table stands for “{' '.join(unknown)}”."))
    return readings


def _if_asks_of_rows(question: str) -> str:
    question = re.sub(r"^what(?= \w+s (?:are|were|have)\b)", "Which", spelled_out(question), flags=re.IGNORECASE)
    return question if _ASKS.search(question) and len(tokens(question)) <= LONGEST_QUESTION else ""


def _mentions(question: str, document: Document, table: Table) -> tuple[list[Mention], list[str]]:
    if len(table.cells) < FEWEST_ROWS or not table.is_regular:
        return [], []
    return Mentions(question, table, subject_of(document, table)).read()


def _read(
    question: str, mentions: Sequence[Mention], document: Document, table: Table, is_pointed_at: bool
) -> RowsQuestion | None:
    if not mentions:
        return None
    try:
        places, others = without_places(mentions)
        conditions = Conditions(question, others, table)
        conditions.read()
        asked = RowsQuestion(document, table, conditions=tuple(conditions.found), places=places)
        if _names_one_row(asked):
            return None
        reading = Operations(asked, conditions.rest, is_pointed_at).read()
        if reading is None and places > 1:
            raise UnclearError(f"It is not clear which {places} are meant.")
        return reading
    except UnclearError as error:
        is_meant = table.fills_document and sum(mention.kind != "operator" for mention in mentions) > 0
        return RowsQuestion(document, table, unclear=str(error)) if is_meant else None


def _names_one_row(asked: RowsQuestion) -> bool:
    """It then asks for a cell of that row, as "How many had nausea?" does, and a search finds that."""
    first = asked.table.columns[0]
    naming = first if first.is_distinct or len(asked.table.columns) == 1 else asked.table.columns[1]
    if not naming.is_distinct or naming.is_measure or naming.holds_dates:
        return False
    return any(one.column is naming and not one.negated and _is_one_value(one) for one in asked.conditions)


def _is_one_value(condition: object) -> bool:
    if isinstance(condition, OneOf):
        return len(condition.texts) == 1
    return isinstance(condition, Compared) and condition.bounds[0][0] == "="
