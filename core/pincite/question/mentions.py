"""Questions that ask where an exact phrase stands. The quotation marks are what tells."""

import re

from pincite.question.plan import EveryMention

_WHERE = re.compile(
    r"(?:where (?:does it|do they|does the \w+) (?:say|mention)|where (?:is|are|does)"
    r"|(?:find |show |list )?(?:me )?(?:every|all(?: the)?) (?:mentions?|occurrences?) of)"
    r""" ["“'‘](.+)["”'’](?: (?:mentioned|used|appear|occur))?[?.]?""",
    re.IGNORECASE,
)


def read_mentions(question: str) -> EveryMention | None:
    asked = _WHERE.fullmatch(question)
    return EveryMention(asked[1].rstrip("?")) if asked else None
