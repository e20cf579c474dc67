"""Python code for each orientation, for users to copy.

It acts on an array `a`, on a list of strings `g`, or on a cell (r, c) of a grid with `h` rows and
`w` columns.
"""

import re

from solvers.grids.orientation import NUMPY, Orientation

_FOR_STRINGS = {
    Orientation.IDENTITY: "g[:]",
    Orientation.CW: '["".join(r) for r in zip(*g[::-1])]',
    Orientation.HALF: "[r[::-1] for r in g[::-1]]",
    Orientation.CCW: '["".join(r) for r in zip(*g)][::-1]',
    Orientation.FLIP_LR: "[r[::-1] for r in g]",
    Orientation.FLIP_TB: "g[::-1]",
    Orientation.TRANSPOSE: '["".join(r) for r in zip(*g)]',
    Orientation.ANTI_TRANSPOSE: '["".join(r) for r in zip(*g[::-1])][::-1]',
}
_FOR_CELL = {
    Orientation.IDENTITY: "(r, c)",
    Orientation.CW: "(c, h-1-r)",
    Orientation.HALF: "(h-1-r, w-1-c)",
    Orientation.CCW: "(w-1-c, r)",
    Orientation.FLIP_LR: "(r, w-1-c)",
    Orientation.FLIP_TB: "(h-1-r, c)",
    Orientation.TRANSPOSE: "(c, r)",
    Orientation.ANTI_TRANSPOSE: "(w-1-c, h-1-r)",
}
_FOR_NUMPY = {
    orientation: code if code.startswith("a") else f"np.{code}"
    for orientation, code in NUMPY.items()
}

#: The code for each orientation, by style.
SNIPPETS = {"numpy": _FOR_NUMPY, "strings": _FOR_STRINGS, "cell (r, c)": _FOR_CELL}

_CROPS = {"numpy": "a[1:-1, 1:-1]", "strings": "[r[1:-1] for r in g[1:-1]]"}


def snippet_for(rule: str, option: object, grid_type: str, name: str) -> str | None:
    """Return code that turns or crops the variable `name`: `strings`, `lists` or `numpy`."""
    style = "strings" if grid_type == "lists" else grid_type
    if rule == "turn" and style in _CROPS:
        code = SNIPPETS[style][Orientation(str(option))]
    elif rule == "crop" and option == "both" and style in _CROPS:
        code = _CROPS[style]
    else:
        return None
    if grid_type == "lists":
        code = code.replace('"".join', "list")
    return re.sub(r"\b[ag]\b", name, code)
