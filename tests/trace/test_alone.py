"""Corners of Python in which a recorder might make a program behave otherwise than alone."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from tests.check.running import posix
from tests.trace.recording import COMMAND, recorded
from tests.waiting import polling

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

PROGRAMS = {
    "deep recursion": """
        import sys
        sys.setrecursionlimit(30_000)
        def fill(cells, n):
            cells[n] = 1
            return 1 + fill(cells, n - 1) if n else 0
        print(fill([0] * 5001, 5000))
        """,
    "recursion that just fits": """
        import sys
        def depth(n, seen):
            seen.append([(n, (n,))])
            return 1 + depth(n - 1, seen) if n else 0
        print(depth(990, []))
        sys.setrecursionlimit(200)
        print(depth(195, []), sys.getrecursionlimit())
        try: depth(10_000, [])
        except RecursionError: print("too deep")
        """,
    "a view that locks its buffer": """
        import numpy as np
        data = bytearray(b"abcd")
        view = np.frombuffer(data, np.uint8)
        del view
        data.extend(b"x")
        print(data)
        """,
    "warnings": """
        import warnings
        if len("\\d") is 2: warnings.warn("once")
        """,
    "finalisers at exit": """
        class Report:
            def __del__(self):
                self.lines += [helper(self.lines)]
                print(self.lines)
        def helper(lines):
            for n in range(2): lines.append(n)
        class Holder: pass
        report, holder = Report(), Holder()
        report.lines = []
        holder.others = [Report()]
        holder.others[0].lines = []
        """,
    "a caller's variables": """
        import sys
        def callers(): return sys._getframe(1).f_locals
        def main():
            width, height = 4, 3
            variables = callers()
            print("{width} {height}".format(**variables))
        main()
        """,
    "special methods": """
        calls = []
        def counted(result):
            def method(*_):
                calls.append(result)
                return result
            return method
        class Counting(type):
            __hash__, __eq__, __bool__ = counted(1), counted(False), counted(True)
        class Tile(metaclass=Counting):
            __hash__, __eq__, __len__ = counted(2), counted(False), counted(3)
        class Rows(list, metaclass=Counting):
            __len__, __iter__, __reversed__ = counted(4), counted(iter(())), counted(iter(()))
        tile, rows = Tile(), Rows()
        mixed, keyed, seen = [1, tile, (tile, 2)], {tile: 1, (tile, 1): 2}, {tile}
        rows.extend([1]); rows += [2]; mixed += [tile]; seen |= {tile}; tile.rows = rows
        keyed[tile] += 1
        print(calls)
        """,
    "huge numbers": """
        ways = {(r, c): r + c for r in range(3) for c in range(3)}
        ways[2, 2] = 10**5000
        print(ways[2, 2] % 1_000_000_007)
        """,
    "a wrong call of a container's method": """
        from collections import deque
        q, items, seen, table = deque([1]), [1], {1}, {1: 2}
        for held in (q, items, seen, table):
            for name in dir(held):
                for args, options in [((), {}), ((1, 2, 3), {}), ((1,), {"value": 1})]:
                    try: name[0] == "_" or getattr(held, name)(*args, **options)
                    except Exception as error: print(repr(error))
        q.append(1, 2)
        """,
    "a recursive method of a container": """
        class Trie(dict):
            def add(self, word):
                if word: self.setdefault(word[0], Trie()).add(word[1:])
        trie = Trie()
        trie.add("a" * 900)
        """,
    "a library that looks at its caller": """
        import collections, warnings
        names = ["x", "y"]
        print(collections.namedtuple("Point", names).__module__)
        warnings.warn(UserWarning(names))
        def main(dirs):
            for n in range(2): print(sorted(locals()), dir(), vars())
            print(eval("dirs"))
        main(names)
        (names
            .copy()
            .index(7))
        """,
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        import sys
        sys.setswitchinterval(1e-5)
        seen = {}
        def work(r):
            for c in range(2000): seen[r, c] = c
        with ThreadPoolExecutor(4) as pool: list(pool.map(work, range(8)))
        print(len(seen))
        """,
    "a write that waits for another thread": """
        import queue, threading
        made, rows, box = [], [], queue.Queue()
        def make():
            for n in range(3): made.append(n); box.put(n)
        def take():
            threading.Thread(target=make).start()
            for _ in range(3): yield box.get()
        threading.Thread().start()
        rows.extend(take())
        print(rows)
        """,
    "a file that is never closed": """
        class Log:
            def __init__(self): self.file = open("result.txt", "w")
        def save(text):
            logs = {"all": [(Log(),)]}
            logs["all"][0][0].file.write(text)
        for n in range(5000): rows = [[n]]
        save("draft")
        print(open("result.txt").read())
        """,
    "finalisers": """
        import gc, weakref
        class Loud:
            def __del__(self): print("freed")
        class Box: pass
        def numbers():
            try: yield 1
            finally: print("closed")
        for n in range(5000): rows = [[n]]
        box = Box(); boxes = [[box]]; box.held = Loud(); del box
        print(1); boxes = None; print(2)
        started = [numbers()]; next(started[0]); started = None; print(3)
        ring = [Loud()]; ring.append(ring); kept = [Loud()]; del ring; gc.collect(); print(4)
        box = Box(); boxes = [box]; gone = weakref.ref(box); del box, boxes; print(gone())
        box, cache = Box(), weakref.WeakValueDictionary(); cache[1] = box; del box
        print(len(cache))
        """,
    "a profiler": """
        import cProfile, pstats
        def main(): pass
        cProfile.run("main()", "profile")
        print([name for _, _, name in pstats.Stats("profile").stats if name == "main"])
        """,
    "a debugger": """
        import io, sys
        def main(row):
            breakpoint()
            row.append(2)
        sys.stdin = io.StringIO("p row\\nc\\n")
        sys.stdout = said = io.StringIO()
        main([1])
        print("[1]" in said.getvalue(), "main()" in said.getvalue(), file=sys.stderr)
        """,
    "an error in a write": """
        rows = [[1]]
        try: rows[0] += 1
        except TypeError as error: print(error)
        rows += 1
        """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_it_does_alone(name):
    run, alone = recorded(PROGRAMS[name]), subprocess.run(COMMAND, capture_output=True)
    assert (run.stdout.data, run.stderr.data) == (alone.stdout, alone.stderr)
    assert run.status == alone.returncode


