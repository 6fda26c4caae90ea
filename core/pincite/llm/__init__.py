"""Talk to a local Ollama, and to nothing else."""
