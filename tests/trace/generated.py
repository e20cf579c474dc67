"""Random programs that print all their variables, in every frame, after each statement."""

from textwrap import indent

# It has no file, so the probe leaves it alone.
LOOK = """
import marshal, sys
def plain(value):
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=repr)
    if type(value).__name__ in ("list", "tuple", "deque", "bytearray"):
        return [plain(item) for item in value]
    if type(value).__name__ == "Slotted":
        return {name: plain(getattr(value, name)) for name in value.__slots__}
    return plain(vars(value)) if type(value).__name__ == "Box" else value
def look():
    frame, frames = sys._getframe(1), []
    while frame and frame.f_code.co_filename.endswith("day.py"):
        own = set(frame.f_locals) - set(frame.f_code.co_freevars)
        frames.append({name: plain(frame.f_locals[name]) for name in own if len(name) == 1})
        frame = frame.f_back
    return marshal.dumps([dict(sorted(variables.items())) for variables in frames], 2).hex(" ")
"""

START = f"""
from bisect import insort
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from contextlib import suppress
from heapq import heapify, heappop, heappush, heapreplace
import numpy as np
exec({LOOK!r})
Point = namedtuple("Point", "x y")
class Box:
    def __init__(self):
        self.n, self.items, self.seen = 0, [], set(range(70))
    def bump(self, by):
        self.n += by
class Slotted:
    __slots__ = ("n",)
class Table(dict):
    pass
def put(into, item):
    into.append(item)
    return item
def upto(stop):
    for count in range(stop):
        yield count
G = 0
"""

VARIABLES = """
n, m, w = 1, 2, "a"
a, b, L, H, K = [3, 1, 2], [5], list(range(100)), [], [(k, [k]) for k in range(80)]
g = [[0] * 3 for _ in range(3)]
r = g[0]
d, D, e, f = {1: 2}, dict.fromkeys(range(80), 0), defaultdict(list), defaultdict(int)
c, O, T = Counter(), OrderedDict(), Table()
s, S, q, Q, y = {1}, set(range(90)), deque([1]), deque(maxlen=3), bytearray(3)
A, B = np.zeros((3, 3), int), np.zeros((24, 24))
v, o, p = A[1], Box(), Slotted()
p.n = 0
"""

# In each, # is a number and @ is an index below 3.
STATEMENTS = """
n = #; n, m = m, #; n += #; m = n = #; w += "b"; (m := #); G = #; G += 1; del G; del m
n, *b = a; b = a; b = a[:]; r = g[@]; a = [#, #, #]; b = [k for k in a if (m := k)]; w = (n, [#])
a.append(#); a.pop(); a.pop(0); a[@] = #; a[-1] += #; a.insert(@, #); a.remove(#); del a[@]
a.extend(upto(@)); a.extend(1 // k for k in (1, 1, 0)); a += [#]; a += (#,); a.sort(); a.reverse()
a[1:2] = [#, #]; del a[:1]; a[0], a[1] = a[1], a[0]; b.clear(); insort(a, #); put(a, #)
a.append(put(b, #)); [b.append(k) for k in range(@)]; list(map(b.append, [#])); b *= @
L.insert(#, #); L.insert(-#, #); L.insert(500, #); L.remove(#); L[#:#] = [#]; L.sort(); del L[#:#]
L.reverse(); L[::40] = L[::-40]; L += [#]; insort(L, #); L.pop(#); L[:] = L[1:]
g[@][@] = #; r[@] += #; g[@] = [#] * 3; g[@] += [#]; g.reverse(); g[@].sort(); g.append([#, #, #])
d[#] = #; d[#, #] = [#]; d.pop(#, None); del d[#]; d.setdefault(#, []); d.update({#: #})
d |= {#: #}; d.clear(); D.update({#: [#], 99: #}); D |= {#: #}; D.update(a=#)
d.popitem(); D.popitem()
e[#].append(#); e[#] += [#]; f[#] += 1; f.pop(#); c[#] += 1; c.update(a); del c[#]; c -= c
O[#] = #; O.move_to_end(#); O.popitem(last=False); T[#] = #; T.pop(#)
s.add(#); s.add((#, #)); s.discard(#); s.remove(#); s |= {#}; s -= {#}; s ^= {#, #}; s.clear()
S -= {#, #}; S |= {#, 100 + #}; S.update(k + 95 for k in a); S.difference_update(a); S &= S - {#}
S.update([(#, #)], [#]); S.update(200 // k for k in (1, 0)); S -= S - set(range(80))
q.append(#); q.appendleft(#); q.popleft(); q.pop(); q.rotate(@); q.extend(a); q.extendleft(a)
q += [#]; q[0] = #; Q.append(#); Q.appendleft(#); y[@] = #; y.append(#); y += b"a"
heappush(H, (#, #)); heappop(H); heapify(a); heapreplace(a, #); heappush(a, #); heappop(a)
heappush(K, (@, [#])); heappop(K); heappush(H, (@, @, [#])); b = [Point(#, #)]
A[@, @] = #; A[@][@] = #; A[@] = #; A[:, @] += #; A += 1; v[@] = #; v = A[:, @]; v *= 2
A[A > #] = 0; A.fill(#); np.add(A, 1, out=A); A = A[::-1]; A = A.copy(); A.flat[@] = #; A.sort()
B[#, #] = 0.5; B[#:#, #:#] = #; B[#] += 1; B[:, #] = #; B[[#, #], [#, #]] += 1
np.fill_diagonal(B, #); A.T[@, @] = #
o.n = #; o.n += #; o.bump(#); o.items.append(#); o.items += [#]; o.seen -= {#}; o.more = a
del o.more; setattr(o, "n", #); o = Box(); p.n += #; p.n = [#]; 1 // 0
"""
READS = ["n = f[#]", "len(e[#])"]  # which add keys
_DECLARED = "n, m, w, a, b, L, H, K, g, r, d, D, e, f, c, O, T, s, S, q, Q, y, A, B, v, o, p"


