"""Match a heading that no template has seen by what it means."""

from functools import cached_property

from pincite.encoders.encoders import Encoders
from pincite.question.context import ANY_DOCUMENT
from pincite.sections.finder import Choice, Outline
from pincite.sections.patterns import is_avoided, plain, stems
from pincite.sections.templates import Wanted
from pincite.text.terms import terms

ALIKE = 0.55  # the least cosine between a heading and one of the template's
MOST_HEADINGS = 1000


class Meanings:
    def __init__(self, outline: Outline, encoders: Encoders) -> None:
        self._outline, self._encoders = outline, encoders

    def section(self, wanted: Wanted) -> Choice:
        """A heading counts only for the section that it is most like, and ranks behind every pattern."""

        def rank(label: str, _: list[str]) -> float | None:
            closest, cosine = self._closest.get(label, (None, 0.0))
            fits = closest == wanted and cosine >= ALIKE and not is_avoided(wanted, label)
            return 1 + (1 - cosine) / 2 if fits else None

        return self._outline.best(wanted, rank)

    @cached_property
    def _closest(self) -> dict[str, tuple[Wanted, float]]:
        import numpy as np

        known = [(wanted, name) for wanted in self._outline.template.sections for name in _names(wanted)]
        headings = list(dict.fromkeys(self._outline.headings))[:MOST_HEADINGS]
        if not headings:
            return {}
        own = np.array(self._encoders.embed([_telling(plain(heading)) for heading in headings]))
        cosines = own @ np.array(self._encoders.embed([name for _, name in known])).T
        return {
            heading: (known[row.argmax()][0], float(row.max())) for heading, row in zip(headings, cosines, strict=True)
        }


def _names(wanted: Wanted) -> list[str]:
    patterns = (" ".join(reversed(pattern.replace("*", " ").split(">"))) for pattern in wanted.headings)
    return list(dict.fromkeys(_telling(name) for name in (wanted.title, *patterns) if len(stems(name)) > 1))


def _telling(heading: str) -> str:
    """Without "of the study" and the like, which would make any two headings alike."""
    return " ".join(word for word in heading.lower().split() if not set(terms(word)) <= ANY_DOCUMENT) or heading
