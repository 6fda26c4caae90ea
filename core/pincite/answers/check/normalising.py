"""Rewrite equal ways of saying a thing into one, so that honest paraphrase compares equal."""

import re
import unicodedata

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_NUMBER_WORD = re.compile(rf"\b(?:({'|'.join(_TENS)})[- ]({'|'.join(_SMALL[1:10])})|({'|'.join(_NUMBERS)}))\b", re.I)
_ONE_OF = re.compile(r" (?:of|another|that|who|which|can|should|must|is|side|way|thing|or more)\b|\W*$|[.,;]")
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_SCALED = re.compile(rf"(?<!\d)(?<!\d\.)(\d+(?:\.\d+)?) ({'|'.join(_SCALES)})\b")

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in {
        r"\b(must|shall|should|may|can) ?not exceed\b": r"\1 be at most",
        r"(?<=\d) ?(?:° ?|degrees? )([CF])(?:elsius|ahrenheit)?\b": r"°\1",
        r"(°[CF])(?= (?:to|and) -?[\d.]+\1)": "",
        r"\b(?:not? (?:be )?(?:more|greater|higher|longer|older|later) than|not (?:to )?exceed(?:ing)?)": "at most",
        r"\bnot? (?:be )?(?:less|fewer|lower|shorter|younger|earlier) than": "at least",
        r"\b(?:greater|more) than or equal to ?|>= ?|≥ ?": "at least ",
        r"\bless than or equal to ?|<= ?|≤ ?": "at most ",
        r"\b(?-i:BID|BD|bd)\b|\bb\.i\.d\b\.?|(?<=mg )bid\b": "2 times daily",
        r"\btid\b|\bt\.i\.d\b\.?": "3 times daily",
        r"\bqid\b|\bq\.i\.d\b\.?": "4 times daily",
        r"\bqd\b|\bq\.d\b\.?": "1 times daily",
        r"\bq(\d+)h\b": r"every \1 hours",
        r"\bq(\d+)w\b": r"every \1 weeks",
        r"(?:\b(?:per|each|every) |(?<=times )a |(?<=ce )a |(?<=g )a | ?/ ?)day\b": " daily",
        r"(?:\b(?:per|each|every) |(?<=times )a |(?<=ce )a | ?/ ?)(week|month|year)\b": r" \1ly",
        r"\bonce[- ]+(?=daily|weekly|monthly|yearly|every)": "1 times ",
        r"\btwice\b-?": "2 times ",
        r"\b(\d+) 1/2\b": r"\1.5",
        r"\bhalf an? (?=hour|day)": "0.5 ",
        r"(?<=\d),(?=\d{3}(?!\d))": "",
        r"(?<=\d)(?:st|nd|rd|th)\b": "",
        r"(?<![\w.)])\.(?=\d)": "0.",
    }.items()
]


def normalise(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹⁻])(?<![⁰¹²³⁴-⁹])", "^", text).replace("’", "'")
    text = re.sub(r"(?:(?<=[a-z]{4})|(?<=[.,]))[⁰¹²³⁴-⁹]+", "", text)  # footnotes
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)).replace("⁄", "/")
    text = _NUMBER_WORD.sub(_digits, text)
    text = _SCALED.sub(lambda found: f"{float(found[1]) * _SCALES[found[2]]:.0f}", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _digits(found: re.Match[str]) -> str:
    is_pronoun = found[0].lower() == "one" and _ONE_OF.match(found.string, found.end())
    if is_pronoun or (found[0] in ("one", "two") and found.string.endswith("the ", 0, found.start())):
        return found[0]
    return str(sum(_NUMBERS[word.lower()] for word in found.groups() if word))
