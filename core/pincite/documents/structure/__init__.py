"""The tree of a document: sections, clauses, lists and tables. Every format is read into it."""
