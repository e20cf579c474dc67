"""The parts of `check` that are particular to each puzzle."""
