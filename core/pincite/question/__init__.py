"""From the text of a question to a plan: what kind of answer it needs, and from where."""
