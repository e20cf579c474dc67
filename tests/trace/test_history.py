"""At each step, the History gives the program's own state, or says that it does not know."""

import marshal
import os
import subprocess
from random import Random
from unittest.mock import ANY

import numpy as np
import pytest

from solvers.debugger.history.values import UNRECORDED
from solvers.debugger.probe import events
from tests.trace.generated import program
from tests.trace.recording import COMMAND, history_of, pools, with_budget

SEEDS = range(8 * int(os.environ.get("FUZZ", "1")))
pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own


def plain(value, unknown):
    """As the generated programs print it, with `unknown` for what the History does not know."""
    if value.raw == UNRECORDED or value.is_stale:
        return unknown
    if (array := value.array) is not None:
        return array.tolist()
    if value.kind == "set":
        return sorted((item.identity for item in value.items()), key=repr)
    if value.kind in ("dict", "object", "record"):
        return {key: plain(value.get(key), unknown) for key in list(value.raw_members())}
    if value.is_sequence:
        return [plain(item, unknown) for item in value.items()]
    return value.raw


def looks(history):
    """Each entry at which the program printed its state, with that state."""
    printed = history.log.run.stdout.data
    for entry in np.flatnonzero(history.entries_where(["print"])).tolist():
        end = history.log.written[entry][0]
        line = printed[printed.rfind(b"\n", 0, end - 1) + 1 : end]
        yield entry, marshal.loads(bytes.fromhex(line.decode()))


def state_of(history, frame, entry, unknown=None):
    variables = history.variables(frame, entry).items()
    return {name: plain(value, unknown) for name, value in variables if len(name) == 1}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_step_has_the_programs_own_state_in_any_order(seed):
    history = history_of(program(random := Random(seed)))
    states = list(looks(history))
    assert len(states) >= 14
    for entry, own in [*states, *random.sample(states, 10)]:
        stack = history.stack(entry)
        assert [state_of(history, frame, entry) for frame in stack] == own, stack


@pytest.mark.parametrize("seed", SEEDS)
def test_past_the_budget_no_value_is_stale(seed):
    random = Random(seed)
    source = program(random, has_reads=False)
    budget = pools(random.choice([1, 30, 100])) | {"copy": 10**6}
    history = history_of(with_budget(POOLS=budget, SHARES=30) + source)
    for entry, own in looks(history):
        stack = history.stack(entry)
        for frame in (frame for frame in stack if frame.number):
            true = own[-1] if frame.function == "<module>" else None
            true = own[-2] if frame.function == "main" else true
            for name, value in state_of(history, frame, entry, ANY).items() if true else ():
                assert value == true.get(name), (name, stack)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_program_prints_what_it_does_alone(seed):
    printed = history_of(program(Random(seed))).log.run.stdout.data
    assert subprocess.run(COMMAND, capture_output=True).stdout.split() == printed.split()


@pytest.mark.parametrize(
    "change",
    [
        "seen -= {1}",
        "seen |= {-1}",
        "seen.update(n for n in (-1, -2))",
        "holder.seen -= {1}",
        "items += [1]",
        "items.insert(5, 1)",
        "items.remove(7)",
        "items[3:5] = [0]",
        "items.pop(0)",
        "heapq.heappush(heap, (0, []))",
        "table.update({1: 2})",
        "table.popitem()",
        "array[3, 2:9] = 1",
        "array[3] += 1",
    ],
)
def test_a_small_change_to_a_large_object_is_no_copy(change):
    history = history_of(
        f"""
        import heapq, types
        {"import numpy; array = numpy.zeros((99, 99))" if "array" in change else ""}
        items, seen, table = list(range(999)), set(range(999)), dict.fromkeys(range(999))
        heap, holder = [(n, []) for n in range(1, 999)], types.SimpleNamespace(seen=seen)
        {change}
        """
    )
    writes = np.flatnonzero(history.entries_where(["write"])).tolist()
    assert any(map(history.is_change, writes))
    assert events.COPY not in [history.log.written[entry][0] for entry in writes]


def test_a_heap_keeps_its_order_after_lists_are_appended_to_it():
    history = history_of(
        """
        from heapq import heappop, heappush
        heap, high, low = [], [9], [2]
        heappush(heap, (0,))
        heap.append((1, high))
        heap.append((1, low))
        heappop(heap)
        """
    )
    assert history.lookup("heap", history.length - 1).copy(3) == [(1, [2]), (1, [9])]
