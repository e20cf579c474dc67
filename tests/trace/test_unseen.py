"""A value is true after a change that no statement of the program spells out."""

from ast import literal_eval
from textwrap import dedent

import pytest

from tests.trace.recording import history_of, with_budget
from tests.trace.test_history import plain

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

START = """
import collections, contextlib, functools, heapq, operator
from collections import defaultdict
from heapq import heappush as push
exec('''
def poke(rows): rows[1][0] = 9
def spoil(row): row.append(9); raise KeyError
def peek(table): table[7]
def around(row, then): row[0] = 9; then(); row.append(9)
''')
class Box: pass
class Row(list):
    def append(self, item): super().append(item * 2)
class Table(dict):
    def __init__(self): super().__init__({1: 2})
class Tile:
    @functools.cached_property
    def edges(self): return [1]
class Grid(collections.UserDict): pass
"""

# The statements, and what `a` is after them.
PLAIN = [
    ("a = [5]; push(a, 1); heapq.heappop(a); push(a, 3)", [3, 5]),
    ("a = [2, 1]; list.sort(a)", [1, 2]),
    ("a = [[1], [2]]; poke(a)", [[1], [9]]),
    ("a = [2]; poke(rows=([1], a))", [9]),
    ("a = [1]; operator.setitem(*[a, 0, 4])", [4]),
    ("a = [1]; add = functools.partial(push, a); add(0)", [0, 1]),
    ("a = [1]; add = a.append; add(2)", [1, 2]),
    ("a = [[2, 1]]; list(map(list.sort, a))", [[1, 2]]),
    ("a = [1]\ntry: spoil(a)\nexcept KeyError: pass", [1, 9]),
    ("a = [1]\nwith contextlib.suppress(KeyError): spoil(a)", [1, 9]),
    ("a = [0] * 99; around(a, lambda: a.append(1))", [9, *[0] * 98, 1, 9]),
    ("a = [1]; a.extend(a.append(n) for n in [2])", [1, 2, None]),
    ("a = [1]\nfor f in (len, list.clear): f(a)", []),
    ("a = Row(); a.append(2)", [4]),
    ("a = Table()", {1: 2}),
    ("a = Grid(); a[1] = 2", {"data": {1: 2}}),
    ("a = {}; chain = collections.ChainMap(a); chain[1] = 2", {1: 2}),
    ("a = bytearray(1); view = memoryview(a); view[0] = 3", [3]),
    ("a = Tile(); a.edges", {"edges": [1]}),
    ("a = Box(); vars(a)['n'] = 1; a.__dict__.update(m=2)", {"n": 1, "m": 2}),
    ("a = Box(); object.__setattr__(a, 'n', 1); setattr(a, 'm', 2)", {"n": 1, "m": 2}),
    ("a = 1; globals()['a'] = 2", 2),
    ("a = 1; globals().update(a=3)", 3),
    ("a = 1; import __main__; __main__.a = 4", 4),
    ("a = 1; exec('a = 5')", 5),
    ("a = [1]; eval('a.append(2)')", [1, 2]),
    ("a = defaultdict(int); peek(a)", {7: 0}),
    ("a = defaultdict(int); sorted([1, 2], key=lambda n: a[n])", {1: 0, 2: 0}),
    ("a = 1; from string import digits as a", "0123456789"),
    ("a = 1\ndef a(): pass", None),
    ("a = 1; del globals()['a']", None),
    ("a = 1\nmatch 6:\n    case a if a < 0: pass", 6),
]
ARRAYS = [
    ("np.put(a, [1], 7); np.add(a, 1, a)", [4, 8, 2, 1]),
    ("a.resize(6)", [3, 2, 1, 0, 0, 0]),
    ("a.resize((2, 2))", [[3, 2], [1, 0]]),
    ("a.shape = 2, 2", [[3, 2], [1, 0]]),
    ("a = [a]; a[0].shape = 2, 2", [[[3, 2], [1, 0]]]),
    ("a.partition(0); a[1:].fill(5)", [0, 5, 5, 5]),
    ("a.flat = 1", [1, 1, 1, 1]),
    ("np.asmatrix(a)[0, 1] = 9", [3, 9, 1, 0]),
    ("cell = next(np.nditer(a, op_flags=['readwrite'])); cell += 1", [4, 2, 1, 0]),
    ("np.lib.stride_tricks.as_strided(a[1:], (2,))[1] = 7", [3, 2, 7, 0]),
]


def values_of_a(source):
    """At each print of an empty line."""
    history = history_of(source)
    entries = history.entries_where(["print"]).nonzero()[0].tolist()
    values = [history.lookup("a", entry) for entry in entries]
    return [None if value is None else plain(value, "unknown") for value in values]


def test_python_values():
    source = START + "".join(f"{statements}\nprint()\n" for statements, _ in PLAIN)
    assert list(zip(dict(PLAIN), values_of_a(source), strict=True)) == PLAIN


@pytest.mark.parametrize("scope", ["if True:", "def main():"])
def test_arrays(scope):
    body = "".join(f" a = np.array([3, 2, 1, 0]); {it}; print()\n" for it, _ in ARRAYS)
    source = f"import numpy as np\ndef main(): pass\n{scope}\n{body}main()"
    assert list(zip(dict(ARRAYS), values_of_a(source), strict=True)) == ARRAYS


def test_a_function_that_lists_its_variables_is_recorded():
    assert values_of_a("def main():\n    a = [1]\n    print(locals())\nmain()") == [[1]]


def test_when_comparing_costs_too_much_the_value_says_that_it_is_unknown():
    source = """
        import operator
        a = [[0]]
        for n in range(50):
            operator.setitem(a, 0, [n])
            print()
        print()
        """
    values = values_of_a(with_budget(COMPARING=100) + dedent(source))
    assert all(value in ([[n]], "unknown") for n, value in enumerate(values[:-1]))
    assert (values[0], values[-2:]) == ([[0]], ["unknown", [[49]]])


def test_what_threads_write_is_recorded_in_its_order():
    source = """
        import sys, threading
        sys.setswitchinterval(1e-5)
        a = []
        def work(n):
            for _ in range(1000): a.append(n)
        threads = [threading.Thread(target=work, args=[n]) for n in range(4)]
        [it.start() for it in threads], [it.join() for it in threads]
        print(a)
        """
    history = history_of(source)
    own = literal_eval(history.log.run.stdout.data.decode())
    assert history.lookup("a", history.length - 1).copy(1) == own


def test_a_runaway_recursion_ends_with_its_error(traced):
    steps = traced(
        "import sys\nsys.setrecursionlimit(9000)\ndef f(n): f(n + 1)\nf(0)", "--level", "1"
    )
    assert "RecursionError" in steps[-2]["text"]
    assert any("too deep" in step["text"] for step in steps)
