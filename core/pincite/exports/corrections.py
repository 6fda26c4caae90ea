"""The user's corrections as a table."""

from collections.abc import Sequence

from pincite.exports.tables import as_csv
from pincite.feedback.corrections import Correction

COLUMNS = ("made_at", "question", "verdict", "document", "collection", "page", "text", "lapsed")


def of_corrections(made: Sequence[Correction]) -> str:
    records = [correction.as_json() for correction in made]
    return as_csv(COLUMNS, ([record[column] for column in COLUMNS] for record in records))
