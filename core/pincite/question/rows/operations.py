"""What a question asks to be done with the rows that it means: list, count, rank or add them up."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.question.rows.columns import Column
from pincite.question.rows.conditions import the_one
from pincite.question.rows.keys import ANY_ROW, THE_TABLE, key, keys
from pincite.question.rows.mentions import Mention
from pincite.question.rows.model import Operation, RowsQuestion, UnclearError

MOST_PLACES = 50
_RANKINGS: dict[str, Operation] = {
    **dict.fromkeys(("highest", "maximum", "latest", "dearest"), "highest"),
    **dict.fromkeys(("lowest", "minimum", "earliest", "cheapest"), "lowest"),
}
_STANDINGS = frozenset(keys("rank ranking position place placing priority seed tier"))  # where 1 may be the top
_SUMS: dict[str, Operation] = {"total": "total", "average": "average"}


def without_places(mentions: Sequence[Mention]) -> tuple[int, list[Mention]]:
    """The 3 of "top 3", "the 3 largest" or "which 3 … highest", and the other mentions. Without such a number, 1."""
    ranking = next((one for one in mentions if one.kind == "operator" and one.meaning in _RANKINGS), None)
    for number in mentions:
        if ranking and number.kind == "number" and _counts_places(number, ranking):
            if number.unit or number.number not in range(1, MOST_PLACES + 1):
                raise UnclearError(f"It is not clear what “{number.text}” means beside “{ranking.text}”.")
            return int(number.number), [one for one in mentions if one is not number]
    return 1, list(mentions)


def _counts_places(number: Mention, ranking: Mention) -> bool:
    follows_it = number.after == keys(ranking.text)[-1]
    leads_it = ranking.after == key(number.text) and number.after in ("", "the", "list", "show", "me")
    counts_noun = number.after == "which" and not number.unit
    is_year = len(number.text) == len("2024")  # "the highest 2024 sales"
    return (follows_it or leads_it or counts_noun) and not is_year


class Operations:
    """What the words outside the conditions ask for. Each is taken as it is accounted for, and none may be left."""

    def __init__(self, asked: RowsQuestion, mentions: Sequence[Mention], is_pointed_at: bool) -> None:
        self._asked, self._table, self._left = asked, asked.table, list(mentions)
        self._noun = self._after("count", "list")
        if asked.places > 1 and (ranked := self._after(*_RANKINGS)):  # the pumps of "the top 3 pumps"
            self._noun = self._noun or (None if any(column.is_measure for column in ranked.columns) else ranked)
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
        is_accounted_for = all(self._is_harmless(one, asked) for one in unused)
        return replace(asked, per=per or asked.per) if is_accounted_for else None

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
        if column in self._table.measures and not _STANDINGS.isdisjoint(column.keys):
            raise UnclearError(f"The {ranking.text.lower()} {column.name} may be its smallest number or its largest.")
        if summing:
            return replace(asked, column=column, per=noun, of_groups=_SUMS[summing.meaning])
        if noun and has_groups and asked.places > 1:
            raise UnclearError(f"Single rows may be meant, or the total for each {noun.name}. For that, say “total”.")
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
