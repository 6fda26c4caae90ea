"""Text goes in, and a plan comes out. In doubt it is an ordinary search."""

from dataclasses import replace

from pincite.question.addresses import read_address
from pincite.question.context import ANY_DOCUMENT, Context
from pincite.question.dates import read_dated
from pincite.question.follow_ups import resolve
from pincite.question.mentions import read_mentions
from pincite.question.parts import read_parts
from pincite.question.plan import Plan, Search
from pincite.question.rows.arithmetic import read_arithmetic
from pincite.question.rows.reading import read_rows
from pincite.question.whole_documents import read_whole_documents
from pincite.text.terms import terms


def plan(question: str, context: Context) -> Plan:
    return read_mentions(question) or read_parts(question) or _plan_one(question, context)


def plan_part(part: str, context: Context, is_first: bool) -> Plan:
    """A later part is read against the first, which is then `context.earlier`."""
    planned = _plan_one(part, context)
    if is_first or not isinstance(planned, Search) or not context.earlier or not context.discussed:
        return planned
    document = context.discussed[0]
    names = set(terms(document.name.lower())) - ANY_DOCUMENT
    return replace(planned, near=document, stays_near=not names.isdisjoint(terms(context.earlier.typed.lower())))


def _plan_one(question: str, context: Context) -> Plan:
    planned = (
        read_address(question, context)
        or read_whole_documents(question, context)
        or Search(question, as_follow_up=resolve(question, context.earlier, context.encoders))
    )
    if not isinstance(planned, Search):
        return planned
    return read_arithmetic(planned, context) or read_rows(planned, context) or read_dated(planned, context) or planned
