"""A question about a date is answered from that date's text, or says that it is not."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pincite.answers import scores
from pincite.answers.request import Request
from pincite.bands import two_decimals
from pincite.documents.model import CELL_SEPARATOR
from pincite.question.dates import bears, is_date_line
from pincite.question.plan import Dated, Search
from pincite.search.candidates import Candidate
from pincite.search.findings import Findings
from pincite.search.scope import Scope
from pincite.store.answer import Answer, Sentence
from pincite.store.passages import content_of
from pincite.text.dates import MONTHS, Date, dates_in


def find_dated(dated: Dated, request: Request, find: Callable[[Search, Request], Findings]) -> Findings:
    """The ordinary search stands where it is of that date, or where nothing of that date does better."""
    plain = find(dated.search, request)
    if dated.searches:  # the documents have the date, if not its month's name
        plain = replace(plain, absent=tuple(word for word in plain.absent if not _is_month(word)))
    own = frozenset[int]().union(*(passages for _, passages in dated.searches))
    is_of_date = any(entry.id in own or bears(_place(entry), dated.dates) for entry in plain.evidence[:1])
    strays = [entry.id not in own and _is_of_another(_place(entry), dated.dates) for entry in plain.evidence]
    if is_of_date and not any(strays):
        return plain
    found = [find(Search(text), _within(passages, request)) for text, passages in dated.searches]
    best = max((one for one in found if one.evidence), key=lambda one: one.probability, default=None)
    if best is None or (strays and not is_of_date and not strays[0] and plain.probability > best.probability):
        return plain
    return replace(best, query=replace(best.query, reworded=False), absent=plain.absent)


def with_date_checked(answer: Answer, dated: Dated) -> Answer:
    date = " or ".join(map(str, dated.dates))
    if dated.search.text != answer.question:
        answer = replace(answer, read_as=answer.read_as or dated.search.text)
    if answer.refused:
        return replace(answer, notes=(*answer.notes, *[f"No document has the date {date}."] * (not dated.searches)))
    answer = _without_other_dates(answer, dated.dates)
    said = "\n".join(_with_its_date(sentence, answer) for sentence in answer.sentences if sentence.cites)
    places = " \n".join(f"{entry.document}\n{entry.heading}\n{entry.text}" for entry in answer.cited)
    names = " \n".join(f"{entry.document}\n{entry.heading}" for entry in answer.cited)
    if _is_of_another(places, dated.dates) or (_is_of_another(said, dated.dates) and not bears(names, dated.dates)):
        if not bears(places, dated.dates):
            return _doubted(answer, f"This text has another date, not {date}.", share=0.5)
        return _doubted(answer, f"This wording has another date, and {date} is only near it.")
    if not dated.searches:
        return _doubted(answer, f"No document has the date {date}.")
    if dated.ambiguous:
        return _doubted(answer, f"Nothing shows whether the day or the month comes first in {dated.ambiguous}.")
    return answer


def _without_other_dates(answer: Answer, dates: Sequence[Date]) -> Answer:
    """One passage of a log holds many days, and only the one that was asked about is quoted."""
    answer = replace(answer, sentences=tuple(_without_other_rows(sentence, dates) for sentence in answer.sentences))
    dated = {sentence: _with_its_date(sentence, answer) for sentence in answer.sentences}
    if answer.kind != "quotes" or not any(bears(text, dates) for text in dated.values()):
        return answer
    kept = tuple(sentence for sentence in answer.sentences if not _is_of_another(dated[sentence], dates))
    has_short = any(answer.short and answer.short in sentence.text for sentence in kept)
    return replace(answer, sentences=kept, short=answer.short if has_short else None)


def _without_other_rows(quote: Sentence, dates: Sequence[Date]) -> Sentence:
    before, opening, inside = quote.text.partition("“")
    lines = inside.removesuffix("”").split("\n")
    rows = [line for line in lines if CELL_SEPARATOR in line]
    if not any(bears(row, dates) for row in rows):
        return quote
    kept = [line for line in lines if line not in rows or bears(line, dates)]
    return replace(quote, text=before + opening + "\n".join(kept) + "”")


def _with_its_date(sentence: Sentence, answer: Answer) -> str:
    """One that has no date of its own is of the last date line above it."""
    source = next((entry.text for entry in answer.evidence if entry.n in sentence.cites), "")
    above, found, _ = source.partition(sentence.text.strip("“”[…] ").rpartition("\n")[2] or source or " ")
    lines = [line for line in above.split("\n") if found and is_date_line(line)]
    return sentence.text if dates_in(sentence.text) or not lines else f"{lines[-1]}\n{sentence.text}"


def _doubted(answer: Answer, doubt: str, share: float = 1) -> Answer:
    confidence = answer.confidence and two_decimals(min(share * answer.confidence, scores.TOP_OF_FAIR))
    return replace(
        answer,
        preface=f"{doubt} {answer.preface}".strip(),
        scores=replace(answer.scores, confidence=confidence),
        reasons=(*answer.reasons, scores.fair_at_best([doubt])),
        short=None,
    )


def _is_month(word: str) -> bool:
    return any(month.lower().startswith(word.lower()) for month in MONTHS)


def _within(passages: frozenset[int], request: Request) -> Request:
    documents = [request.scope.documents[content] for content in sorted(set(map(content_of, passages)))]
    is_whole = len(passages) == sum(document.passages for document in documents)
    return replace(request, scope=Scope(documents, within=None if is_whole else passages))


def _place(entry: Candidate) -> str:
    return f"{entry.document.name}\n{entry.passage.heading}\n{entry.passage.text}"


def _is_of_another(text: str, dates: Sequence[Date]) -> bool:
    return bool(dates_in(text)) and not bears(text, dates)
