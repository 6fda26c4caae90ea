"""The share of answers that are right and whole, for each way of finding them that needs no fitted model.

Each is (right + 1) / (all + 2) on labelled examples, and 0.9 at most, since those documents were in view.
docs/confidence.md has the counts.
"""

BY_ADDRESS = 0.9
BY_HEADING = 0.9
OVER_ROWS = 0.88  # arithmetic too
IN_DOUBT = 0.64  # a key section without a sure heading
