"""How Pincite has served so far."""
