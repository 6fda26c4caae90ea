"""Questions over a table's rows, and arithmetic on two of its cells."""
