"""Read a question as one over a table's rows. Any word that the table does not account for makes it a search."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pincite.question.context import Context
from pincite.question.plan import Rows, Search
from pincite.question.rows.conditions import Conditions, UnclearError, the_one
from pincite.question.rows.finding import subject_of, tables_with
from pincite.question.rows.keys import ANY_ROW, THE_TABLE, key, keys
from pincite.question.rows.mentions import OWN_WORDS, Mention, Mentions, spelled_out, tokens
from pincite.question.rows.model import Compared, OneOf, Operation, RowsQuestion
from pincite.question.rows.tables import Column, Table, tables_of
from pincite.store.document import Document
from pincite.text.dates import dates_in

LONGEST_QUESTION = 40  # words
FEWEST_ROWS = 3
MOST_UNKNOWN = 2  # words
_ASKS = re.compile(
    r"\b(?:which|who|list|show|how many|number of|count|\w{3,}est|most|least|max(?:imum)?|minimum|total|sum|altogether"
    r"|combined|add up|average|mean)\b",
    re.IGNORECASE,
)
_RANKINGS: dict[str, Operation] = {
    **dict.fromkeys(("highest", "maximum", "latest", "dearest"), "highest"),
    **dict.fromkeys(("lowest", "minimum", "earliest", "cheapest"), "lowest"),
}
_SUMS: dict[str, Operation] = {"total": "total", "average": "average"}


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
    asked = RowsQuestion(document, table)
    conditions = Conditions(question, mentions, table)
    try:
        conditions.read()
        asked = replace(asked, conditions=tuple(conditions.found))
        return None if _names_one_row(asked) else _Operation(asked, conditions.rest, is_pointed_at).read()
    except UnclearError as error:
        is_meant = table.fills_document and sum(mention.kind != "operator" for mention in mentions) > 0
        return RowsQuestion(document, table, unclear=str(error)) if is_meant else None


def _names_one_row(asked: RowsQuestion) -> bool:
    """It then asks for a cell of that row, as "How many had nausea?" does, and a search finds that."""
    first = asked.table.columns[0]
    naming = first if first.is_distinct or len(asked.table.columns) == 1 else asked.table.columns[1]
    return any(
        one.column is naming and naming.is_distinct and not one.negated and _is_one_value(one)
        for one in asked.conditions
        if not naming.is_measure and not naming.holds_dates
    )


def _is_one_value(condition: object) -> bool:
    if isinstance(condition, OneOf):
        return len(condition.texts) == 1
    return isinstance(condition, Compared) and condition.bounds[0][0] == "="


class _Operation:
    """What the words outside the conditions ask for. Each is taken as it is accounted for, and none may be left."""

    def __init__(self, asked: RowsQuestion, mentions: Sequence[Mention], is_pointed_at: bool) -> None:
        self._asked, self._table, self._left = asked, asked.table, list(mentions)
        self._noun = self._after("count", "list")
        self._names_table = is_pointed_at or any(one.meaning in THE_TABLE for one in mentions if one.kind == "subject")

    def read(self) -> RowsQuestion | None:
        self._take("different")
        self._take("how much")
        per = self._per()
        counts, lists = self._take("count"), self._take("list")
        ranking, summing = self._take(*_RANKINGS), self._take(*_SUMS)
        if ranking and not per:
            asked = self._ranked(ranking, summing, bool(counts))
        elif ranking:
            return None
        elif summing and not (counts and self._counts_rows()):
            asked = self._summed(summing)
        elif counts and not (summing and summing.meaning == "average"):
            asked = self._counted()
        else:
            asked = self._listed() if lists and not per else None
        if asked is None:
            return None
        used = {asked.column, asked.noun, per, *(condition.column for condition in asked.conditions)}
        unused = [one for one in self._left if one.kind != "subject" and used.isdisjoint(one.columns)]
        return (
            None if any(not self._is_harmless(one, asked) for one in unused) else replace(asked, per=per or asked.per)
        )

    def _listed(self) -> RowsQuestion | None:
        asks_who = self._noun is None or self._noun.kind == "operator"
        is_meant = self._table.fills_document if asks_who else self._counts_rows()
        return replace(self._asked, noun=self._noun_column()) if self._asked.conditions and is_meant else None

    def _counted(self) -> RowsQuestion | None:
        if self._noun and not self._counts_rows():
            return None
        is_meant = self._table.fills_document or self._names_table or (self._noun and self._asked.conditions)
        if not is_meant or not (self._noun or self._asked.conditions):
            return None
        asked = replace(self._asked, operation="count", noun=self._noun_column())
        tallies = [column.name for column in self._table.measures if column.is_tally]
        if tallies and not asked.noun and not (self._noun and self._noun.meaning in ANY_ROW - set(keys("item"))):
            return replace(asked, unclear=f"It is not clear whether to count rows or to add up {tallies[0]}.")
        return asked

    def _summed(self, summing: Mention) -> RowsQuestion | None:
        if not (self._table.fills_document or self._names_table or self._asked.conditions):
            return None
        own = [column for column in self._table.measures if column.keys == keys(summing.text)]
        column = self._measure(own or self._table.measures, summing)
        return replace(self._asked, operation=_SUMS[summing.meaning], column=column) if column else None

    def _ranked(self, ranking: Mention, summing: Mention | None, counts: bool) -> RowsQuestion | None:
        has_noun = self._noun is not None and self._counts_rows()
        is_limit = ranking.meaning in ("maximum", "minimum")  # "the maximum dose" is a rule, not the highest cell
        says_of_what = any(one.kind == "subject" or self._is_naming(one) for one in self._left)
        if not (has_noun or self._names_table or (self._table.fills_document and (says_of_what or not is_limit))):
            return None
        noun = self._noun_column()
        asked = replace(self._asked, operation=_RANKINGS[ranking.meaning], noun=noun)
        has_groups = noun is not None and not noun.is_distinct
        of_rows = not any(column.is_measure for one in self._left if one is not self._noun for column in one.columns)
        if of_rows and (counts or ranking.text.lower() in ("most", "fewest", "least")):
            return replace(asked, per=noun, of_groups="count") if has_groups else None
        if ranking.text.lower() == "oldest" and any("age" in column.keys for column in self._table.measures):
            return None
        if ranking.meaning in ("latest", "earliest"):
            fitting = [column for column in self._table.columns if column.holds_dates or column.holds_years]
        elif ranking.meaning in ("dearest", "cheapest"):
            fitting = [column for column in self._table.measures if column.is_money]
        else:
            fitting = self._table.measures
        column = self._measure(fitting, ranking)
        if column is None or counts or (summing and not has_groups):
            return None
        if summing:
            return replace(asked, column=column, per=noun, of_groups=_SUMS[summing.meaning])
        return replace(asked, column=column)

    def _measure(self, fitting: Sequence[Column], operator: Mention) -> Column | None:
        """The one that is named, or else the only one there is, provided that the question says of what."""
        for mention in sorted(self._left, key=lambda one: one is self._noun):
            if named := [column for column in mention.columns if column in fitting or column.is_measure]:
                return the_one([column for column in named if column in fitting], mention.text)
        says_of_what = self._asked.conditions or any(map(self._is_naming, self._left)) or self._is_of_subject()
        return the_one(fitting, operator.text) if fitting and says_of_what and self._table.fills_document else None

    def _is_of_subject(self) -> bool:
        return any(one.kind == "subject" for one in self._left)

    def _counts_rows(self) -> bool:
        """Whether the thing asked about is what the rows are, unlike the samples of a column "Number of samples"."""
        noun = self._noun
        if noun is None or noun.kind == "operator":
            return False
        if noun.kind == "column":
            return not any(column.is_measure for column in noun.columns)
        is_measured = any(noun.meaning in column.keys for column in self._table.measures)
        return not is_measured and (self._table.fills_document or noun.meaning in ANY_ROW)

    def _noun_column(self) -> Column | None:
        columns = self._noun.columns if self._noun else ()
        return next((column for column in columns if not column.holds_dates), None)

    def _is_naming(self, mention: Mention) -> bool:
        return self._table.columns[0] in mention.columns and not self._table.columns[0].is_measure

    def _is_harmless(self, mention: Mention, asked: RowsQuestion) -> bool:
        """A name for the rows, as in "the total flow of the pumps"."""
        return self._is_naming(mention) or (mention.meaning == "list" and asked.operation != "count")

    def _per(self) -> Column | None:
        for place, mention in enumerate(self._left):
            is_after_per = place > 0 and self._left[place - 1].meaning == "per"
            is_grouping = len(mention.columns) == 1 and (is_after_per or not mention.columns[0].holds_figures)
            in_condition = any(condition.column in mention.columns for condition in self._asked.conditions)
            if is_grouping and (is_after_per or (mention.after == "by" and not in_condition)):
                del self._left[place - is_after_per : place + 1]
                return None if self._is_naming(mention) and mention.columns[0].is_distinct else mention.columns[0]
        return None

    def _after(self, *meanings: str) -> Mention | None:
        """The noun of "which" or "how many"."""
        words = [one for one in self._left if one.meaning != "different"]
        for place, mention in enumerate(words[:-1]):
            if mention.kind == "operator" and mention.meaning in meanings:
                following = words[place + 1]
                return None if following.kind == "operator" else following
        return None

    def _take(self, *meanings: str) -> Mention | None:
        found = next((one for one in self._left if one.kind == "operator" and one.meaning in meanings), None)
        if found:
            self._left.remove(found)
        return found
