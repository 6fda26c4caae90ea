"""The sentences of a source, each under its heading and its list's lead-in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pincite.answers.check.statements import Statement
from pincite.documents.model import CELL_SEPARATOR, HEADING_SEPARATOR
from pincite.text.sentences import BULLETS, LIST_MARKER, sentences
from pincite.text.terms import terms

HEADING_WORDS = 10
# Where a list that lost its line breaks has a new item.
_RUN_IN_ITEM = re.compile(rf" (?=[{BULLETS}] |(?:\d{{1,2}}\.|\d+(?:\.\d+){{2,}}) [A-Z])")
# Under these titles an item means "not" without saying so. The entailment model needs that spelt out.
_LEAD_INS = {
    "exclusion criteri": "People must not have the following, or they are excluded and cannot take part in the study:",
    "contraindications": "It is contraindicated, and must not be used, in people with the following:",
}
_LIST_TITLE = re.compile("|".join(["inclusion", *_LEAD_INS]))


@dataclass(frozen=True)
class Source:
    text: str
    heading: str = ""  # its path, which ends with the lead-in where the text starts in the middle of a list
    about: str = ""  # what else the model was told of it, such as its document's name


@dataclass(frozen=True)
class SourceSentence:
    source: int  # its place among the sources
    heading: str
    lead_in: str
    spelt_out: str  # a lead-in that says what the title of its list means
    statement: Statement
    above: Statement  # the whole path and the lead-in
    around: frozenset[str]  # terms of the document's name and of the sentence before

    @cached_property
    def stems(self) -> frozenset[str]:
        return self.around.union(terms(self.statement.sentence), self.statement.terms, self.above.terms)


def without_marker(sentence: str) -> str:
    marker = LIST_MARKER.match(sentence)
    return (sentence[marker.end() :] if marker else "") or sentence


def read_source(index: int, source: Source) -> Iterator[SourceSentence]:
    path, lines = source.heading.split(HEADING_SEPARATOR), source.text.split("\n")
    lead_in = path.pop() if path[-1].endswith(":") else ""
    heading, about = path[-1] if path else "", Statement(source.about).stems
    outer = list(takewhile(lambda title: title not in lines, path[:-1]))
    before, list_is_open = frozenset[str](), bool(lead_in)
    for line in lines:
        if line in path or (_is_heading(line) and not list_is_open):
            heading, lead_in, before = line, "", frozenset()
        for sentence in [line] if CELL_SEPARATOR in line else sentences(_RUN_IN_ITEM.sub("\n", line)):
            is_marked = bool(LIST_MARKER.match(sentence))
            own_lead_in = lead_in if is_marked or list_is_open else ""
            titles = [*map(_title, [*outer, heading]), own_lead_in]
            above = Statement(". ".join(titles))
            statement = Statement(_title(sentence) if sentence in heading else without_marker(sentence))
            spelt_out = _meaning_of(titles) if is_marked or own_lead_in else ""
            yield SourceSentence(index, _title(heading), own_lead_in, spelt_out, statement, above, about | before)
            before = statement.stems
            # A list without markers goes on until a full stop.
            list_is_open = list_is_open and not is_marked and not sentence.endswith(".")
            if sentence.endswith(":"):
                lead_in = f"{own_lead_in if is_marked else ''} {without_marker(sentence)}".strip()
                list_is_open = True
            elif not own_lead_in and line.startswith(sentence):
                lead_in = ""


def premise(run: Sequence[SourceSentence], spelt_out: bool = False) -> str:
    """Sentences under one heading, as the entailment model reads them."""
    parts = [] if spelt_out else [run[0].heading]
    # After a lead-in, any sentence would read as one of its items.
    said = [one for one in run if not one.statement.text.endswith(":")] or run
    for sentence in sorted(said, key=lambda one: bool(one.lead_in or one.spelt_out)):
        lead_in = sentence.spelt_out if spelt_out else sentence.lead_in
        parts += [part for part in (lead_in, sentence.statement.text) if part not in parts]
    return " ".join(part if part[-1] in ".:;,!?。" else f"{part}." for part in parts if part)


def _meaning_of(titles: Sequence[str]) -> str:
    nearest = next(filter(None, (_LIST_TITLE.findall(title.lower()) for title in reversed(titles))), [])
    return _LEAD_INS.get(" ".join(dict.fromkeys(nearest)), "")


def _is_heading(line: str) -> bool:
    is_item = LIST_MARKER.match(line) and not re.match(r"\d+\.\d", line)
    is_short = 0 < len(line.split()) <= HEADING_WORDS and CELL_SEPARATOR not in line
    return is_short and not is_item and line.rstrip()[-1] not in ".:;,!?。"


def _title(heading: str) -> str:
    return re.sub(r"^[\d.]+ +", "", heading)  # its number counts nothing
