"""Download, compile and run the small models that search, read and check."""
