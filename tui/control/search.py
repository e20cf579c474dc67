"""Breakpoints and search: moving through a trace by conditions."""

from bisect import bisect_left

from solvers.steps.trace import beyond
from solvers.words import clipped, plural
from tui.control.conditions import Condition, parse_condition
from tui.control.player import Player


class Search:
    """Each method returns what to tell the user, and raises InputError for a bad condition."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.breakpoints: dict[str, Condition] = {}
        self.sought: Condition | None = None

    def toggle_breakpoint(self, text: str) -> str:
        trace = self.player.trace
        text = " ".join(text.split()) or f"step={trace.numbers[self.player.index]}"
        if text == "-":
            said = f"Cleared {plural(len(self.breakpoints), 'breakpoint')}."
            self.breakpoints.clear()
        elif self.breakpoints.pop(text, None):
            said = f"Cleared the breakpoint {clipped(text, 40)}."
        else:
            condition = self.breakpoints[text] = parse_condition(text, trace)
            steps = plural(len(condition.matches), "step")
            said = f"Breakpoint {clipped(text, 40)} matches {steps}."
        stops = {index for condition in self.breakpoints.values() for index in condition.matches}
        self.player.stops = tuple(sorted(stops))
        return said

    def run_to_breakpoint(self, direction: int) -> str:
        player = self.player
        if not self.breakpoints:
            return "No breakpoints yet: b sets one."
        stop = beyond(player.stops, player.index, direction)
        player.seek(direction * player.trace.last if stop is None else stop)
        if stop is None:
            return f"No breakpoint before the {'end' if direction > 0 else 'start'}."
        hit = next(text for text, each in self.breakpoints.items() if stop in each.matches)
        return f"Stopped at the breakpoint {clipped(hit, 40)}."

    def find(self, text: str) -> str:
        if text.strip():
            self.sought = parse_condition(text, self.player.trace)
        return self.next_match(1)

    def next_match(self, direction: int) -> str:
        if self.sought is None:
            return "Nothing sought yet: / searches."
        text, matches = clipped(self.sought.text, 40), self.sought.matches
        if not matches:
            return f"No step matches {text}."
        found = beyond(matches, self.player.index, direction)
        self.player.seek(matches[0 if direction > 0 else -1] if found is None else found)
        place = bisect_left(matches, self.player.index) + 1
        return f"Match {place} of {len(matches)} for {text}{', wrapped round' * (found is None)}."

    def go_to(self, text: str) -> str:
        text, trace = text.strip(), self.player.trace
        if not text:
            return ""
        if not (text.isascii() and text.isdigit() and len(text) < 20):
            return f"Expected a step number from 1 to {trace.numbers[-1]}."
        self.player.seek(trace.index_of(int(text)))
        last = trace.numbers[-1]
        return "" if 1 <= int(text) <= last else f"The steps are 1 to {last}."
