"""What tells the versions of a document from each other, and from other documents."""
