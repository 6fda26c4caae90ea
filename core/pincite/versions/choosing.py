"""Which versions a question is put to: those that it names, or else the current ones."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from pincite.documents.edition import stated
from pincite.documents.edition.names import identifiers
from pincite.question.context import ANY_DOCUMENT
from pincite.text.dates import dates_in
from pincite.text.sentences import Span
from pincite.text.terms import WORD, terms
from pincite.versions.families import Family, Version

_AGED = re.compile(r"\b(?:(old|older|earlier|previous|former|prior)|(original|first|oldest)) (\w+)", re.IGNORECASE)
_NOW = re.compile(r"\b(?:current(?:ly)?|latest|newest|now|today)\b", re.IGNORECASE)
_OPEN_ENDED = re.compile(r"\b(?:after|since|until|till|by|than) $", re.IGNORECASE)
_ANY_VERSION = ANY_DOCUMENT | frozenset(terms("version edition one wording"))
_CUT = "\0"
# What only introduces a name goes with it: "under the 2022 policy", "in Ann Lee's lease".
_AROUND_CUT = re.compile(
    rf"(?:\b(?:in|on|for|under|of|from|during|before|at|with|according to|as of) )?(?:the )?{_CUT}"
    rf"(?:(?:['’]s)?(?: and| or)? ?{_CUT})*"
    r"(?:['’]s)?(?: (?:version|edition|lease|policy|contract|agreement|report|rules|handbook|protocol)\b)?",
    re.IGNORECASE,
)
_NEEDS_ARTICLE = re.compile(rf"the {_CUT}|{_CUT}(?: {_CUT})*['’]s")


@dataclass(frozen=True)
class Choice:
    """For one family."""

    asked: tuple[Version, ...]  # one text with its amendments, unless the order is unclear
    earlier: tuple[Version, ...] = ()  # whole texts to hold the answer against, the latest first
    newer: tuple[Version, ...] = ()  # in force in its place
    is_named: bool = False
    naming: tuple[Span, ...] = ()  # the question's words for it


def choose(question: str, family: Family, selected: Sequence[Version]) -> Choice:
    """`selected` are those of its versions that may be searched."""
    found = list(named_versions(question, family, selected))
    named = [version for version in selected if any(version == one for one, _ in found)]
    naming = tuple(span for _, span in found) or tuple(now.span() for now in _NOW.finditer(question))
    if not family.is_ordered:
        return Choice(tuple(named or selected), is_named=bool(named), naming=naming)
    last = (named or selected)[-1]
    up_to = selected[: selected.index(last) + 1]
    whole = [version for version in up_to if not version.is_amendment]
    asked = up_to[up_to.index(whole[-1]) :] if whole else up_to
    earlier = [version for version in whole[-2::-1] if version in named or not named]
    newer = family.versions[family.versions.index(last) + 1 :]
    return Choice(tuple(asked), tuple(earlier), newer, bool(named), naming)


def named_versions(question: str, family: Family, among: Sequence[Version]) -> Iterator[tuple[Version, Span]]:
    """By file name, or else by number, date or age."""
    by_file = [(version, span) for version in among for span in _file_named(question, version)]
    yield from by_file
    question = _cut(question, [span for _, span in by_file])
    for found in stated.NUMBERED.finditer(question):
        ((word, number),) = stated.numbers_in(found[0])
        yield from ((version, found.span()) for version in among if _has_number(version, word, number))
    for span, first, last in _times(question):
        dated = [version for version in among if version.edition.dated and version.edition.dated <= last]
        in_force = dated[-1:] if family.is_ordered else [v for v in dated if first <= (v.edition.dated or first)]
        yield from ((version, span) for version in in_force)
    whole = [version for version in among if not version.is_amendment]
    for found in _AGED.finditer(question) if family.is_ordered and len(among) > 1 and whole else ():
        if set(terms(found[3])) & (_ANY_VERSION | whole[-1].edition.title):
            yield whole[0] if found[2] or len(whole) == 1 else whole[-2], (found.start(), found.start(3) - 1)


def named_among(
    question: str, alike: Sequence[Version], is_name: Callable[[str], bool], holders: Callable[[str], set[int]]
) -> tuple[list[Version], tuple[Span, ...]]:
    """Of documents from one template, those whose party, title or period the question names, and its words for them.

    `holders` gives the contents whose text has a term.
    """
    hits: dict[int, set[str]] = {}
    naming = []
    titles = {version.content_id: _title_words(version) for version in alike}
    for key, span, word in _keys(question):
        bearers = {content for content, title in titles.items() if key in title}
        if bearers and word.isalpha() and not is_name(word) and holders(key).intersection(titles) - bearers:
            continue  # an ordinary word, which the others use too
        parties = {version.content_id for version in alike if key in version.edition.names}
        if parties and (not word or (is_name(word) and holders(key).intersection(titles) <= parties | bearers)):
            bearers |= parties
        if bearers and len(bearers) < len(alike):
            naming.append(span)
            for content in bearers:
                hits.setdefault(content, set()).add(key)
    kinds = set(map(frozenset, hits.values()))
    best = {content for content, own in hits.items() if not any(own < other for other in kinds)}
    return [version for version in alike if version.content_id in best], tuple(naming)


def without(question: str, naming: Sequence[Span]) -> str:
    """A passage seldom repeats the year or the party of its document, so the search must not look for them."""
    marked = re.sub(f"{_CUT}+", _CUT, _cut(question, naming))
    marked = re.sub(rf"{_CUT}(?: (?:Ltd|Inc|LLC|GmbH|plc)\b)+", _CUT, marked)
    plain = _AROUND_CUT.sub(lambda cut: "the" if _NEEDS_ARTICLE.fullmatch(cut[0]) else "", marked)
    return re.sub(r"\s+(?=[?,.]|$)", "", " ".join(plain.split())).lstrip(", ")


def _cut(text: str, spans: Sequence[Span]) -> str:
    for start, end in spans:
        text = text[:start] + _CUT * (end - start) + text[end:]
    return text


def _file_named(question: str, version: Version) -> Iterator[Span]:
    """ "lease" is a word, but "lease.pdf" and "lease_old" are names."""
    path = version.document.path
    for name in (path.name, *[path.stem] * (not path.stem.replace(" ", "").isalpha())):
        if name.lower() in question.lower():
            found = re.finditer(rf"(?<![\w-]){re.escape(name)}(?![\w-]|\.\w)", question, re.IGNORECASE)
            yield from (one.span() for one in found)


def _has_number(version: Version, word: str, number: str) -> bool:
    """People say "version 2" of what calls itself "revision 2", but an amendment is counted apart."""
    own = {own: stated.rank(figure) for own, figure in version.edition.numbers.items()}
    return any(
        rank == stated.rank(number) and (own_word == "amendment") == (word == "amendment")
        for own_word, rank in own.items()
    )


def _times(question: str) -> Iterator[tuple[Span, date, date]]:
    """Each date or year, with its first and last day."""
    found = stated.days_in(question)
    found += stated.years_in(_cut(question, [(one.start, one.end) for one in found]))
    for first, last, start, end, _ in found:
        span = start, end
        if question[: span[0]].lower().endswith("before "):
            yield span, date.min, date.fromordinal(first.toordinal() - 1)
        elif not _OPEN_ENDED.search(question, 0, span[0]):
            yield span, first, last


def _keys(question: str) -> Iterator[tuple[str, Span, str]]:
    """What may name a document: as editions have it, where it stands, and the word if it is just a word."""
    for found in stated.QUARTER.finditer(question):
        yield stated.quarters_in(found[0]).pop(), found.span(), ""
    for found in stated.NUMBERED.finditer(question):
        yield " ".join(stated.numbers_in(found[0])[0]), found.span(), ""
    for day in stated.days_in(question):
        yield str(day.last), (day.start, day.end), ""
    for key, span in identifiers(question):
        yield key, span, ""
    finer_dates = [(one.start, one.end) for one in dates_in(question) if one.readings[0].month]
    for word in WORD.finditer(_cut(question, finer_dates)):  # the year of a day does not name that year's record
        yield from ((term, word.span(), word[0]) for term in terms(word[0]) if len(term) > 1)


def _title_words(version: Version) -> frozenset[str]:
    edition = version.edition
    year = {str(edition.dated.year)} if edition.is_record and edition.dated else set()
    numbers = set(map(" ".join, edition.numbers.items()))
    return (edition.title | edition.subtitle | edition.period | year | numbers) - ANY_DOCUMENT
