"""Steps, traces and their comparison: plain data, with no puzzle in it."""
