"""The guard, which confines a Python program from the inside, on any operating system.

It runs from Python 3.8, and imports nothing of the recorder. It writes ("guard", kind, target)
events, where the kind is one of these:

    write, send   it diverted or refused a write to this path, or a connection to this address
    loaded        it is auditing this Python
    spawn         the program started something other than Python, which it cannot confine
"""
