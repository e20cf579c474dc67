"""Point of Incidence: find the line that each pattern is mirrored in. Start at `solve.py`."""
