"""The budget: how much the journal may hold. It goes by counts, so that a run is repeatable.

Writes, copies, variables and prints each have a pool, so that none crowds out another. Once a pool
is full, each line, loop or function that has had its share of it is closed, inner loops first. Code
that runs hot while it writes to no object is closed much sooner. What closed lines have changed is
copied at checkpoints, which go on to the end of the run, ever further apart.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..sites import Site

WRITES = 1_000_000
POOLS = {"write": WRITES, "copy": WRITES, "variable": 300_000, "print": 100_000}
COMPARING = 250_000  # the pool for objects that are handed to unrecorded code, counted in writes
FIRST_SAMPLES = 48  # of the keys by which a line indexes a container
SHARES = 50  # once a pool is full, a site is closed when it has spent 1/SHARES of it
IDLE_ITERATIONS, IDLE_ENTRIES = 2000, 30_000  # after both, a block must earn its entries by writing
EARNED = 8  # each write allows the blocks around it this many more entries
FOCUS = 20  # multiplies the idle and comparing limits of a function that the user asks for

_FOCUSED_POOL = 2 * WRITES
_FREE_COPY = 8  # with each entry, so that a write of a small new object counts only as a write
_POOL_OF = {"write": "write", "print": "print", "output": "print"}
_FREE_CHECKPOINTS = 8  # for each site, so that a call that is made once ends with true values


class Throttle:
    """Limits the total cost of a check that is due at every step, by skipping some of them."""

    def __init__(self, per_step: int = 16) -> None:
        self._per_step, self._saved = per_step, WRITES

    def covers(self, cost: int) -> bool:
        self._saved += self._per_step
        if cost > self._saved:
            return False
        self._saved -= cost
        return True


class JournalBudget:
    """Numbers the sites, counts what each has spent, and closes those that spend too much.

    `gates` says of each site whether it is still recorded.

    The rewritten code also reads these of each call's site: whether it `lends` its arguments, what
    it has `trusted` (see `calls.py`), and whether it `has_written` to any object.
    """

    def __init__(self, focus: list[str]) -> None:
        self.gates: list[bool] = []
        self.lends: list[bool] = []
        self.trusted: list[object] = []
        self.has_written: list[bool] = []
        self.samples_wanted: list[int] = []
        self.sites: list[Site] = []
        self.shown: set[str] = set()  # the names in the user's view
        self.is_any_full = False
        self._focus = focus
        self._asked: set[int] = set()  # sites in those functions, or that set those names
        self._outer: set[int] = set()  # blocks with a closed loop inside
        self._checkpoints: dict[int, int] = {}  # by site
        self._checkpoint_cost, self._credit = 0, 0.0
        self._filled: dict[tuple[str, bool], int] = {}  # by pool, and whether it is asked for
        self._spent: dict[tuple[str, int], int] = {}  # by pool and gate
        self._iterations: list[int] = []
        self._earned: list[int] = []
        self._idlers = self._all_compared = 0
        self._compared: list[int] = []

    def register(self, site: Site) -> int:
        if site.function in self._focus or not self.shown.isdisjoint((*site.names, *site.changed)):
            self._asked.update((len(self.sites), *site.blocks))
        self.sites.append(site)
        self.samples_wanted.append(FIRST_SAMPLES)
        self.gates.append(True)
        self.lends.append(False)
        self.trusted.append(...)  # nothing yet
        self.has_written.append(False)
        self._compared.append(0)
        self._iterations.append(0)
        self._earned.append(0)
        return len(self.sites) - 1

    def close_all(self) -> None:
        self.gates[:] = [False] * len(self.gates)
        self.samples_wanted[:] = [0] * len(self.gates)

    def may_checkpoint(self, site: int, left_out: int) -> bool:
        """Return whether a site may make a checkpoint, after so many more writes were left out.

        Those writes pay for it. They pay half as much each time that a pool's worth is spent.
        """
        self._credit += left_out / (1 << self._checkpoint_cost // POOLS["copy"])
        return self._credit > 0 or self._checkpoints.get(site, 0) < _FREE_CHECKPOINTS

    def checkpointed(self, site: int, cost: int) -> None:
        self._checkpoints[site] = self._checkpoints.get(site, 0) + 1
        self._checkpoint_cost += cost
        self._credit = min(self._credit, cost) - cost

    def trust_nothing(self) -> None:
        self.trusted[:] = [...] * len(self.trusted)

    def compared(self, site: int, cost: int) -> None:
        self._compared[site] += cost
        self._all_compared += cost

    def may_compare(self, site: int) -> bool:
        size = COMPARING
        if self._all_compared >= size and site in self._asked:
            size *= FOCUS
        has_share = self._all_compared < size or self._compared[site] < size // SHARES
        return has_share and self.gates[site]

    def spend(self, entries: Mapping[int, int], costs: Mapping[int, int]) -> list[int]:
        """Count these entries and copies, by site, and return the sites that are now closed."""
        charged = set()
        for number in {*entries, *costs}:
            if number < 0 or self.sites[number].kind in ("show", "checkpoint"):
                continue
            site, count = self.sites[number], entries.get(number, 0)
            gate = number if site.is_gated_alone else site.blocks[-1]
            self._iterations[number] += count
            for block in site.blocks if site.kind == "write" else ():
                self._earned[block] += EARNED * count
            pool, cost = _POOL_OF.get(site.kind, "variable"), costs.get(number, 0)
            if pool == "print":
                charges = {pool: count + cost}
            else:
                charges = {pool: count, "copy": max(cost - _FREE_COPY * count, 0)}
            for pool, charge in charges.items():
                key = pool, gate in self._asked
                self._filled[key] = self._filled.get(key, 0) + charge
                self._spent[pool, gate] = self._spent.get((pool, gate), 0) + charge
                charged.add((gate, pool))
        inner_first = sorted(charged, reverse=True)
        return [gate for gate, pool in inner_first if self._closes(gate, pool)]

    def _closes(self, gate: int, pool: str) -> bool:
        site = self.sites[gate]
        if site.kind == "module" or not self.gates[gate]:
            return False
        is_asked = gate in self._asked
        size = _FOCUSED_POOL if is_asked else POOLS[pool]
        is_full = self._filled[pool, is_asked] >= size
        self.is_any_full |= is_full
        is_idle = not site.is_gated_alone and self._is_idle(gate, FOCUS if is_asked else 1)
        self._idlers += is_idle
        share = size if gate in self._outer else size // SHARES
        if is_idle or (is_full and self._spent[pool, gate] >= share):
            self.gates[gate] = False
            self._outer.update(() if site.is_gated_alone else site.blocks)
        return not self.gates[gate]

    def _is_idle(self, gate: int, times: int) -> bool:
        """Return whether a block runs hot without writing. Each one closed so hastens the next."""
        spent = self._spent.get(("variable", gate), 0) + self._spent.get(("copy", gate), 0)
        allowed = IDLE_ENTRIES * times // (1 + self._idlers) + self._earned[gate]
        return self._iterations[gate] > IDLE_ITERATIONS * times and spent > allowed
