"""Which clauses a short amendment changes, and how they then read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pincite.documents.structure.labels import label_of
from pincite.documents.structure.model import Tree
from pincite.text.sentences import sentences
from pincite.text.terms import terms
from pincite.versions.changes import NEGATION
from pincite.versions.units import PART

ALIKE = 0.6  # of a clause's words, which wording that names no clause must have to be taken for its new text
_REFERENCE = re.compile(rf"(?<!\w)(?:{PART}|item|condition)s? ?(\d+(?:\.\d+)*)((?: ?\([a-z\d]{{1,4}}\))*)", re.I)
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
_FIGURE = r"[$€£]?\d(?:[\d,.]*\d)?%?"
_FROM_TO = re.compile(rf"\bfrom (?P<old>{_FIGURE})(?: \w+){{0,3}} to (?P<new>{_FIGURE})")
_TO_FROM = re.compile(rf"(?P<new>{_FIGURE})(?: \w+){{0,3}},? (?:instead of|in place of|rather than) (?P<old>{_FIGURE})")
_REPLACES = re.compile(
    r"substitut|replac|\bread\b|instead|in place of|chang|becomes|(?:delet|omit|strik).*insert", re.I
)
_LEAVES = re.compile(
    r"\b(?:unchanged|unaffected|not (?:be )?(?:changed|affected|amended)|(?:remain|stay|continue)s?)\b"
)
_ALTERS = re.compile(r"\b(?:amended|replaced|deleted|substitute|increased|reduced|changed|extended|insert)", re.I)


class Reworded(NamedTuple):
    text: str
    is_exact: bool  # the clause with the amendment's words put in, rather than the amendment's own sentence


@dataclass(frozen=True)
class Provision:
    """An instruction of an amendment, with the wording that it brings."""

    blocks: tuple[int, ...]  # in the amendment
    text: str
    targets: frozenset[int]  # in the amended document

    def applied_to(self, sentence: str, clause: str) -> Reworded | None:
        """None if it only changes other words of the clause."""
        swaps = list(_swaps(self.text, clause))
        if not swaps:
            return Reworded(self.text, is_exact=False)
        new_for = dict(swaps)
        reworded = re.sub("|".join(_phrase(old).pattern for old in new_for), lambda old: new_for[old[0]], sentence)
        return Reworded(reworded, is_exact=True) if reworded != sentence else None


def provisions(amendment: Tree, amended: Tree) -> list[Provision]:
    found = []
    for blocks in _instructions(amendment):
        text = " ".join(amendment[index].text for index in blocks)
        operative = " ".join(s for s in sentences(text) if not _LEAVES.search(s) or _ALTERS.search(s))
        if targets := _referred_to(operative, amended) or _spoken_of(operative, amended):
            found.append(Provision(blocks, operative, frozenset(targets)))
    return found


def _instructions(tree: Tree) -> Iterator[tuple[int, ...]]:
    """One that ends in a colon, or is a heading that names a clause, runs on through the wording that it brings."""
    run: list[int] = []
    is_open = False
    for index in tree.content[1:]:
        block = tree[index]
        names_clause = bool(_REFERENCE.search(block.text))
        follows_colon = bool(run) and tree[run[-1]].text.endswith(":")
        is_instruction = block.kind == "heading" or (names_clause and bool(_ALTERS.search(block.text)))
        if run and (not is_open or _LEAVES.search(block.text) or is_instruction) and not (follows_colon and is_open):
            yield tuple(run)
            run = []
        if not run:
            is_open = names_clause and (block.text.endswith(":") or block.kind == "heading")
            is_open = is_open or (block.text.endswith(":") and not block.text.endswith("as follows:"))
        run += [index] * (block.kind != "heading" or is_open)
    if run:
        yield tuple(run)


def _referred_to(text: str, tree: Tree) -> set[int]:
    """The clauses that it names. Those that its new wording refers to are not changed by that."""
    label = label_of(text, is_title=False)
    instruction = _QUOTED.sub("", text[label.end if label and not label.word else 0 :]).partition(": ")[0]
    targets: set[int] = set()
    for number, parts in _REFERENCE.findall(instruction):
        places = [index for index in tree.content if tree[index].number == number]
        for part in re.findall(r"\w+", parts):
            places = [index for outer in places for index in tree.unit(outer) if tree[index].number == part] or places
        targets.update(index for place in places for index in tree.unit(place))
    return targets


def _spoken_of(text: str, tree: Tree) -> set[int]:
    """The clause that has the words to be replaced, or else most of the same words."""
    said = {term for term in terms(text) if term.isalpha()}
    fits = {}
    for index in (index for index in tree.content if tree[index].kind != "heading"):
        clause = tree[index].text
        title = set(terms(" ".join(tree.titles(index)[-1:]))) if tree[index].parent > 0 else set()
        own = [{term for term in terms(sentence) if term.isalpha()} for sentence in sentences(clause)]
        share = max((len(said & one) / len(one) for one in own if len(one) > 2), default=0)
        is_titled = bool(title) and {term for term in title if term.isalpha()} <= said and bool(_ALTERS.search(text))
        if any(_swaps(text, clause)) or ((share >= ALIKE or is_titled) and _says_otherwise(text, clause)):
            fits[index] = share + is_titled + any(_swaps(text, clause))
    return {index for index, fit in fits.items() if fit == max(fits.values())}


def _says_otherwise(text: str, clause: str) -> bool:
    """An amendment recites the parties and the date too, and so changes nothing."""
    figures = set(re.findall(_FIGURE, text)) - set(re.findall(_FIGURE, clause))
    is_opposite = bool(NEGATION.search(text)) != bool(NEGATION.search(clause))
    return bool(figures and re.search(_FIGURE, clause)) or is_opposite


def _swaps(text: str, clause: str) -> Iterator[tuple[str, str]]:
    """Words of the clause, and those that take their place. Of two quoted phrases, the old one is in the clause."""
    for sentence in re.split(r"; |(?<=[\"”’]\.) ", text):
        quoted = [double or single for double, single in _QUOTED.findall(sentence)]
        for pair in zip(quoted[::2], quoted[1::2], strict=False) if _REPLACES.search(sentence) else ():
            one, other = (phrase.rstrip(".") for phrase in pair)
            if bool(_phrase(one).search(clause)) != bool(_phrase(other).search(clause)):
                yield (one, other) if _phrase(one).search(clause) else (other, one)
        for found in () if quoted else (*_FROM_TO.finditer(sentence), *_TO_FROM.finditer(sentence)):
            if len(_phrase(found["old"]).findall(clause)) == 1:
                yield found["old"], found["new"]


def _phrase(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?<!\d[.,]){re.escape(words)}(?!\w|[.,]\d)")
