"""How much of a claim's wording the sources do not have."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from pincite.answers.check.framing import FRAMING_TERMS
from pincite.answers.check.statements import Source, Statement, Token
from pincite.text.terms import is_code, terms

ROOT = 5  # letters that two forms of a word share where the stemmer parts them: "storage", "stored"
EVERYDAY, RARE = 1500, 30000  # ranks of words by frequency

WordRank = Callable[[str], int | None]


class Novelty:
    def __init__(self, sources: Sequence[Source], question: Statement, word_rank: WordRank) -> None:
        self._word_rank, self._question = word_rank, question
        read = [Statement(line) for source in sources for line in (source.context, *source.text.split("\n"))]
        self._known = {token.stem for statement in read for token in statement.tokens}
        self._known.update(terms(" ".join(f"{source.context} {source.text}" for source in sources)))
        if self._known.intersection(terms("inclusion exclusion")):  # what such a list is for
            self._known.update(terms("eligible excluded"))
        self._roots = {stem[:ROOT] for stem in self._known}
        self._pairs = {pair for statement in read for pair in pairwise(token.stem for token in statement.tokens)}

    def is_name(self, token: Token, statement: Statement) -> bool:
        """A code, a word with a capital inside a sentence, or a word that everyday English lacks."""
        word, before = token.word, statement.text[: token.start].rstrip()
        if token.quantity or token.stem in FRAMING_TERMS:
            return False
        opens = not before[-1:].isalnum() and before[-1:] != ","
        return is_code(word) or word[1:2].isupper() or (word[0].isupper() and not opens) or self._is_unusual(token)

    def unknown_name(self, claim: Statement, replaced: bool) -> str | None:
        """An unusual word in lower case may be the model's own; it counts if asked about, or if it `replaced` one."""
        for token in claim.words:
            if token.stem not in self._known and self.is_name(token, claim):
                plain = token.word[1:].islower() and not is_code(token.word) and self._is_unusual(token)
                if not plain or token.word[0].isupper() or replaced or token.stem in self._question.stems:
                    return token.word
        return None

    def signals(self, claim: Statement) -> dict[str, float]:
        own = [token for token in claim.tokens if token.stem not in FRAMING_TERMS]
        new = {token.stem: token for token in own if self._is_new(token)}
        pairs = list(pairwise(token.stem for token in claim.tokens))
        runs = [len(list(run)) for is_new, run in groupby(own, key=lambda token: token.stem in new) if is_new]
        rarity = (math.log(max(EVERYDAY, self._word_rank(t.word.lower()) or RARE) / EVERYDAY) for t in new.values())
        return {
            "new_share": len(new) / max(1, len({token.stem for token in own})),
            "new_rarity": math.log1p(sum(rarity)),
            "new_run": math.log1p(max(runs, default=0)),
            "known_pairs": sum(pair in self._pairs for pair in pairs) / len(pairs) if pairs else float(not new),
        }

    def _is_new(self, token: Token) -> bool:
        familiar = token.stem in self._known or token.stem[:ROOT] in self._roots or token.stem in self._question.stems
        return not familiar and not token.quantity

    def _is_unusual(self, token: Token) -> bool:
        forms = (token.word.lower(), token.stem, f"{token.stem}e", f"{token.stem[:-1]}y")
        return len(token.word) > 4 and "-" not in token.word and not any(map(self._word_rank, forms))
