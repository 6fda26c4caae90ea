"""From a question to the passages that pass the gate and the cut."""
