"""The Pincite window."""
