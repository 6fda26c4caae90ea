"""From a file to passages with their positions, and back to page images."""
