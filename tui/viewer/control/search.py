"""Breakpoints and search: moving through a trace by conditions."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from solvers import InputError
from solvers.steps.trace import beyond
from solvers.words import clipped, plural
from tui.viewer.control.conditions import parse_condition, tidied
from tui.viewer.control.matches import SEARCH_SECONDS, Matches
from tui.viewer.control.player import Player

_THING = re.compile(r"\s*([A-Za-z]+) +([0-9]{1,20})\s*")


class StepSearch:
    """The user's breakpoints and latest search, and the jumps to their matches.

    Each action returns a notice, and raises InputError for a bad condition.
    """

    def __init__(self, player: Player, things: Mapping[str, str]) -> None:
        self.player, self._things = player, things
        self.breakpoints: dict[str, Matches] = {}
        self.query: Matches | None = None

    def toggle_breakpoint(self, text: str) -> str:
        trace = self.player.trace
        text = tidied(text) or f"step={trace.numbers[self.player.index]}"
        if text == "-":
            notice = f"Cleared {plural(len(self.breakpoints), 'breakpoint')}."
            self.breakpoints.clear()
        elif self.breakpoints.pop(text, None):
            notice = f"Cleared the breakpoint {clipped(text, 40)}."
        else:
            matches = self.breakpoints[text] = self._matches(text)
            steps = plural(len(matches.found), "step")
            notice = f"Breakpoint {clipped(text, 40)} matches {steps}{matches.caveat}."
        self._set_stops()
        return notice

    def restart(self, breakpoints: list[str], query: str | None, seconds: float) -> list[str]:
        """Search the player's new trace, and return the breakpoints that are invalid there."""
        self.breakpoints, self.query = {}, None
        for text in breakpoints:
            with suppress(InputError):
                self.breakpoints[text] = self._matches(text, seconds)
        with suppress(InputError):
            self.query = self._matches(query, 0) if query else None
        self._set_stops()
        return [text for text in dict.fromkeys(breakpoints) if text not in self.breakpoints]

    def _matches(self, text: str, seconds: float = SEARCH_SECONDS) -> Matches:
        trace = self.player.trace
        matches = Matches(parse_condition(text, trace), len(trace.steps), self.player.clock)
        matches.search(self.player.index, 1, seconds)
        return matches

    def _set_stops(self) -> None:
        found = [np.asarray(matches.found, np.intp) for matches in self.breakpoints.values()]
        self.player.stops = tuple(np.unique(np.concatenate(found)).tolist()) if found else ()

    def run_to_breakpoint(self, direction: int) -> str:
        player = self.player
        if not self.breakpoints:
            return "No breakpoints yet: b sets one."
        breakpoints = self.breakpoints.values()
        unsettled = [
            matches for matches in breakpoints if not matches.is_settled(player.index, direction)
        ]
        for matches in unsettled:
            matches.search(player.index, direction)
        if unsettled:
            self._set_stops()
        stop = beyond(player.stops, player.index, direction)
        frontiers = [
            frontier
            for matches in breakpoints
            if (frontier := matches.frontier(direction)) is not None
        ]
        frontier = min(frontiers, key=lambda index: index * direction, default=None)
        if frontier is not None and (stop is None or (stop - frontier) * direction > 0):
            player.seek(frontier)
            return f"No breakpoint as far as here; {'c' if direction > 0 else 'C'} looks further."
        if stop is None:
            player.seek_end(direction)
            return f"No breakpoint before the {'end' if direction > 0 else 'start'}."
        player.seek(stop)
        hit = next(text for text, matches in self.breakpoints.items() if matches.has(stop))
        return f"Stopped at the breakpoint {clipped(hit, 40)}."

    def find(self, text: str) -> str:
        if (named := _THING.fullmatch(text)) and (notice := self.go_to_thing(*named.groups())):
            return notice
        if text.strip():
            self.query = self._matches(text)
            return self._go_to_match(self.query, 1)
        return self.next_match(1)

    def go_to_thing(self, noun: str, number: str) -> str:
        """Go to what is called, say, "tile 2311". Return "" if there is no such step."""
        noun = noun.lower()
        if noun == "step":
            return self.go_to(number) or f"Step {number}."
        if noun not in self._things:
            return ""
        try:
            found = self._matches(f"kind={self._things[noun]} {noun}={number}").found
        except InputError:  # this trace has no steps of that kind
            return ""
        if not found:
            return ""
        self.player.seek(found[-1])  # as a tile may have been lifted and placed again
        self.query = self._matches(f"{noun}={number}", 0)
        return f"{noun.capitalize()} {number}; n and N go to its other steps."

    def next_match(self, direction: int) -> str:
        if self.query is None:
            return "Nothing sought yet: / searches."
        if not self.query.is_settled(self.player.index, direction):
            self.query.search(self.player.index, direction)
        return self._go_to_match(self.query, direction)

    def _go_to_match(self, query: Matches, direction: int) -> str:
        text, matches = clipped(query.condition.text, 40), query.found
        found = beyond(matches, self.player.index, direction)
        if found is None and query.frontier(direction) is not None:
            key = "n" if direction > 0 else "N"
            return f"No further match for {text}{query.caveat}; {key} looks further."
        if not matches:
            return f"No step matches {text}{query.caveat}."
        self.player.seek(matches[0 if direction > 0 else -1] if found is None else found)
        place = bisect_left(matches, self.player.index) + 1
        wrapped = ", wrapped round" if found is None else ""
        return f"Match {place} of {len(matches)} for {text}{query.caveat}{wrapped}."

    def go_to(self, text: str) -> str:
        """Go to the step whose number was typed."""
        text, trace = text.strip(), self.player.trace
        if not text:
            return ""
        if not (text.isascii() and text.isdigit() and len(text) < 20):
            return f"Expected a step number from 1 to {trace.numbers[-1]}."
        self.player.seek(trace.index_of(int(text)))
        last = trace.numbers[-1]
        return "" if 1 <= int(text) <= last else f"The steps are 1 to {last}."
