"""The work of `flipstep trace`: list, export or open the recording of a user's program."""

from argparse import Namespace
from pathlib import Path

from solvers import InputError
from solvers.steps.step import DETAIL
from tui.cli.inputs import path_of
from tui.cli.steps import print_step
from tui.cli.traced import traced_by
from tui.cli.viewing import uncollected


def trace(args: Namespace) -> int:
    lists = args.json or args.level is not None
    if lists and args.output:
        raise InputError("-o writes a file, and --json and --level print steps: choose one")
    if args.output:
        from tui.cli.exporting import refuse_bad_usage, write_export

        named = filter(None, [args.input, *args.target, *args.command])
        refuse_bad_usage(args, *map(path_of, named))
    elif not lists:
        from tui.system.terminal import require_terminal

        require_terminal("`flipstep trace --level 1` or `--json`")
    with uncollected():
        traced = traced_by(args)
        trace = traced.trace(False)
    if lists:
        for index in trace.at_level(DETAIL if args.level is None else args.level):
            step = trace.steps[index]
            cells = step.state.shown.grid.fields if step.kind == "grid" and args.json else {}
            print_step(index + 1, step, args.json, **cells)
        return 0

    from tui.render.programs import recording_of_traced

    recording = recording_of_traced(traced, trace)
    if args.output:
        from tui.system.files import refuse_overwriting

        refuse_overwriting(args.output, *map(Path, traced.opened))
        write_export(args, recording)
        return 0

    from tui.cli.viewer import open_viewer

    return open_viewer(args, recording)
