"""The guard: what confines a Python program from inside, on any system.

It runs in the user's interpreter, so it needs the standard library only, and imports little.
"""
