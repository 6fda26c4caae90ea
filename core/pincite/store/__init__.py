"""SQLite holds the truth; LanceDB holds vectors that can always be rebuilt."""
