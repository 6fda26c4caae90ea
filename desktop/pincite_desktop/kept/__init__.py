"""The lists of what the user has kept."""
