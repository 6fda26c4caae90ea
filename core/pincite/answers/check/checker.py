"""Check the sentences of one answer, in order, against a fixed list of sources."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import msgspec

from pincite.answers.check import framing, wording
from pincite.answers.check.entailment import LIKELY, Judge
from pincite.answers.check.numbers import judged_with_numbers, restated
from pincite.answers.check.sources import Source, without_marker
from pincite.answers.check.statements import Statement, clauses
from pincite.coefficients import Linear
from pincite.encoders.encoders import Encoders
from pincite_resources import COEFFICIENTS

CLAIM_COEFFICIENTS = COEFFICIENTS.with_name("claim_check.json")
Faults = dict[str, Linear]  # a clause has each fault whose model scores it above 0


@cache
def fitted_check() -> Faults:
    return msgspec.json.decode(CLAIM_COEFFICIENTS.read_bytes(), type=Faults)


@dataclass(frozen=True)
class Verdict:
    supported: bool
    sources: tuple[int, ...] = ()  # places in the list of sources; empty for a sentence that claims nothing
    reason: str = ""
    nearest: tuple[int, str] | None = None  # the source sentence most like it
    signals: tuple[dict[str, float], ...] = ()  # what the fitted models saw of each clause


class Checker:
    def __init__(self, sources: Sequence[Source], question: str, encoders: Encoders, faults: Faults | None = None):
        self._encoders, self._faults = encoders, fitted_check() if faults is None else faults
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
        stems, sentences = claim.stems - framing.FRAMING_TERMS, self._judge.sentences
        if not claim.quantities and (not stems or (claim.text.endswith(":") and stems <= self._question.stems)):
            return Verdict(True)
        if not sentences:
            return Verdict(False, reason="The sources say nothing like this.")
        judged, missing = judged_with_numbers(claim, self._judge, cited)
        name = wording.unknown_name(claim, self._known, self._question, self._encoders)
        name = name or wording.swapped_name(claim, judged.support, self._encoders)
        signals = wording.signals_of(claim, judged, self._known | self._question.stems, self._encoders)
        found = [fault for fault, model in self._faults.items() if model.score(signals) > 0]
        reasons = {
            f"The sources do not give “{missing}” for this.": missing,
            f"The sources do not say this of “{name}”.": name,
            "Too much of it is not in the sources.": "invented" in found,
            "It does not follow from the source.": found or wording.fails_outright(claim, judged, sentences),
        }
        reason = next((reason for reason, applies in reasons.items() if applies), "")
        return Verdict(not reason, () if reason else (judged.support[0].source,), reason, judged.nearest, (signals,))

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
        if wording.unknown_name(question, self._known, question, self._encoders):
            entailed = contradicted = 0
        elif rest.sources:  # what came with it is true, and may bridge the question's words to the source's
            (bridge,) = self._encoders.entail([(reason_given, question.text)])
            entailed, contradicted = entailed + bridge.entailed, max(contradicted, bridge.contradicted * (not affirms))
        elif wording.shared(question, [judged.closest]) <= wording.HALF:  # any other topic reads as a contradiction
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
