"""Tables, read as rows in which each value stands after its column's header."""
