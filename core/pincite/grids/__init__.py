"""Many questions by many documents, and the lists of questions that are saved for it."""
