"""Steps and traces: what the viewer shows, whichever puzzle or program they come from.

A solver (`solver.py`) yields facts, and each fact becomes a `Step` (`step.py`). `record.py` runs a
solver to its end and returns a `Trace` (`trace.py`), in which any step can be looked up by index.
"""
