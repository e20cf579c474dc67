"""From a probed program's events to its trace."""

from functools import partial

from solvers.recorder import say
from solvers.recorder.lineage import Activation, Lineage, variable_in
from solvers.recorder.log import Log, Site
from solvers.recorder.phases import Phases
from solvers.recorder.probe.events import CHANGED, HELD
from solvers.recorder.script import Script, Words
from solvers.recorder.state import Result, Shown
from solvers.steps.step import DETAIL
from solvers.steps.trace import Trace
from solvers.words import clipped

_MORE = "`--focus {}` records more of it, as does a smaller input."
_GAPS = {
    "hits": "From here, parts of {} are left out: they have run too often to record. " + _MORE,
    "cells": "From here, parts of {} are left out: their grids come to too many cells. " + _MORE,
    "lines": "From here, most lines that change no grid are left out. A smaller input shows them "
    "all, and `--focus FUNCTION` shows one function's.",
    "all": "Nothing more is recorded: the trace is full. `--focus FUNCTION` spends it on one "
    "function, and a smaller input needs less.",
    "threads": "The program starts threads: their steps are mixed in, in an order that may vary.",
    "children": "The program starts another process, which is not recorded: trace that one alone.",
}


def trace_of_program(log: Log) -> Trace:
    return _Builder(log).build()


class _Builder:
    def __init__(self, log: Log) -> None:
        self.log, self.script = log, Script(log.run)
        self.lineage, self.phases = Lineage(log.known), Phases(log)
        self.activations: dict[int, Activation] = {}
        self.results: list[Result] = []
        self.gaps: set[str] = set()

    def build(self) -> Trace:
        log, script = self.log, self.script
        text = f"{clipped(log.name)} starts."
        if not any(event[0] == "hit" and event[4] for event in log.stream):
            text += " No grid was seen in it: here are its lines and its output."
        script.chapter("start", "Start", text)
        for event in log.stream:
            if event[0] == "hit":
                self._hit(log.sites[event[1]], *event[2:])
            elif event[0] == "closed" and event[1] >= 0:
                self._closed(log.sites[event[1]], event[2])
            elif event[0] in ("note", "closed"):
                self._gap(_GAPS[event[-1]])
        _, how, stack, variables = log.end
        script.print_to()
        script.now = script.now._replace(call=log.call(stack), variables=variables)
        script.finish(raised=how == "raised")
        starts = {(file, "<module>"): 1 for file in log.sources}
        starts |= {(site.file, site.function): site.start for site in log.sites}
        return script.trace(starts, self.lineage.settle(), tuple(self.results))

    def _closed(self, site: Site, why: str) -> None:
        self.lineage.close(site)
        focus = "'<module>'" if site.function == "<module>" else site.function
        self._gap(_GAPS.get(why, "").format(say.quoted(site.function), focus))

    def _gap(self, text: str) -> None:
        if text and text not in self.gaps:
            self.gaps.add(text)
            self.script.gap(text)

    def _hit(
        self,
        site: Site,
        stack: int,
        frame: int,
        found: list[tuple[str, int, int]],
        variables: dict[str, str] | None,
        sizes: tuple[int, int] | None,
    ) -> None:
        log, script, call = self.log, self.script, self.log.calls[stack]
        now = self.activations.get(frame)
        if now is None or site.kind == "entry" or now.function != site.function:
            parameters = site.names if site.kind == "entry" else ()
            now = self.activations[frame] = Activation(site.function, parameters)
        if sizes and site.kind != "print":
            script.print_to(sizes)
        earlier, now.variables = now.variables, now.variables if variables is None else variables
        script.now = script.now._replace(call=call, variables=now.variables)
        if title := self.phases.opened_by(call):
            script.chapter("call", title, f"A new phase: {title}.")
        touched = [*site.names, *site.changed, "return"]
        changed = tuple(
            n for n, text in now.variables.items() if n in touched or text != earlier.get(n, text)
        )
        script.now = script.now._replace(changed=changed)
        if sizes and site.kind == "print":
            script.print_to(sizes, call)
            return
        held, is_told, step = [], False, script.next_number
        for name, number, how in found:
            if log.known.is_edges(grid := log.grid(number)):
                continue
            shown = self.lineage.see(site, now, name, grid, how)
            if site.kind in ("return", "yield") and len(now.given) == 1 and how != HELD:
                [(argument, given)] = now.given.items()
                options = {*now.parameters} - {variable_in(argument), "self", "cls"}
                made = given, grid, how == CHANGED, shown.pose is not None, bool(options)
                self.results.append(Result(site.function, step, argument, *made))
            if shown.step:
                held.append((name, shown))
            else:
                variable = "return" if site.kind == "return" and name == site.label else name
                if variable in script.now.variables:
                    described = {**script.now.variables, variable: say.description_of(shown)}
                    script.now = script.now._replace(variables=described)
                script.show(shown, partial(_grid_words, shown))
                is_told = True
        if not is_told and site.kind != "store" and (variables is not None or held):
            if held:
                script.now = script.now._replace(shown=held[0][1], held=tuple(held))
            grids = {name: say.description_of(shown) for name, shown in held}
            values = {name: grids.get(name) or now.variables[name] for name in changed}
            script.now = script.now._replace(variables=now.variables | values)
            script.add(DETAIL, "line", partial(_line_words, log, site, values))


def _grid_words(shown: Shown) -> Words:
    return say.sentence_of(shown), say.fields_of(shown)


def _line_words(log: Log, site: Site, values: dict[str, str]) -> Words:
    told = ", ".join(f"{name} = {text}" for name, text in values.items())
    if site.kind == "entry":
        text = f"{say.quoted(site.function)} is called{' with ' * bool(told)}{told}."
    elif site.kind in ("return", "yield"):
        text = f"{say.quoted(site.function)} {site.kind}s {values.get('return', '')}".strip() + "."
    else:
        text = f"Line {site.line}: {told or log.code_at(site.file, site.line)}"
    return clipped(text, 200), {"values": values}
