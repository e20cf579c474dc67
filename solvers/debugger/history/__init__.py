"""The values of a recorded run at any step, and expressions on them.

`log.py` sorts the probe's events into tables. `History` answers questions about any entry of the
journal, with `Value` and `Write` objects. Only this package knows how the probe encodes them.
"""
