"""From what is drawn on one page to the lines that a reader sees there, in reading order."""
