"""The self-running tour."""
