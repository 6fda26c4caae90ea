"""Answers as files to hand to someone else. In every format, text stays text."""
