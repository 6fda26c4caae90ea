"""Refit the coefficients from labelled questions."""
