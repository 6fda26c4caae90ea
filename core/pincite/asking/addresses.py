"""The text at an address."""

from dataclasses import replace

from pincite.answers import measured
from pincite.answers.caveats import describe_pages
from pincite.answers.doubting import at_best_fair
from pincite.answers.verbatim import excerpt, word_for_word
from pincite.asking.merging import merged, under
from pincite.asking.summary import outline
from pincite.question.addresses import named_part
from pincite.question.context import Context
from pincite.question.plan import Address, NoSuchPlace, Place
from pincite.store.answer import Answer, Sentence

SHORT = 4000  # characters; a summary of fewer is the text itself
FOUND = "It was found by its number or title, and is given word for word."
ONLY_THE_PART = "No passage answers this as it is asked. Here is the part that it names."
MORE = "Further documents have it too. Name one, or tick only that one."


def at_address(question: str, address: Address, context: Context) -> Answer:
    answers = [_at_place(question, place, address.summarise, context) for place in address.places]
    if len(answers) == 1:
        return replace(answers[0], read_as=f"{address.places[0].name} of {answers[0].document}")
    titled = [
        under(f"{place.document.name}, {place.name}:", one) for place, one in zip(address.places, answers, strict=True)
    ]
    answer = merged(question, titled)
    least_sure = min((one for one in answers if not one.refused), key=lambda one: one.confidence or 0, default=answer)
    notes = (*answer.notes, *[MORE] * address.more)
    return replace(answer, scores=least_sure.scores, notes=notes, read_as="that place in each document that has it")


def refusal(question: str, explanation: str) -> Answer:
    return Answer(question, "refusal", (Sentence(explanation),))


def only_mentioned(searched: Answer, missing: NoSuchPlace) -> Answer:
    """What the text says of a part that it does not hold."""
    if searched.refused:
        return refusal(searched.question, missing.explanation)
    answer = replace(searched, preface=f"{missing.explanation} It is only mentioned:")
    return at_best_fair(answer, "It mentions the part that you named, and is not its text.")


def or_named_part(searched: Answer, context: Context) -> Answer:
    """The part that the question names is of more use than a refusal."""
    address = named_part(searched.question, context) if searched.refused else None
    answer = address and at_address(searched.question, address, context)
    if not answer or answer.refused:
        return searched
    return at_best_fair(replace(answer, preface=ONLY_THE_PART), "It may not answer the rest of the question.")


def _at_place(question: str, place: Place, summarise: bool, context: Context) -> Answer:
    document, tree = place.document, context.tree(place.document)
    if not place.blocks:
        answer = refusal(question, f"No text was read on {place.name} of {document.name}.")
    elif summarise and sum(len(tree[index].text) for index in place.blocks) > SHORT:
        answer = outline(question, document, place.blocks, context)
    else:
        share_right = measured.BY_ADDRESS / 2 if place.namesakes else measured.BY_ADDRESS
        found = excerpt(document, tree, place.blocks)
        answer = word_for_word(question, found, context.store.contents, share_right, FOUND)
    if place.namesakes:
        pages = describe_pages(tuple(sorted(place.namesakes)))
        note = f"Another part of {document.name} goes by the same name: see {pages}."
        answer = replace(answer, notes=(*answer.notes, note))
    return replace(answer, document=document.name)
