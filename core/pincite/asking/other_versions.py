"""After an answer from one version: what the others say in its place."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pincite.store.answer import Answer, Sentence
from pincite.store.contents import Contents
from pincite.store.document import Document
from pincite.versions.changes import Change
from pincite.versions.choosing import Choice, choose
from pincite.versions.comparing import Comparing
from pincite.versions.counterparts import Counterpart, counterpart
from pincite.versions.families import Version
from pincite.versions.kinship import have_other_subjects, stated_order
from pincite.versions.statements import Stated, shown
from pincite.versions.superseding import in_force, says_otherwise_note, see_also_note
from pincite.versions.telling import Telling, quoted
from pincite.versions.versions import Versions

MOST_EARLIER, MOST_TOLD = 3, 6  # versions that are compared; sentences of each
UNCLEAR = "The order of these versions is unclear: {}. Set it under Tools ▸ Versions, or with “pincite-cli versions”."
MAY_BE_REPLACED = "A later document, much like this one, says something else."
CARRIED_OVER = "It was found by the wording of an earlier version."


class OtherVersions:
    def __init__(self, comparing: Comparing) -> None:
        self._comparing = comparing

    def tell_earlier(self, telling: Telling, used: Sequence[Stated], version: Version, choice: Choice) -> None:
        told = set[str]()
        for earlier in choice.earlier[:MOST_EARLIER]:
            for _, other in self._differing(used, version, earlier, is_of_old=False):
                if not other.side and not told:
                    telling.note(f"{earlier.name} did not have all of this.")
                elif other.side and other.text not in told:
                    source = telling.source(earlier.document, other.side.blocks)
                    telling.say(f"Superseded: {earlier.name} said", quoted(other.text, source, says_otherwise=True))
                    telling.note(f"The answer is from {version.name}, the latest version that was searched.")
                told.add(other.text)
        if told and version.edition.dated and version.edition.dated > date.today():
            telling.note(f"{version.name} may not be in force yet.")

    def tell_newer(self, telling: Telling, used: Sequence[Stated], version: Version, choice: Choice) -> None:
        """Only in a note: the user asked about this one, and may have left the others out on purpose."""
        for newer in in_force(choice.newer):
            if self._comparing.says_otherwise(newer, used, version):
                telling.answer = replace(telling.answer, is_superseded=True)
                telling.note(says_otherwise_note(version, newer))

    def tell_rivals(self, telling: Telling, used: Sequence[Stated], version: Version, choice: Choice) -> None:
        """Where the order is unclear, none may hide another."""
        rivals = [other for other in choice.asked if other != version and not other.is_amendment]
        for rival in rivals[:MOST_EARLIER]:
            for _, other in self._differing(used, version, rival, is_of_old=False):
                if other.side:
                    telling.drop(other.text, rival.document)
                    source = telling.source(rival.document, other.side.blocks)
                    telling.say(f"But {rival.name} says", quoted(other.text, source, says_otherwise=True))
                else:
                    telling.note(f"{rival.name} does not have all of this.")
                telling.leave_unsettled()
                telling.note(UNCLEAR.format(", ".join(one.document.name for one in (version, *rivals))))

    def tell_alike(self, telling: Telling, used: Sequence[Stated], version: Version, alike: Sequence[Version]) -> None:
        """The question may have meant another party's copy, or one of them may be an unrecognised version."""
        cited = {entry.content for entry in telling.answer.cited}
        likeliest = sorted(alike, key=lambda other: not _may_replace(other, version))[:MOST_EARLIER]
        differing = [other for other in likeliest if self._differing(used, version, other, is_of_old=True)]
        if any(_may_replace(other, version) for other in differing):
            telling.doubt(MAY_BE_REPLACED)
        if differing:
            telling.name_sources()
        if unseen := [other.document.name for other in differing if other.document.content not in cited]:
            telling.note(f"This is from {version.document.name}. Similar documents differ here: {', '.join(unseen)}.")

    def carry_over(self, telling: Telling, used: Sequence[Stated], earlier: Version, current: Version) -> None:
        """The question fitted an earlier version's words. What stands in their place now comes first."""
        others = dict(self._differing(used, earlier, current, is_of_old=True))
        tree = self._comparing.tree(current.content_id)
        telling.answer = replace(telling.answer, sentences=(), short=None, document=current.document.name)
        for stated in used[:MOST_TOLD]:
            other = others.get(stated)
            same = [tree[index] for index in tree.content if stated.text in tree[index].text][:1]
            if other and other.side:
                telling.say("", quoted(other.text, telling.source(current.document, other.side.blocks)))
            elif same and not other:
                telling.say("", quoted(stated.text, telling.source(current.document, same)))
        if not telling.answer.sentences:
            telling.say("", Sentence(f"The current version, {current.name}, does not have this wording."))
            telling.doubt(CARRIED_OVER)
        for stated in (stated for stated in used[:MOST_TOLD] if stated in others or not telling.answer.cited):
            telling.say(f"Superseded: {earlier.name} said", quoted(stated.text, stated.evidence, says_otherwise=True))
        telling.note(f"The answer is from {current.name}, the latest version that was searched.")

    def differs(self, used: Sequence[Stated], earlier: Version, current: Version) -> bool:
        return bool(self._differing(used, earlier, current, is_of_old=True))

    def _differing(
        self, used: Sequence[Stated], ours: Version, theirs: Version, is_of_old: bool
    ) -> list[tuple[Stated, Counterpart]]:
        old, new = (ours, theirs) if is_of_old else (theirs, ours)
        changes: Sequence[Change] = self._comparing.differences(old.content_id, new.content_id).changes
        found = ((stated, counterpart(stated, changes, is_of_old)) for stated in used)
        return [(stated, other) for stated, other in found if other][:MOST_TOLD]


def with_newer_noted(answer: Answer, document: Document, versions: Versions, contents: Contents) -> Answer:
    """For a key section or a summary, to which a newer version may also have added."""
    family = versions.known.kin([document]).family_of.get(document.content_id or 0)
    if not family:
        return answer
    version = next(one for one in family.versions if one.content_id == document.content_id)
    choice, telling = choose("", family, [version]), Telling(answer, contents)
    if not version.is_amendment:
        OtherVersions(versions.comparing).tell_newer(telling, shown(answer), version, choice)
    if choice.newer and not telling.answer.is_superseded:
        telling.note(see_also_note(version, choice.newer[-1]))
    return telling.answer


def _may_replace(one: Version, other: Version) -> bool:
    is_later = stated_order(one.edition, other.edition) > 0
    return is_later and one.edition.sets_rules and not have_other_subjects(one.edition, other.edition)
