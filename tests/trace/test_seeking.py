"""A value is the same at a step, whichever steps were looked at before it."""

from random import Random

import numpy as np

from tests.trace.recording import history_of

GROWING = """
items = []
for n in range(120):
    items.append(n)
    print(n)
"""


def test_seeking_back_and_forth_over_checkpoints_gives_each_steps_own_list(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    history = history_of(GROWING)
    entries = np.flatnonzero(history.entries_where(["print"])).tolist()
    steps = list(enumerate(entries, 1))
    assert len(steps) == 120
    for length, entry in [*steps, *steps[::-1], *Random(0).sample(steps, 60)]:
        assert list(history.lookup("items", entry).copy(1)) == list(range(length))
