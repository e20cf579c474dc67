"""Each orientation as code: for an array `a`, a list of strings `g`, and a cell of h rows by w."""

from solvers.orientation import NUMPY, Orientation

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

SPELLINGS = {
    "numpy": {turn: code if code[0] == "a" else f"np.{code}" for turn, code in NUMPY.items()},
    "strings": dict(zip(Orientation, _STRINGS, strict=True)),
    "cell (r, c)": dict(zip(Orientation, _CELLS, strict=True)),
}
