"""Ratings and the statistics drawn from them."""
