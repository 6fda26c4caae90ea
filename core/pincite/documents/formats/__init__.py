"""Files that are not PDFs. Each is set as one, so that one reader and one viewer serve them all."""
