"""Start the probe inside a Python, and carry out its task. Start at `start.py`."""
