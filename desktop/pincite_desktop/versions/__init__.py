"""Arranging the versions of a document, and seeing two side by side."""
