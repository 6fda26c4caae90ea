"""Which texts the English encoders can read."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any, Literal

Language = Literal["english", "other"]
LANGUAGES: tuple[Language, ...] = ("english", "other")

# Frequent in English and rare in its neighbours, unlike "in", "a" or "was".
_ONLY_ENGLISH = frozenset("the and with that this from which should must you were what how when who does".split())  # noqa: SIM905
_ENGLISH = _ONLY_ENGLISH | frozenset("of to is for are be by or it at not can may have has if".split())  # noqa: SIM905
ENGLISH_SHARE = 0.06  # of its words; English prose has about 0.3
QUOTATION = 1200  # characters in a row of another language that an English document may hold and still count as English
_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u1f00-\u1fff\u3040-\ud7ff]")
_SENTENCE = re.compile(r"(?:\b[^\W\dA-Z_]+,? ){5}[^\n|]*[.!?]")


def languages_of(texts: Sequence[str]) -> list[Language]:
    """Of a document's passages. One that gives no sign, such as a row of figures, follows the one before."""
    signs: list[Language | None] = [_plain_sign(text) for text in texts]
    mostly_english = _size(texts, [sign == "english" for sign in signs]) > 0.2 * sum(map(len, texts))
    # English tables and code lack the small words too, so in an English document only sentences raise a doubt.
    doubted = [
        sign == "other" or (sign is None and (not mostly_english or bool(_SENTENCE.search(text))))
        for text, sign in zip(texts, signs, strict=True)
    ]
    floor = min(QUOTATION, 0.2 * sum(map(len, texts)))
    runs = groupby(zip(doubted, texts, strict=True), key=lambda pair: pair[0])
    if any(is_doubted and sum(len(text) for _, text in run) > floor for is_doubted, run in runs):
        signs = [s or (_identified(t) if d else None) for t, s, d in zip(texts, signs, doubted, strict=True)]
    if _size(texts, [sign == "other" for sign in signs]) <= floor:
        return ["english"] * len(texts)
    # A few English titles in a German passage bring enough small words with them.
    signs = [_identified(text) if sign == "english" else sign for text, sign in zip(texts, signs, strict=True)]
    languages: list[Language] = [next(filter(None, signs))]
    for sign in signs:
        languages.append(sign or languages[-1])
    return languages[1:]


def is_english_question(question: str, unknown_share: float) -> bool:
    """`unknown_share` of its words are neither everyday English nor in the English documents."""
    sign = _plain_sign(question)
    is_doubted = unknown_share >= (0.3 if question.isascii() else 0.1)
    if sign is None and is_doubted:
        sign = _identified(question, 3)
    return sign != "other"


def _plain_sign(text: str) -> Language | None:
    words = _LETTERS.findall(text.lower())
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > 0.3 * sum(map(len, words)):
        return "other"
    small = [word for word in words if word in _ENGLISH]
    # Dutch has "is" and "of", Polish "to" and Danish "for", but none has many different ones.
    varied = not _ONLY_ENGLISH.isdisjoint(small) or len(set(small)) >= (3 if len(words) > 8 else 1)
    return "english" if varied and len(small) > ENGLISH_SHARE * len(words) else None


def _size(texts: Sequence[str], chosen: Sequence[bool]) -> int:
    return sum(len(text) for text, is_chosen in zip(texts, chosen, strict=True) if is_chosen)


def _identified(text: str, fewest_words: int = 6) -> Language | None:
    words = _LETTERS.findall(text)
    if len(words) < fewest_words:
        return None
    chances = dict(_identifier().rank(" ".join(words).lower()))
    best = max(chances, key=lambda code: chances[code])
    if best == "en":
        return "english"
    return "other" if best != "zxx" and chances["en"] < 0.02 * chances[best] else None  # zxx is no language at all


@cache
def _identifier() -> Any:
    """It takes a second to load, which is why plain English is recognised without it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
