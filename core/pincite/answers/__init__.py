"""From evidence to a checked, scored answer."""
