"""Find in a document's tree the part that a reference means."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from pincite.documents.structure.labels import follows, is_within, label_of, roman_value
from pincite.documents.structure.model import Block, Tree
from pincite.question.references import ANY_PART, EXHIBITS, Reference, part_word, steps
from pincite.text.terms import terms

SOME_TEXT = 12  # characters under a title; with fewer it is a mention in a list of contents
_PADDING = re.compile(r"(?<=\.)0(?=\d)")

_titles = WeakKeyDictionary[Tree, dict[frozenset[str], list[int]]]()


def pages_meant(reference: Reference, labels: tuple[str, ...], of_file: bool) -> list[int]:
    """By their printed numbers where the pages have them. Empty if one does not exist."""
    first, last = (_page(number, labels, of_file) for number in (reference.first, reference.last or reference.first))
    if first is None or last is None:
        return []
    return list(range(min(first, last), max(first, last) + 1)) if reference.is_range else sorted({first, last})


def on_pages(tree: Tree, pages: Iterable[int]) -> list[int]:
    wanted = set(pages)
    extents = ((index, tree.blocks[index]) for index in tree.content)
    return [index for index, block in extents if not wanted.isdisjoint(range(block.page, block.last_page + 1))]


def numbered(tree: Tree, word: str, number: str, list_name: str = "") -> list[int]:
    """The likeliest blocks to be meant. In "exclusion criterion 3", `list_name` is the first word."""
    outermost, *inner = steps(number)
    parts = _parts(tree)
    same = {own for own in {tree[index].number for index in parts} if _is_same(own, outermost)}
    starts = [index for index in parts if tree[index].number in same]
    if not starts and (lettered := re.fullmatch(r"(.*\d)([a-z])", outermost)):
        return numbered(tree, word, f"{lettered[1]}({lettered[2]})", list_name)
    starts = _called(tree, starts, word, list_name) or _titled_with(tree, word, outermost)
    for step in inner:
        inside = [_inner(tree, start, step) for start in starts]
        starts = [found for found in inside if found is not None]
    return _likeliest(tree, starts)


def counted_off(tree: Tree, word: str, number: str, list_name: str) -> list[int]:
    """In a named list with bullets or letters, the item at that place."""
    wanted = _singulars(terms(f"{list_name} {word}".lower()))
    fitting = (own for title, own in _by_title(tree).items() if _singulars(title) == wanted)
    found = []
    for title in sorted(index for own in fitting for index in own):
        items = [index for index in tree.unit(title) if tree[index].kind == "item" and tree[index].level == 1]
        if number.isdecimal() and not any(tree[index].number.isdecimal() for index in items):
            found += items[int(number) - 1 : int(number)]
    return _likeliest(tree, found)


def titled(tree: Tree, words: str) -> list[int]:
    wanted = frozenset(terms(words.lower()))
    return _likeliest(tree, _by_title(tree).get(wanted, [])) if wanted else []


def extent(tree: Tree, start: int) -> list[int]:
    """Its unit. An "Article 5" that is set like the text around it lasts until "Article 6"."""
    unit, block = tree.unit(start), tree[start]
    word = word_of(block)
    if word == "table" and len(unit) == 1:  # its rows were not made out, or stand above it
        return on_pages(tree, [block.page])
    if not word or block.kind == "caption" or (block.kind == "heading" and len(unit) > 1):
        return unit
    first = bisect_left(tree.content, start)
    for place in range(first + 1, len(tree.content)):
        index = tree.content[place]
        if word_of(tree[index]) == word and tree[index].number != block.number:
            return tree.content[first:place] if follows(block.number, tree[index].number) else unit
        if tree[index].kind == "heading" and block.kind != "heading":
            break
    return unit


def series(tree: Tree, word: str, list_name: str = "") -> list[int]:
    """All the numbered parts that go by this word."""
    parts = _parts(tree)
    headings = [index for index in parts if tree[index].kind == "heading" and word_of(tree[index]) == word]
    return sorted({*_called(tree, parts, word, list_name), *(() if list_name else headings)})


def word_of(block: Block) -> str:
    label = label_of(block.text, is_title=block.kind in ("heading", "caption")) if block.number else None
    return part_word(label.word) if label else ""


def _parts(tree: Tree) -> list[int]:
    return [index for index, block in enumerate(tree.blocks) if block.number and block.kind != "furniture"]


def _page(number: str, labels: tuple[str, ...], of_file: bool) -> int | None:
    printed = [] if of_file else [page for page, label in enumerate(labels, 1) if label.lower() == number.lower()]
    own = int(number) if number.isdecimal() and 1 <= int(number) <= len(labels) else None
    return own if own in printed or not printed else printed[0]


def _is_same(own: str, asked: str) -> bool:
    """People say 3.2 for 3.02, and 4 for 4.0 or IV."""
    own, asked = (_PADDING.sub("", number).removesuffix(".0") for number in (own.lower(), asked))
    return own == asked or (own.isalpha() and str(roman_value(own)) == asked)


def _called(tree: Tree, blocks: list[int], word: str, list_name: str) -> list[int]:
    """The document's own word comes first. Any word for a part also fits a bare number, and so does a list's title."""
    wanted = _singulars(terms(f"{list_name} {'' if word in ANY_PART else word}".lower()))
    named = [index for index in blocks if word and word_of(tree[index]) == word]
    bare = [index for index in blocks if len(word_of(tree[index])) < 2 and tree[index].kind != "note"]
    if list_name:
        named = [index for index in named if wanted - _singulars(terms(word)) <= _above(tree, index)]
    if word in EXHIBITS:
        bare = []
    elif wanted:
        bare = [index for index in bare if wanted <= _above(tree, index, nearest=3)]
    else:
        bare = _any_part(tree, blocks, bare, word)
    if word in ANY_PART and not _is_used(tree, word):
        named = [] if any(tree[index].title for index in bare) else named
    return named or bare


def _any_part(tree: Tree, blocks: list[int], bare: list[int], word: str) -> list[int]:
    """The third item of some list is not section 3, and an item of a schedule comes after the body's "Article 3"."""
    otherwise_called = [index for index in blocks if word_of(tree[index]) in ANY_PART]
    if not bare:
        return otherwise_called
    if word in ("item", "point", "paragraph", "rule"):
        return bare
    divisions = [index for index in bare if _is_division(tree, index)]
    titled = [index for index in otherwise_called if tree[index].title]
    are_clear = any(tree[index].title or "." in tree[index].number for index in divisions)
    return divisions if are_clear else titled or divisions


