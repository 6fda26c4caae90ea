"""A search finds a few rows of a register. They must not pass for its count, its total or its highest."""

from pincite.asking.rows import over_rows
from pincite.documents.model import CELL_SEPARATOR
from pincite.question.context import Context
from pincite.question.plan import Rows, Search
from pincite.question.rows.reading import read_in_part
from pincite.store.answer import Answer


def unless_about_all_rows(answer: Answer, search: Search, context: Context) -> Answer:
    """Where the search ends in such a table, the rows take its place and no figure is claimed."""
    found = answer.nearest if answer.refused else answer.cited
    if not found or CELL_SEPARATOR not in found[0].text:
        return answer
    documents = [document for document in context.documents if document.content == found[0].content]
    text = " ".join(entry.text for entry in found)
    readings = read_in_part(search, documents[0], text, context) if documents else []
    readings = [reading for reading in readings if reading.conditions or not answer.refused]
    return over_rows(answer.question, Rows(tuple(readings)), context) if readings else answer