class Generator:
    def __init__(self, random, statements):
        self._random, self._statements = random, statements

    def program(self):
        body = VARIABLES + self._block(14, 2, False)
        if self._random.random() < 0.3:
            return START + body.replace("nonlocal", "global")
        return f"{START}def main():\n    global G\n{indent(body, '    ')}\nmain()\n"

    def _block(self, length, depth, is_in_loop):
        return "".join(
            self._statement(depth, is_in_loop) + "print(look())\n" for _ in range(length)
        )

    def _statement(self, depth, is_in_loop):
        random = self._random
        if is_in_loop and random.random() < 0.1:
            return f"if len(a) % 3 == 0: {random.choice(['break', 'continue'])}\n"
        if depth and random.random() < 0.3:
            return self._compound(depth - 1, is_in_loop)
        numbers = {"#": 12, "@": 3}
        text = random.choice(self._statements)
        text = "".join(str(random.randrange(numbers[c])) if c in numbers else c for c in text)
        return f"with suppress(Exception):\n    {text}\n"

    def _compound(self, depth, is_in_loop):
        def block(is_in_loop, before="", after=""):
            return indent(before + self._block(3, depth, is_in_loop) + after, "    ")

        declared, name = f"global G\nnonlocal {_DECLARED}\n", f"inner{depth}"
        match self._random.randrange(7):
            case 0:
                return f"for i, j in enumerate(upto(4)):\n{block(True)}else:\n{block(is_in_loop)}"
            case 1:
                turn = f"turn{depth}"
                return f"{turn} = 0\nwhile ({turn} := {turn} + 1) < 5:\n{block(True)}"
            case 2:
                loop = "for i in range(9):\n" + block(False, after="j = 1 // (3 - i)\n")
                handler = block(is_in_loop, "print(look())\n")
                return f"try:\n{indent(loop, '    ')}except ZeroDivisionError as error:\n{handler}"
            case 3:
                loop = "for i in range(9):\n" + block(False, after="j = 1 // (3 - i)\n")
                return f"with suppress(ZeroDivisionError):\n{indent(loop, '    ')}"
            case 4:
                return f"def {name}(x):\n{block(False, declared)}{name}([1])\n{name}(2)\n"
            case 5:
                body = block(False, declared, "yield x\nx += 1\nprint(look())\nyield x\n")
                return f"def {name}(x):\n{body}for j in {name}(1):\n    print(look())\n"
            case _:
                return f"if len(a) % 2:\n{block(is_in_loop)}else:\n{block(is_in_loop)}"


def program(random, has_reads=True):
    statements = [text.strip() for line in STATEMENTS.splitlines() for text in line.split(";")]
    statements = [text for text in statements if text]
    return Generator(random, [*statements, *READS] if has_reads else statements).program()
