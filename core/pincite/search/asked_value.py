"""A question about a price is not answered by a passage without one, however close its topic."""

import re

from pincite.documents.model import REDACTED

_NUMBER = r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half|hundred)\b)"
_TIME = r"\b(?:second|minute|min|hour|hr|day|week|month|year|decade|centur)"
_MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b"

# What the question says, and what a passage must then hold. The first that matches counts.
_KINDS = [
    (re.compile(asked, re.IGNORECASE), re.compile(given, re.IGNORECASE))
    for asked, given in (
        (r"\bwhat (?:\w+ ){0,2}temperature|\bhow (?:hot|cold|warm)\b", r"\d ?(?:°|º|degree|[CF]\b)|room temperature"),
        (r"\bwhat (?:percent|proportion|share|fraction)", rf"%|per ?cent|{_NUMBER}[ -](?:third|quarter|in|of)|half"),
        (
            r"^what\b.{0,30}\b(?:dose|dosage)\b(?! \w+ (?:schedule|rule))",
            r"\d ?(?:[mµμnk]?g|mcg|ml|iu|unit|tablet|mmol)",
        ),
        (r"\bhow (?:long|often|soon|quickly|old)\b", rf"{_TIME}|daily|annual|until|{_NUMBER} ?[a-z]{{1,2}}\b"),
        (r"\b(?:what|which) (?:year|date|century)|^when (?:did|was|were)\b", rf"\b\d{{3,4}}s?\b|{_MONTH}|century"),
        (
            r"^(?:what|how much)\b.*\b(?:cost|price|fee|rent|salary)\b",
            rf"[$€£]|{_NUMBER}.{{0,12}}(?:euro|dollar|pound|&)|free",
        ),
        (r"\bhow (?:many|much)\b", rf"{_NUMBER}|\b(?:no|none|several|single)\b"),
    )
]
_NUMBERING = re.compile(r"^[\d.]+ |\[[\d, ]+\]|\b(?:section|table|figure|page) [\d.-]+", re.IGNORECASE | re.MULTILINE)


def lacks_asked_value(question: str, text: str) -> bool:
    given = next((given for asked, given in _KINDS if asked.search(question)), None)
    if given is None or REDACTED in text:  # the value may be what was blacked out
        return False
    own = "|".join(re.findall(r"\b\d+\b", question)) or "$^"  # the question's own numbers answer nothing
    return not given.search(re.sub(rf"\b(?:{own})\b", "", _NUMBERING.sub("", text)))
