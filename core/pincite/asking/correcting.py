"""What the user's corrections do to the next answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pincite.answers.request import Request
from pincite.asking.merging import merged, under
from pincite.encoders.catalog import ENTAILMENT
from pincite.encoders.encoders import Encoders
from pincite.feedback.corrections import Correction, Corrections, same_place
from pincite.search.scope import Scope
from pincite.store.answer import Answer, Evidence, Scores, Sentence
from pincite.versions.families import Kin

MOST_COMPARED = 4  # earlier questions, each of which costs a reading by the entailment model
FOUND_TOO = "The search also found:"
NOT_RAISED = "Your choice does not raise the confidence."
NOT_MEASURED = "The search did not put your choice first, so no confidence is claimed."


class Correcting:
    def __init__(self, corrections: Corrections, encoders: Encoders) -> None:
        self._corrections, self._encoders = corrections, encoders

    def marked_wrong(self, scope: Scope, *questions: str) -> list[Evidence]:
        made = self._corrections.for_question(*questions)
        return list(self._in_scope([one for one in made if one.verdict == "wrong"], scope))

    def applied(self, answer: Answer, request: Request, kin: Kin) -> Answer:
        question = answer.in_full or answer.question
        same = [one for one in self._corrections.for_question(question, answer.question) if one.verdict == "right"]
        chosen = list(self._in_scope(same, request.scope)) or list(self._in_other_words(question, answer, request))
        notes = [_note(passage, answer) for passage in self.marked_wrong(request.scope, question, answer.question)]
        overtaken = [passage for passage in chosen if _is_overtaken(passage, answer, request.scope, kin)]
        notes += [f"Your choice in {one.source} is set aside, since a later version is ticked." for one in overtaken]
        answer = replace(answer, own_notes=(*answer.own_notes, *notes))
        standing = [passage for passage in chosen if passage not in overtaken]
        return _led_by(standing, answer) if standing else answer

    def _in_other_words(self, question: str, answer: Answer, request: Request) -> Iterator[Evidence]:
        """The passage must have passed the gate, and each question must follow from the other."""
        passed = [entry for entry in answer.evidence if entry.relevance >= request.settings.threshold]
        if answer.scores.probability is None or not self._encoders.has(ENTAILMENT):
            return
        chosen = self._in_scope(self._corrections.chosen_in({entry.content for entry in passed}), request.scope)
        for passage in [one for one in chosen if _is_among(one, passed)][:MOST_COMPARED]:
            both_ways = self._encoders.entail([(question, passage.chosen_for), (passage.chosen_for, question)])
            if all(way.entailed >= 0.5 for way in both_ways):
                yield passage
                return

    def _in_scope(self, corrections: Sequence[Correction], scope: Scope) -> Iterator[Evidence]:
        documents = {document.content: document for document in scope.documents.values()} if corrections else {}
        for correction in corrections:
            if document := documents.get(correction.passage.content):
                passage = self._corrections.placed(correction)
                question = correction.question if correction.verdict == "right" else ""
                yield replace(passage, document=document.name, collection=document.collection, chosen_for=question)


def _is_among(passage: Evidence, evidence: Sequence[Evidence]) -> bool:
    return any(entry.content == passage.content and same_place(entry.marks, passage.marks) for entry in evidence)


def _is_overtaken(passage: Evidence, answer: Answer, scope: Scope, kin: Kin) -> bool:
    """Not if the question is about that very version, or on a matter that an amendment leaves alone."""
    content_id = next(number for number, one in scope.documents.items() if one.content == passage.content)
    family = kin.family_of.get(content_id)
    if not family or not family.is_ordered:
        return False
    order = [version.document.content for version in family.versions]
    later = [one for one in family.versions[order.index(passage.content) + 1 :] if one.content_id in scope.documents]
    leading = next((entry.content for entry in _as_cited(answer) if entry.content in order), None)
    return any(one.document.content == leading or not (leading or one.is_amendment) for one in later)


def _as_cited(answer: Answer) -> list[Evidence]:
    return [answer.evidence[n - 1] for sentence in answer.sentences for n in sentence.cites]


def _note(wrong: Evidence, answer: Answer) -> str:
    if _is_among(wrong, answer.cited):
        return f"You marked a passage of {wrong.source} as wrong for this question. This answer still draws on it."
    return f"Left out, since you marked it as wrong for this question: a passage of {wrong.source}."


def _led_by(chosen: Sequence[Evidence], answer: Answer) -> Answer:
    """The user's passages word for word, and then whatever else the search has to say."""
    quoted = map(_quoted, chosen)
    said = " ".join(word for passage in chosen for word in passage.text.split())
    others = tuple(one for one in answer.sentences if " ".join(one.text.strip("“”").split()) not in said)
    has_more = not answer.refused and any(not sentence.is_label for sentence in others)
    rest = under(FOUND_TOO, replace(answer, sentences=others)) if has_more else replace(answer, sentences=())
    whole = merged(answer.question, [*quoted, rest])
    agrees = _is_among(chosen[0], _as_cited(answer)[:1])
    return replace(
        whole,
        kind="model" if has_more and answer.kind == "model" else "quotes",
        nearest=answer.nearest if has_more else (),
        scores=replace(answer.scores, probability=None) if agrees else Scores(),
        reasons=(*answer.reasons, NOT_RAISED) if agrees else (),
        own_notes=(*answer.own_notes, *[NOT_MEASURED] * (not agrees)),
        read_as=answer.read_as,
        in_full=answer.in_full,
        model=answer.model,
        document=chosen[0].document,
        short=answer.short if agrees and answer.short and answer.short in said else None,
    )


def _quoted(passage: Evidence) -> Answer:
    quote = Answer("", "quotes", (Sentence(f"“{passage.text}”", (1,)),), (replace(passage, n=1, rank=0),))
    return under(f"Your choice, for “{passage.chosen_for}”:", quote)
