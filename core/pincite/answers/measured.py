"""The share of answers that are right and whole, for each way of finding them that needs no fitted model.

Each is (right + 1) / (all + 2) on labelled examples. docs/confidence.md has the counts.
"""

BY_PAGE = 0.9
BY_NUMBER = 0.9
BY_HEADING = 0.9
OVER_ROWS = 0.88  # arithmetic too
IN_DOUBT = 0.6  # a key section without a sure heading
