"""Breakpoints and search: moving through a trace by conditions."""

from bisect import bisect_left
from contextlib import suppress

import numpy as np

from solvers import InputError
from solvers.steps.trace import beyond
from solvers.words import clipped, plural
from tui.viewer.control.conditions import parse_condition, tidied
from tui.viewer.control.matches import PATIENCE, Matches
from tui.viewer.control.player import Player


class StepSearch:
    """Each method returns what to tell the user, and raises InputError for a bad condition."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.breakpoints: dict[str, Matches] = {}
        self.sought: Matches | None = None

    def toggle_breakpoint(self, text: str) -> str:
        trace = self.player.trace
        text = tidied(text) or f"step={trace.numbers[self.player.index]}"
        if text == "-":
            said = f"Cleared {plural(len(self.breakpoints), 'breakpoint')}."
            self.breakpoints.clear()
        elif self.breakpoints.pop(text, None):
            said = f"Cleared the breakpoint {clipped(text, 40)}."
        else:
            matches = self.breakpoints[text] = self._matches(text)
            steps = plural(len(matches.found), "step")
            said = f"Breakpoint {clipped(text, 40)} matches {steps}{matches.caveat}."
        self._set_stops()
        return said

    def start_again(self, breaks: list[str], sought: str | None, patience: float) -> list[str]:
        """In the player's new trace. Gives the breakpoints that mean nothing there."""
        self.breakpoints, self.sought = {}, None
        for text in breaks:
            with suppress(InputError):
                self.breakpoints[text] = self._matches(text, patience)
        with suppress(InputError):
            self.sought = self._matches(sought, 0) if sought else None
        self._set_stops()
        return [text for text in dict.fromkeys(breaks) if text not in self.breakpoints]

    def _matches(self, text: str, patience: float = PATIENCE) -> Matches:
        trace = self.player.trace
        matches = Matches(parse_condition(text, trace), len(trace.steps), self.player.clock)
        matches.look(self.player.index, 1, patience)
        return matches

    def _set_stops(self) -> None:
        found = [np.asarray(matches.found, np.intp) for matches in self.breakpoints.values()]
        self.player.stops = tuple(np.unique(np.concatenate(found)).tolist()) if found else ()

    def run_to_breakpoint(self, direction: int) -> str:
        player = self.player
        if not self.breakpoints:
            return "No breakpoints yet: b sets one."
        everyone = self.breakpoints.values()
        lacking = [matches for matches in everyone if not matches.knows(player.index, direction)]
        for matches in lacking:
            matches.look(player.index, direction)
        if lacking:
            self._set_stops()
        stop = beyond(player.stops, player.index, direction)
        edges = [edge for matches in everyone if (edge := matches.edge(direction)) is not None]
        edge = min(edges, key=lambda index: index * direction, default=None)
        if edge is not None and (stop is None or (stop - edge) * direction > 0):
            player.seek(edge)
            return f"No breakpoint as far as here; {'c' if direction > 0 else 'C'} looks further."
        player.seek(direction * player.trace.last if stop is None else stop)
        if stop is None:
            return f"No breakpoint before the {'end' if direction > 0 else 'start'}."
        hit = next(text for text, matches in self.breakpoints.items() if matches.has(stop))
        return f"Stopped at the breakpoint {clipped(hit, 40)}."

    def find(self, text: str) -> str:
        if text.strip():
            self.sought = self._matches(text)
            return self._go_to_match(self.sought, 1)
        return self.next_match(1)

    def next_match(self, direction: int) -> str:
        if self.sought is None:
            return "Nothing sought yet: / searches."
        if not self.sought.knows(self.player.index, direction):
            self.sought.look(self.player.index, direction)
        return self._go_to_match(self.sought, direction)

    def _go_to_match(self, sought: Matches, direction: int) -> str:
        text, matches = clipped(sought.condition.text, 40), sought.found
        found = beyond(matches, self.player.index, direction)
        if found is None and sought.edge(direction) is not None:
            key = "n" if direction > 0 else "N"
            return f"No further match for {text}{sought.caveat}; {key} looks further."
        if not matches:
            return f"No step matches {text}{sought.caveat}."
        self.player.seek(matches[0 if direction > 0 else -1] if found is None else found)
        place = bisect_left(matches, self.player.index) + 1
        wrapped = ", wrapped round" if found is None else ""
        return f"Match {place} of {len(matches)} for {text}{sought.caveat}{wrapped}."

    def go_to(self, text: str) -> str:
        text, trace = text.strip(), self.player.trace
        if not text:
            return ""
        if not (text.isascii() and text.isdigit() and len(text) < 20):
            return f"Expected a step number from 1 to {trace.numbers[-1]}."
        self.player.seek(trace.index_of(int(text)))
        last = trace.numbers[-1]
        return "" if 1 <= int(text) <= last else f"The steps are 1 to {last}."
