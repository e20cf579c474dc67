"""What the journal may hold. It goes by counts and never by the clock, so that a run repeats.

A site that writes to objects, and a loop or a function with its variables, are each let go once
they have taken more than is left for all the others. So nothing is let go for want of room
before `WRITES` entries. Code that runs hot while it writes to no object is let go much sooner.
"""

from __future__ import annotations

from collections import Counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .sites import Site

WRITES = 1_000_000
IDLE_TURNS, IDLE_ENTRIES = 2000, 30_000  # after both, a block must earn its entries by writing
EARNED = 8  # entries, by one write
FOCUS = 20  # times as long, for a function that is asked for


class Budget:
    """`gates` says of each site whether it is still recorded."""

    def __init__(self, focus: list[str]) -> None:
        self.gates: list[bool] = []
        self.sites: list[Site] = []
        self._focus = focus
        self._spent: Counter[int] = Counter()  # by gate
        self._turns: Counter[int] = Counter()
        self._earned: Counter[int] = Counter()
        self._left = 2 * WRITES

    @property
    def is_empty(self) -> bool:
        return self._left <= 0

    def register(self, site: Site) -> int:
        self.sites.append(site)
        self.gates.append(True)
        return len(self.sites) - 1

    def close_all(self) -> None:
        self.gates[:] = [False] * len(self.gates)

    def spend(self, entries: Counter[int], costs: Counter[int]) -> list[int]:
        """Count these entries and copies, by site. Gives the gates that close."""
        for number, count in entries.items():
            self._turns[number] += count
            if number >= 0 and self.sites[number].kind == "write":
                for block in self.sites[number].blocks:
                    self._earned[block] += EARNED * count
        gates = set()
        for number, cost in (entries + costs).items():
            if number >= 0:
                site = self.sites[number]
                gates.add(gate := number if site.is_gated_alone else site.blocks[-1])
                self._spent[gate] += cost
                self._left -= cost
        closing = sorted(gate for gate in gates if self.gates[gate] and self._is_spent(gate))
        for gate in closing:
            self.gates[gate] = False
        return closing

    def _is_spent(self, gate: int) -> bool:
        site, spent = self.sites[gate], self._spent[gate]
        if site.kind == "module":
            return False
        is_asked = site.function in self._focus
        if spent * (FOCUS if self._focus and not is_asked else 1) > self._left:
            return True
        share = FOCUS if is_asked else 1
        is_hot = not site.is_gated_alone and self._turns[gate] > IDLE_TURNS * share
        return is_hot and spent > IDLE_ENTRIES * share + self._earned[gate]
