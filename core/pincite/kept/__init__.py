"""Answers and passages that the user keeps, with notes, in named lists."""
