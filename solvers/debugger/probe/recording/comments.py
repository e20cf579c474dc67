"""The hooks for a `# flipstep:` comment, which record its variables at each pass."""

from __future__ import annotations

from ..encode import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .journal import Journal

PASSES = 100_000  # after each so many that are recorded, only half as many of the rest are


class CommentHooks:
    """A pass calls `is_due`; and if so, `keep` for each variable that has a value, then `show`."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._budget = journal, journal.budget
        self._passes: dict[int, int] = {}
        self._recorded = 0
        self._values: dict[str, Any] = {}

    def is_due(self, site: int) -> bool:
        self._passes[site] = (count := self._passes.get(site, 0)) + 1
        return self._budget.gates[site] and not count % (1 << self._recorded // PASSES)

    def keep(self, name: str, value: Any) -> None:
        self._values[name] = self._journal.encode(value)

    def show(self, site: int, frame: int) -> None:
        values, self._values = self._values, {}
        self._recorded += 1
        if self._recorded == PASSES:
            self._journal.note("passes")
        self._journal.checkpoint_if_due(site, 0)
        names = self._budget.sites[site].reads
        self._journal.add(site, frame, 0, tuple([values.get(name, NOTHING) for name in names]))
