"""Words, sentences and numbers, read the same way by every stage."""
