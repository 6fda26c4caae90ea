"""The page behind a citation."""
