"""What `trace` draws of other people's programs: python -m tests.benchmarks.pictures FOLDER...

Each program.json also has the `picture` that its author would have printed. Whether the layers
make that picture takes a reader, so both are printed.
"""

import sys

from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from solvers.debugger.views.layers import fields_of
from tests.benchmarks.programs import programs_in


def traced(program):
    path = program["folder"] / program["input"]
    with path.open("rb") as stdin:
        launch = Launch(program["command"], 60, plan={}, stdin=stdin, cwd=program["folder"])
        return program_of(launch.run(), program["command"], given=path.read_bytes())


def described(layer):
    fields = fields_of(layer)
    sizes = [len(fields[name]) for name in ("grid", "cells", "slots") if name in fields]
    details = [*sizes, *(fields[name] for name in ("at", "heading") if name in fields)]
    return f"{fields['kind']} {fields['name']} {details}"


if __name__ == "__main__":
    for program in programs_in(*sys.argv[1:]):
        print(f"{program['name']}: {program['picture']} {program['variables']}")
        recorded = traced(program)
        trace, opening = recorded.trace, recorded.opening()
        earlier = [index for index in trace.moves if index < opening]
        for label, index in [("opens", opening), *(("before", n) for n in earlier[-20:][:1])]:
            layers = "; ".join(map(described, trace.steps[index].state.composition.layers))
            view = trace.steps[index].state.composition.view
            print(f"  {label}, of {len(trace.moves)} moves: {view}: {layers}", flush=True)
