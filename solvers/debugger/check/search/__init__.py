"""The search for the cause of a program's failure. It starts in `diagnose.py`."""