def _titled_with(tree: Tree, word: str, number: str) -> list[int]:
    """As "10.2 Appendix 2: Tests" is."""
    second_label = re.compile(rf"[\d.]+ {re.escape(word)} {re.escape(number)}\b", re.IGNORECASE)
    return [
        index for index, block in enumerate(tree.blocks) if block.kind == "heading" and second_label.match(block.text)
    ]


def _is_used(tree: Tree, word: str) -> bool:
    """A document that numbers its headings "5.1" writes "Section 5.1" only to refer to one, as an amendment does."""
    words = [word_of(block) for block in tree.blocks if block.kind == "heading" and block.number]
    return words.count(word) > words.count("")


def _is_division(tree: Tree, index: int) -> bool:
    block = tree[index]
    is_outermost = not any(tree[above].number and not word_of(tree[above]) for above in tree.ancestors(index))
    is_led_in = any(
        tree[above].kind == "paragraph" and tree[above].text.endswith(":") for above in tree.ancestors(index)
    )
    return bool(block.title) or "." in block.number or (is_outermost and not is_led_in)


def _likeliest(tree: Tree, starts: list[int]) -> list[int]:
    doubts = {index: _unlikelihood(tree, index) for index in starts}
    least = min(doubts.values(), default=None)
    return [index for index in starts if doubts[index] == least]


def _unlikelihood(tree: Tree, index: int) -> tuple[bool, bool, bool, bool, int]:
    """A table of amendments, a synopsis or a list of contents repeats the body's numbers, out of their place."""
    block, above = tree[index], [tree[place] for place in tree.ancestors(index)]
    has_own_text = len(block.text) - len(block.title) >= SOME_TEXT  # its extent may take long to find
    under = [index] if has_own_text else extent(tree, index)
    is_empty = sum(len(tree[place].text) for place in under) - len(block.title) < SOME_TEXT
    is_stray = "." in block.number and not any(is_within(block.number, outer.number) for outer in above if outer.number)
    is_in_front = not any(outer.number and outer.title for outer in (block, *above))
    return is_empty, is_stray, not block.title, is_in_front, block.level


def _inner(tree: Tree, start: int, step: str) -> int | None:
    """The first of a clause's parts may run on in its own text."""
    inside = [index for index in extent(tree, start)[1:] if tree[index].number.lower() == step]
    if inside:
        return min(inside, key=lambda index: len(list(tree.ancestors(index))))
    return start if f"({step})" in tree[start].text else None


def _above(tree: Tree, index: int, nearest: int | None = None) -> set[str]:
    titles = [tree[place].title or tree[place].text[-200:] for place in tree.ancestors(index)]
    return _singulars(terms(" ".join(titles[:nearest]).lower()))


def _singulars(own: Iterable[str]) -> set[str]:
    """The stemmer knows no Greek."""
    return {term[:-1] + "on" if term.endswith("ia") else term for term in own}


def _by_title(tree: Tree) -> dict[frozenset[str], list[int]]:
    """The titled blocks, by the terms that follow their labels."""
    if tree not in _titles:
        found: dict[frozenset[str], list[int]] = {}
        for index, block in enumerate(tree.blocks):
            if title := block.title:
                label = label_of(title, is_title=True)
                wording = title[label.end if label else 0 :]
                found.setdefault(frozenset(terms(wording.lower())), []).append(index)
        _titles[tree] = found
    return _titles[tree]
