"""Reading without a question: outlines, selections, and every mention of a phrase."""