@pytest.mark.parametrize(
    "held", ["{(0, 0): N, (0, 1): 1, (1, 1): 2}", "[[N, 1], [2, 3]]", "{(N, 1)}"]
)
def test_a_huge_number_is_traced(traced, held):
    assert traced(f"N = 10**5000\ngrid = {held}")[-1]["status"] == 0


@pytest.mark.parametrize("fault", ["  y = 2", "y = (", "return", "if x:\n\ty\n        y"])
def test_any_fault_of_syntax_opens_on_its_line(traced, fault):
    [error] = [step for step in traced(f"x = 1\n{fault}") if step["kind"] == "error"]
    assert error["line"] == 2 + fault.count("\n")


@posix
def test_a_signal_handlers_exception_is_never_swallowed_and_spoils_no_record():
    run = recorded(
        """
        import signal
        def ring(*_): raise TimeoutError
        signal.signal(signal.SIGALRM, ring)
        cells = [0] * 10
        for caught in range(100):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.002)
                while True:
                    rows = [[caught] * 99 for _ in range(9)]
                    cells[caught % 10] = caught
            except TimeoutError:
                cells[caught % 10] = caught
        """
    )
    history = History(Log(run))
    assert not run.failed
    assert history.lookup("cells", history.length - 1).copy(1) == list(range(90, 100))


def test_a_test_is_traced_under_pytest_with_its_message(traced, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    source = """
        def rotate(grid):
            return ["".join(column) for column in zip(*grid)]
        def test_rotate():
            assert rotate(["##.", "..#", "..."]) == ["..#", "..#", ".#."]
        """
    command = [sys.executable, "-m", "pytest", "-q", "day.py"]
    for _ in ("with no cache", "with one"):
        steps = traced(source, target=["--", *command])
        assert "At index 0 diff: '#..' != '..#'" in "".join(s.get("output", "") for s in steps)
        assert [s["function"] for s in steps if s.get("orientation") == "transpose"] == ["rotate"]
    assert b"At index 0 diff" in subprocess.run(command, capture_output=True).stdout


@posix
@pytest.mark.parametrize("asking", ["input('How wide? ')", "print('How wide?') or input()"])
def test_a_prompt_is_seen_while_the_program_waits(asking):
    from tests.terminal import FLIPSTEP, Terminal

    Path("day.py").write_text(f"print('Hello')\nprint('got', {asking})")
    with Terminal([*FLIPSTEP, "trace", "--json", "--", *COMMAND]) as terminal:
        terminal.wait_for("How wide?")
        assert terminal.text().split() == ["Hello", "How", "wide?"]
        terminal.send("7\n")
        assert terminal.wait_exit() == 0
        assert b"got 7" in terminal.output


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@posix
def test_all_that_a_stopped_program_started_ends(traced):
    traced(
        """
        import subprocess, time
        with open("pids", "a") as file:
            child = subprocess.Popen(["sleep", "30"], start_new_session=True)
            print(child.pid, file=file, flush=True)
            subprocess.run(["sh", "-c", "sleep 30 & echo $!"], start_new_session=True, stdout=file)
        time.sleep(30)
        """,
        "--timeout",
        2,
    )
    pids = [int(word) for word in Path("pids").read_text().split()]
    for _ in polling(lambda: not any(map(is_running, pids)), seconds=10):
        pass
