"""Numbers that a claim may repeat although no source sentence states them."""

import re
from collections.abc import Sequence

from pincite.answers.check.quantities import Quantity
from pincite.answers.check.statements import Source, SourceSentence, Statement

_POINTS_AT = re.compile(r"\b(?:section|chapter|table|figure|appendix|clause|article|part) $", re.IGNORECASE)


def is_heading_number(quantity: Quantity, claim: Statement, sources: Sequence[Source]) -> bool:
    """A “Section 5” may come from a heading; “5 tablets” may not."""
    labels = {label.value for source in sources for label in Statement(f"in {source.context}").quantities}
    return quantity.value in labels and bool(_POINTS_AT.search(claim.text, 0, quantity.start))


def is_askers_age(quantity: Quantity, question: Statement, sentences: Sequence[SourceSentence]) -> bool:
    """To answer for an 85-year-old is fair where a source speaks of those aged 80 and over."""
    asked = any(quantity.value == other.value for other in question.quantities)
    about_age = (s.statement for s in sentences if not s.statement.stems.isdisjoint({"age", "old", "older", "younger"}))
    bounds = (bound for statement in about_age for bound in statement.quantities)
    return asked and quantity.unit == "year" and not quantity.comparator and any(map(quantity.lies_within, bounds))
