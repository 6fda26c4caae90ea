"""Where a list begins and ends."""

from itertools import takewhile

from pincite.documents.structure.labels import follows
from pincite.documents.structure.model import ROOT, Tree

FEWEST_ITEMS = 2


def items_of(tree: Tree, owner: int) -> list[int]:
    """Clauses with numbers such as 4.2, or with titles, are sections and no items."""
    children = (tree[index] for index in tree.children(owner))
    listed = [block.kind == "item" and not ("." in block.number and block.title) for block in children]
    return [index for index, is_item in zip(tree.children(owner), listed, strict=True) if is_item]


def announces(tree: Tree, index: int) -> bool:
    """It ends in a colon, or nothing but several subheadings come after it."""
    siblings = tree.children(tree[index].parent)
    following = (tree[other] for other in siblings[siblings.index(index) + 1 :])
    subheadings = takewhile(lambda block: block.kind == "heading" and not block.number, following)
    is_over_headings = len({block.text for block in subheadings}) >= FEWEST_ITEMS
    return tree[index].text.rstrip("—–- ").endswith(":") or is_over_headings


def whole_list(tree: Tree, owner: int) -> list[int]:
    """The lead-in or heading `owner` with its list, through any subheadings. Empty if it has none."""
    if owner == ROOT:
        return []
    unit, items = tree.unit(owner), items_of(tree, owner)
    section = next((above for above in tree.ancestors(owner) if tree[above].kind == "heading"), None)
    later = [index for index in (tree.content if section is None else tree.unit(section)) if index > unit[-1]]
    later = list(takewhile(lambda index: not (tree[index].kind == "heading" and tree[index].number), later))
    if not items:  # they are set as paragraphs, as a table, or under subheadings
        is_bare = announces(tree, owner) and len(unit) == 1 and tree[owner].kind == "paragraph"
        return [owner, *_until_prose(tree, later)] if is_bare and later else []
    last = items[-1]
    for index in later:
        if tree[index].kind == "item" and tree[index].level == tree[last].level:
            if not follows(tree[last].number, tree[index].number):
                break
            last = index
    end = max(unit[-1], tree.unit(last)[-1])
    return unit + [index for index in later if index <= end] if len(items) >= FEWEST_ITEMS or last != items[-1] else []


def _until_prose(tree: Tree, later: list[int]) -> list[int]:
    """A table ends with its rows. Other such lists last as long as their section."""
    if tree[later[0]].kind in ("row", "caption"):
        past_footnotes = (index for index in later if tree[index].kind != "note")
        return list(takewhile(lambda index: tree[index].kind in ("row", "caption"), past_footnotes))
    return later
