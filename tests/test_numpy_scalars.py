"""Rows of numpy 2's scalars, as `print(list(row))` shows them."""

import numpy as np
import pytest

from solvers.debugger.check.reading.drawings import drawings
from solvers.debugger.trace.printed import frames_in
from solvers.grids.text import plain

INK = np.array([[1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 0, 0]], bool)


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize(
    "array",
    [
        *(INK.astype(kind) for kind in (bool, np.int64, np.uint8, np.float64)),
        *(np.where(INK, "#", ".").astype(kind) for kind in "US"),
    ],
    ids=lambda array: array.dtype.name,
)
def test_trace_and_check_both_read_them(array, is_nested):
    rows = [list(row) for row in array]
    text = str(rows) if is_nested else "\n".join(map(str, rows))
    assert "np." in text
    assert [frame.members["grid"].ink.tolist() for frame in frames_in(text.encode())] == [
        INK.tolist()
    ]
    assert [drawing.ink.tolist() for drawing in drawings(plain(text))] == [INK.tolist()]
