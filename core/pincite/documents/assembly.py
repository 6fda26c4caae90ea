"""From the blocks of any format to all that the library stores of a document."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from pincite.documents import identity
from pincite.documents.edition.reading import read_edition
from pincite.documents.model import Profile, ReadDocument
from pincite.documents.passages import build_passages
from pincite.documents.structure.administrative import set_aside
from pincite.documents.structure.model import Block
from pincite.documents.structure.nesting import nested
from pincite.text.language import languages_of
from pincite.text.terms import terms_in, whole_words


def assemble(
    blocks: list[Block], profile: Profile, unreadable: Sequence[int] = (), to_recognise: Sequence[int] = ()
) -> ReadDocument:
    """`blocks` are in reading order, and each has text and a place."""
    set_aside(blocks)
    tree = nested(blocks)
    passages = build_passages(tree, tree.content)
    texts = [passage.text for passage in passages]
    passages = [replace(p, language=language) for p, language in zip(passages, languages_of(texts), strict=True)]
    text_terms = [terms_in(passage.language, passage.text) for passage in passages]
    heading_terms = [terms_in(passage.language, passage.near_headings) for passage in passages]
    return ReadDocument(
        profile,
        tree.encoded(),
        passages,
        [(" ".join(heading), " ".join(text)) for heading, text in zip(heading_terms, text_terms, strict=True)],
        " ".join(sorted(word for word in whole_words(" ".join(block.text for block in blocks)) if 3 < len(word) < 40)),
        identity.find_names(profile.title, blocks, text_terms),
        identity.find_abbreviations(blocks),
        list(unreadable),
        list(to_recognise),
        edition=msgspec.msgpack.encode(read_edition(profile.title, tree, text_terms)),
    )
