"""What a user can ask for: an answer, a summary, key sections, a comparison, documents on a topic."""
