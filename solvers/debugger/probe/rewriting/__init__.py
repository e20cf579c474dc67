"""Put the recorder's hooks into a module's syntax tree. Start at `statements.py`.

Rewriting costs the program far less time than `sys.settrace` would.
"""
