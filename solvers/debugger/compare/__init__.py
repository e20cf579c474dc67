"""Compare two runs of a program that has been edited in between. Start at `comparison.py`.

The statements of the two versions are paired first (`source_alignment.py`), and then the entries of
the two journals (`run_alignment.py`). `search.py` goes through the pairs, looking for differences.
"""
