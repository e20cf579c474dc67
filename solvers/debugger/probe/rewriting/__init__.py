"""Put the recorder's hooks into a module's syntax tree. Start at `statements.py`."""
