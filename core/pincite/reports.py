"""The tables behind /debug, /collections and /stats, which the window and the command line both show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pincite.indexing.folders import Watched
from pincite.search.findings import Findings
from pincite.settings import Settings
from pincite.store.document import Document


@dataclass(frozen=True)
class Table:
    caption: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


def debug_tables(findings: Findings, settings: Settings) -> list[Table]:
    cutoff = "No passage passed the gate." if findings.cutoff is None else f"Cutoff {findings.cutoff:.2f}."
    by_collection = defaultdict(list)
    rows: list[tuple[str, ...]] = []
    for one in findings.considered:
        by_collection[one.document.collection].append(one.relevance)
        relevance, *others = map(_number, (one.relevance, one.similarity, one.signals.get("reranker")))
        place, verdict = f"{one.document.name[:22]}, p. {one.passage.page}", "Kept" if one.kept else "Dropped"
        rows.append((relevance, place, f"{verdict}: {one.reason}", *others, " ".join(one.passage.text.split())[:50]))
    spread = [
        (name, str(len(own)), *map(_number, (max(own), median(own), min(own)))) for name, own in by_collection.items()
    ]
    caption = f"Searched as “{findings.query.text}”. Threshold {settings.threshold:.2f}. {cutoff}"
    return [
        Table(caption, ("Relevance", "Passage", "Verdict", "Similarity", "Reranker", "Text"), rows),
        Table("Relevance by collection", ("Collection", "Candidates", "Best", "Median", "Worst"), spread),
    ]


def collection_counts(names: Sequence[str], documents: Sequence[Document]) -> dict[str, dict[str, int]]:
    return {name: library_counts([d for d in documents if d.collection == name]) for name in names}


def library_counts(documents: Sequence[Document]) -> dict[str, int]:
    return {
        "documents": len(documents),
        "pages": sum(document.pages for document in documents),
        "passages": sum(document.passages for document in documents),
        "embedded": sum(document.languages[language] for document in documents for language in document.embedded),
    }


def collection_tables(names: Sequence[str], documents: Sequence[Document], watched: Sequence[Watched]) -> list[Table]:
    counts = collection_counts(names, documents)
    rows = [(name, *map(str, own.values())) for name, own in counts.items()]
    folders: list[tuple[str, ...]] = [
        (str(folder.path), folder.collection, "Watched" if folder.reachable else "Unreachable") for folder in watched
    ]
    tables = [Table("Collections", ("Collection", "Documents", "Pages", "Passages", "Indexed"), rows)]
    return tables + [Table("Watched folders", ("Folder", "Collection", "State"), folders)] * bool(folders)


def library_table(documents: Sequence[Document]) -> Table:
    counts = library_counts(documents)
    share = f"{counts['embedded'] / counts['passages']:.0%}" if counts["passages"] else "–"
    row = (*(f"{counts[name]:,}" for name in ("documents", "pages", "passages")), share)
    return Table("Library", ("Documents", "Pages", "Passages", "Indexed"), [row])


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"
