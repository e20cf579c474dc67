"""Each orientation as code: for an array `a`, a list of strings `g`, and a cell of h rows by w."""

import re

from solvers.grids.orientation import NUMPY, Orientation

_JOINED = '["".join(r) for r in {}]'
_STRINGS = (
    "g[:]", _JOINED.format("zip(*g[::-1])"), "[r[::-1] for r in g[::-1]]",
    _JOINED.format("zip(*g)") + "[::-1]", "[r[::-1] for r in g]", "g[::-1]",
    _JOINED.format("zip(*g)"), _JOINED.format("zip(*g[::-1])") + "[::-1]",
)  # fmt: skip
_CELLS = (
    "(r, c)", "(c, h-1-r)", "(h-1-r, w-1-c)", "(w-1-c, r)", "(r, w-1-c)", "(h-1-r, c)", "(c, r)",
    "(w-1-c, h-1-r)",
)  # fmt: skip

SNIPPETS = {
    "numpy": {turn: code if code[0] == "a" else f"np.{code}" for turn, code in NUMPY.items()},
    "strings": dict(zip(Orientation, _STRINGS, strict=True)),
    "cell (r, c)": dict(zip(Orientation, _CELLS, strict=True)),
}

_CROPS = {"numpy": "a[1:-1, 1:-1]", "strings": "[r[1:-1] for r in g[1:-1]]"}


def snippet_for(rule: str, option: object, make: str, name: str) -> str | None:
    """A true turn or crop of a user's variable, which holds `strings`, `lists` or `numpy`."""
    kind = "strings" if make == "lists" else make
    if rule == "turn" and kind in _CROPS:
        code = SNIPPETS[kind][Orientation(str(option))]
    elif rule == "crop" and option == "both" and kind in _CROPS:
        code = _CROPS[kind]
    else:
        return None
    code = code.replace('"".join', "list") if make == "lists" else code
    return re.sub(r"\b[ag]\b", name, code)
