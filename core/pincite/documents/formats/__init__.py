"""Files that are not PDFs. Each is read from its own structure, and set as pages for the viewer."""
