"""Fit the claim check's model of invented wording from claims.jsonl: answers with unsupported spans marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from pincite.answers.check.checker import Checker, Verdict
from pincite.answers.check.novelty import WordRank
from pincite.answers.check.statements import Source
from pincite.coefficients import Linear
from pincite.fitting.regression import fit_logistic
from pincite.text.sentences import sentence_spans

INVENTED = {"new_rarity": 1, "new_run": 1, "known_pairs": -1, "counterpart": -1, "item": 1, "recent": 1}
BAD_CAUGHT = 0.72  # the share of bad sentences that the whole check is set to hold back
NEVER = Linear({}, -1.0)


@dataclass(frozen=True)
class LabelledText:
    text: str
    passages: list[str]
    unsupported_spans: list[tuple[int, int]]
    question: str = ""


def judged(label: LabelledText, word_rank: WordRank, invented: Linear) -> list[tuple[Verdict, bool]]:
    """Each sentence's verdict, and whether it is labelled bad."""
    checker = Checker([Source(passage) for passage in label.passages], label.question, word_rank, invented)
    return [
        (checker.check(label.text[start:end].strip()), any(a < end and start < b for a, b in label.unsupported_spans))
        for start, end in sentence_spans(label.text)
    ]


def fit_claims(labels: Sequence[LabelledText], word_rank: WordRank) -> Linear:
    sentences = [pair for label in labels for pair in judged(label, word_rank, NEVER)]
    signals, bad = zip(*((v.signals, bad) for v, bad in sentences if v.nearest and v.signals), strict=True)
    model = fit_logistic(signals, bad, [1.0] * len(bad), INVENTED)
    to_catch = [verdict for verdict, bad in sentences if bad]
    wanted = int(BAD_CAUGHT * len(to_catch)) - sum(not verdict.supported for verdict in to_catch)
    scores = sorted((model.score(v.signals) for v in to_catch if v.supported and v.signals), reverse=True)
    threshold = scores[min(max(0, wanted), len(scores) - 1)] if scores else 0.0
    return Linear(model.weights, round(model.bias - threshold, 4))


def claim_figures(labels: Sequence[LabelledText], word_rank: WordRank, invented: Linear) -> dict[str, float]:
    answers = [[(not v.supported, bad) for v, bad in judged(label, word_rank, invented)] for label in labels]
    sentences = [pair for answer in answers for pair in answer]
    wholes = [(any(flagged for flagged, _ in answer), any(bad for _, bad in answer)) for answer in answers]
    return {
        "f1": 2 * sum(flagged and bad for flagged, bad in wholes) / max(1, sum(map(sum, wholes))),
        "bad sentences caught": fmean([flagged for flagged, bad in sentences if bad] or [0]),
        "good sentences flagged": fmean([flagged for flagged, bad in sentences if not bad] or [0]),
    }
