"""Step through your own program: its variables as one picture, with its line lit.

  flipstep trace -- python day20.py ARGS   a Python program, unchanged
  flipstep trace day20.py                  the same, with the python on the path
  flipstep trace day20.ipynb               a notebook's code cells, in order
  flipstep trace rocks.py:tilts [ARG...]   what one generator yields
  flipstep trace --printed FILE            the grids in any output; - is stdin
  flipstep trace --printed -- ./a.out      the same, running the program

The program runs in this folder, as if you had run it yourself. In the viewer,
E edits the lit line and R runs it again. Later runs cannot use the network."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from solvers import InputError
from solvers.steps.step import DETAIL
from tui.cli.commands.export import add_export_options
from tui.cli.commands.steps import add_listing_options, print_step
from tui.cli.commands.viewer import add_playing_options, open_viewer
from tui.cli.inputs import path_of
from tui.cli.options import add_unconfined_option, between, require_step, whole
from tui.cli.output import complain, print_json
from tui.cli.viewing import add_viewing_options, uncollected

EXAMPLES = """
  flipstep trace sample-sand               a sample generator
  flipstep trace sample-jigsaw             a sample program, with a bug
  flipstep trace sample-walk               others: sample-board, sample-origami
  flipstep trace --show 'room, seen, at=(r, c)' day06.py
  flipstep trace --watch day20.py          record again at each save
  flipstep trace --against HEAD day20.py   what did my edits change?
  flipstep trace --break change=fold -- uv run day13.py input.txt
  flipstep trace --json --level 1 day20.py
  flipstep trace -o turns.gif day20.py"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="*", metavar="FILE [ARG]", help="a script, FILE.py:NAME, or printed text")
    add("--watch", action="store_true", help="record again whenever a source file is saved")
    against = "run OLD too, a file or else a git revision, and show the two side by side"
    add("--against", metavar="OLD", help=against)
    shown = "what to draw, bottom layer first, such as 'room, seen, at=(r, c)'"
    add("--show", metavar="VIEW", help=shown)
    focus = "spend the recording's budget in this function; repeatable"
    add("--focus", action="append", default=[], metavar="FUNCTION", help=focus)
    add("--printed", action="store_true", help="read the grids that were printed, or JSON lines")
    add("--input", metavar="FILE", help="the puzzle input, if it is not found from what is read")
    timeout = "stop the program after S seconds, and keep the trace (60)"
    add("--timeout", type=between(0.01, 86_400), default=60, metavar="S", help=timeout)
    state = "print the variables and the layers at these steps as JSON, such as 12,500,end"
    add("--state", type=_steps, metavar="STEPS", help=state)
    add_unconfined_option(parser)
    add_listing_options(parser, level=None)
    add_export_options(parser, required=False)
    add_playing_options(parser)
    add_viewing_options(parser, mistake=False)


def _steps(text: str) -> list[int | None]:
    """Parse a list of step numbers, with None for the last step."""
    return [
        None if word == "end" else whole(1)(word)
        for word in text.replace(",", " ").split() or [text]
    ]


def run(args: Namespace) -> int:
    from solvers.debugger.trace.arranging import arranged, require_drawable
    from solvers.debugger.trace.say import cell_fields, state_fields
    from solvers.debugger.trace.state import Arrangement
    from solvers.debugger.views.spec import parse_view
    from tui.cli.programs import TraceTarget

    arrangement = Arrangement(parse_view(args.show) if args.show else None)
    lists = args.json or args.level is not None or args.state
    if lists and args.output:
        raise InputError("-o writes a file, and --json, --level and --state print: choose one")
    if args.watch and (lists or args.output):
        raise InputError("--watch needs the viewer: leave out -o, --json, --level and --state")
    if args.output:
        from tui.cli.writing import refuse_bad_usage, write_export

        named = filter(None, [args.input, *args.target, *args.command])
        refuse_bad_usage(args, *map(path_of, named))
    elif not lists:
        from tui.system.terminal import require_terminal

        require_terminal("`flipstep trace --level 1` or `--json`")
    if args.watch or args.against is not None:  # so that sets of texts have one order in all runs
        os.environ.setdefault("PYTHONHASHSEED", "0")
    target, old, comparison, notes = TraceTarget(args), None, None, list[str]()
    if args.watch and not target.can_repeat:
        raise InputError("--watch needs a program or a file, since a pipe cannot be saved")
    with uncollected():
        if args.against is None:
            traced = target.record()
        else:
            from solvers.debugger.compare.comparison import compare_runs, listing
            from tui.cli.against import old_version

            with old_version(args, target) as version:
                traced = target.record()
                old = version.traced(traced)
            notes = version.notes
            comparison = compare_runs(traced, old)
    for note in notes:
        complain(note)
    require_drawable(traced.trace, arrangement.view)
    trace = listing(comparison) if comparison and lists and not args.state else traced.trace
    if lists and not (comparison and not args.state):
        trace = arranged(trace, arrangement)
    if args.state:
        for number in args.state:
            require_step(number or 1, len(trace.steps), "--state")
        for number in (number or len(trace.steps) for number in args.state):
            print_json({"step": number} | state_fields(trace.steps[number - 1].state))
        return 0
    if lists:
        for index in trace.at_level(DETAIL if args.level is None else args.level):
            step = trace.steps[index]
            print_step(index + 1, step, args.json, **(cell_fields(step) if args.json else {}))
        return 0

    if comparison:
        from tui.viewer.recordings.two_runs import recording_against

        recording = recording_against(comparison, arrangement, args.against)
    else:
        from tui.viewer.recordings.programs import recording_of_traced

        recording = recording_of_traced(traced, arrangement)
    if args.output:
        from tui.system.files import refuse_overwriting

        refuse_overwriting(args.output, *map(Path, traced.opened))
        write_export(args, recording, may_be_input=True)
        return 0

    if not target.can_repeat:
        return open_viewer(args, recording)
    from tui.cli.rerunning import Rerunner

    with closing(Rerunner(args, target, traced, old, notes)) as runner:
        return open_viewer(args, recording, runner)
