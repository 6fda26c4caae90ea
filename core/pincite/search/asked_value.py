"""A question about a price is not answered by a sentence without a number, however close its topic."""

import re

from pincite.documents.model import REDACTED

_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|hundred|thousand|[mb]illion)\b"
    r"|\b(?:twen|thir|four?|for|fif|six|seven|eigh|nine)(?:teen|ty)\b"
)
_TIME = r"\b(?:second|min(?:ute)?|hour|hr|day|week|month|year|decade|century|centurie)(?:s|ly)?\b|daily|annual|until"
_MONTH = r"(?-i:\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b|(?<=\w )May\b)"

# What the question says, and what a sentence must then hold. The first that matches counts.
_KINDS = [
    (re.compile(asked, re.IGNORECASE), re.compile(given, re.IGNORECASE))
    for asked, given in (
        (r"\bwhat (?:\w+ ){0,2}temperature|\bhow (?:hot|cold|warm)\b", r"\d ?(?:°|º|degree|[CF]\b)|room temperature"),
        (r"^what\b.{0,30}\b(?:dose|dosage)\b", r"\d ?(?:[mµμnk]?g|mcg|ml|iu|unit|tablet|mmol)"),
        (r"\bhow (?:long|often|soon|quickly|old)\b", rf"{_TIME}|\d ?[a-z]{{1,2}}\b"),
        (r"\b(?:what|which) (?:year|date|century)|^when (?:did|was|were)\b", rf"\b\d{{3,4}}s?\b|{_MONTH}|century"),
        (
            r"\bhow (?:many|much)\b|^what\b.*\b(?:percent(?:age)?|proportion|cost|price|fee|rent|salary)\b",
            rf"{_NUMBER}|\b(?:no|none|several|single|free)\b",
        ),
    )
]
_NUMBERING = re.compile(
    r"^[\d.]+ (?=[A-Z][a-z])|^[\d.]+\. |\[[\d, ]+\]|(?i:\b(?:section|table|figure|page)) [\d.-]+", re.MULTILINE
)


def lacks_asked_value(question: str, text: str) -> bool:
    given = next((given for asked, given in _KINDS if asked.search(question)), None)
    if given is None or REDACTED in text:  # the value may be what was blacked out
        return False
    own = "|".join(re.findall(r"\b\d+\b", question)) or "$^"  # the question's own numbers answer nothing
    return not given.search(re.sub(rf"\b(?:{own})\b", "", _NUMBERING.sub("", text)))
