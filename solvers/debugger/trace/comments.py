"""The `# flipstep:` comments of a run: their views, their passes, and where they are in force."""

from collections.abc import Iterator
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.history import History, latest, merged
from solvers.debugger.views.evaluator import Evaluator
from solvers.debugger.views.spec import ViewSpec, parse_view
from solvers.errors import InputError


class Comments:
    """The `views` of a run's comments, by site. One that cannot be read raises InputError."""

    def __init__(self, history: History, evaluator: Evaluator) -> None:
        self._history, self._evaluator, log = history, evaluator, history.log
        self.views: dict[int, ViewSpec] = {}
        for number, site in enumerate(log.sites):
            try:
                self.views |= {number: parse_view(site.label)} if site.kind == "show" else {}
            except InputError as error:
                raise InputError(str(error), site.line, file=PurePath(site.file).name) from None
        self.passes = merged(map(history.entries_of, self.views))
        #: For each entry, whether a function with a comment that is ever passed is running.
        self.is_running = self._find_running()

    def _find_running(self) -> NDArray[np.bool_]:
        history, log = self._history, self._history.log
        if not len(self.passes):
            return np.zeros(history.length, bool)
        functions = {log.sites[number].blocks[:1] for number in set(log.site[self.passes].tolist())}
        is_inside = np.zeros(len(history.callers), bool)
        for function in (function for blocks in functions for function in blocks):
            is_inside[log.frame[history.entries_of(function)]] = True
        flags, callers = is_inside.tolist(), history.callers.tolist()
        for frame in np.flatnonzero(history.callers).tolist():  # each after its caller
            flags[frame] = flags[frame] or flags[callers[frame]]
        is_running: NDArray[np.bool_] = np.array(flags)[history.running]
        is_running[self.passes] = True
        return is_running

    def view_at(self, entry: int, since: int) -> ViewSpec | None:
        """Return the comment's view that is in force: that of the last pass, or else of the next.

        After its function has ended it stays, unless something else was drawn at the entry `since`.
        """
        if not len(self.passes) or entry < 0:
            return None
        last = latest(self.passes, entry)
        if self.is_running[entry] or (
            last >= 0 and (since < 0 or self.is_running[since] or since < last)
        ):
            return self.views[self._history.log.site.item(last if last >= 0 else self.passes[0])]
        return None

    def words_at(self, entry: int, key: str) -> str:
        """Return the `text` or the `chapter` that a pass gives, or ""."""
        view = self.views[self._history.log.site.item(entry)].only(key)
        outcomes = [it.outcome for it in self._evaluator.values(view, entry)]
        given = [it for it in outcomes if it.data is not None]
        return next((it.data if type(it.data) is str else it.text for it in given), "")

    def chapters(self) -> Iterator[tuple[int, str]]:
        """Yield each pass at which a chapter starts, with its title."""
        titled = [number for number, view in self.views.items() if view.only("chapter").terms]
        last = ""
        for entry in merged(map(self._history.entries_of, titled)).tolist():
            if (title := self.words_at(entry, "chapter")) not in ("", last):
                yield entry, (last := title)
