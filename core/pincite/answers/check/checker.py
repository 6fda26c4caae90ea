"""Check the sentences of one answer, in order, against a fixed list of sources."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import msgspec

from pincite.answers.check import framing
from pincite.answers.check.entailment import LIKELY, UNLIKELY, Judge, Judgement
from pincite.answers.check.numbers import judged_with_numbers, restated
from pincite.answers.check.sources import Source, without_marker
from pincite.answers.check.statements import Statement, clauses
from pincite.answers.check.wording import is_reordered, replacements, shared, swapped_name, unknown_name
from pincite.coefficients import Linear
from pincite.encoders.encoders import Encoders
from pincite_resources import COEFFICIENTS

CLAIM_COEFFICIENTS = COEFFICIENTS.with_name("claim_check.json")
HALF, MOST, NEARLY_ALL = 0.5, 0.7, 0.85  # shares of a claim's terms


@cache
def fitted_check() -> Linear:
    """Above 0, a clause says something else than the source that it follows."""
    return msgspec.json.decode(CLAIM_COEFFICIENTS.read_bytes(), type=Linear)


@dataclass(frozen=True)
class Verdict:
    supported: bool
    sources: tuple[int, ...] = ()  # places in the list of sources; empty for a sentence that claims nothing
    reason: str = ""
    nearest: tuple[int, str] | None = None  # the source sentence most like it
    signals: tuple[dict[str, float], ...] = ()  # what the fitted model saw of each clause


class Checker:
    def __init__(
        self, sources: Sequence[Source], question: str, encoders: Encoders, model: Linear | None = None
    ) -> None:
        self._encoders, self._model = encoders, model or fitted_check()
        self._question = Statement(framing.as_statement(question))
        self._sources, self._judge = sources, Judge(sources, encoders)
        self._known = {stem for one in self._judge.sentences for stem in one.stems}
        self._lead_in = ""  # of the list that the answer is in

    def check(self, sentence: str, cited: Sequence[int] = ()) -> Verdict:
        """Where several sources would do, those in `cited` are preferred."""
        affirms, rest = framing.split_verdict(without_marker(sentence))
        # "The tender documents do not include VAT" only sounds like a disclaimer.
        is_quoted = any(rest.rstrip(".") in one.statement.sentence for one in self._judge.sentences)
        claim = rest if is_quoted else framing.claim_in(rest)
        verdict = _joined([self._check(clause, cited) for clause in clauses(claim)])
        if without_marker(sentence) == sentence:
            self._lead_in = claim if claim.endswith(":") else ""
        elif self._lead_in and verdict.sources:
            verdict = self._check_under_lead_in(claim, verdict)
        if affirms is not None and verdict.supported:
            return self._check_yes_or_no(affirms, claim, verdict)
        return verdict

    def _check(self, clause: str, cited: Sequence[int]) -> Verdict:
        claim = restated(clause, self._sources, self._judge, self._question)
        stems = claim.stems - framing.FRAMING_TERMS
        if not claim.quantities and (not stems or (claim.text.endswith(":") and stems <= self._question.stems)):
            return Verdict(True)
        if not self._judge.sentences:
            return Verdict(False, reason="The sources say nothing like this.")
        judged, missing = judged_with_numbers(claim, self._judge, cited)
        name = unknown_name(claim, self._known, self._question, self._encoders)
        name, signals = name or swapped_name(claim, judged.support, self._encoders), self._signals(claim, judged)
        faults = {
            f"The sources do not give “{missing}” for this.": missing,
            f"The sources do not say this of “{name}”.": name,
            "Too much of it is not in the sources.": signals["shared"] < MOST and judged.entailed < UNLIKELY,
            "It does not follow from the source.": self._model.score(signals) > 0,
        }
        reason = next((fault for fault, applies in faults.items() if applies), "")
        return Verdict(not reason, () if reason else (judged.support[0].source,), reason, judged.nearest, (signals,))

    def _signals(self, claim: Statement, judged: Judgement) -> dict[str, float]:
        """In a near copy the model can overlook a changed word or a changed order, so those count apart."""
        source = judged.closest.statement
        replaced = self._encoders.entail(replacements(claim, source))
        return {
            "entailed": _logit(judged.entailed),
            "contradicted": fmean(_logit(one.contradicted) for one in judged.tried),
            "opposed": max((one.contradicted for one in replaced), default=0),
            "reordered": shared(claim, judged.support) > NEARLY_ALL and is_reordered(claim, source),
            "shared": shared(claim, judged.support),
        }

    def _check_under_lead_in(self, item: str, verdict: Verdict) -> Verdict:
        """An exclusion criterion is true of its source, and false under "These people can take part:"."""
        closest = self._judge.judge(Statement(item)).closest
        claim = f"{self._lead_in} {item}"
        if (closest.lead_in or closest.spelt_out) and self._judge.of([closest], claim).contradicted > LIKELY:
            return replace(verdict, supported=False, sources=(), reason="The source has it in another kind of list.")
        return verdict

    def _check_yes_or_no(self, affirms: bool, reason_given: str, rest: Verdict) -> Verdict:
        """The question is read as a claim, against the passage that answers it."""
        question = restated(self._question.text, self._sources, self._judge, self._question)
        failure = Verdict(False, reason=f"The sources do not bear out “{'Yes' if affirms else 'No'}”.")
        if not question.tokens or not self._judge.sentences:
            return rest if rest.sources else failure
        judged, missing = judged_with_numbers(question, self._judge, rest.sources or [0])
        entailed, contradicted = judged.entailed, judged.tried[0].contradicted
        if unknown_name(question, self._known, question, self._encoders):
            entailed = contradicted = 0
        elif rest.sources:  # what came with it is true, and may bridge the question's words to the source's
            (bridge,) = self._encoders.entail([(reason_given, question.text)])
            entailed, contradicted = entailed + bridge.entailed, max(contradicted, bridge.contradicted * (not affirms))
        elif shared(question, [judged.closest]) <= HALF:  # the model takes any other topic for a contradiction
            entailed = contradicted = 0
        is_yes = entailed > LIKELY > contradicted and not missing
        is_no = not is_yes and (contradicted > LIKELY or bool(rest.sources))
        verdict = replace(rest, sources=rest.sources or (judged.closest.source,))
        return replace(verdict if (is_yes if affirms else is_no) else failure, nearest=judged.nearest)


def _joined(verdicts: Sequence[Verdict]) -> Verdict:
    """Every clause must hold."""
    sources = tuple(sorted({source for verdict in verdicts for source in verdict.sources}))
    failed = next((verdict for verdict in verdicts if not verdict.supported), None)
    signals = tuple(one for verdict in verdicts for one in verdict.signals)
    return replace(failed or replace(verdicts[0], sources=sources), signals=signals)


def _logit(chance: float) -> float:
    """Within the range where the model's chances still mean something."""
    chance = min(max(chance, 0.003), 0.997)
    return math.log(chance / (1 - chance))
