"""The pincite-cli command."""
