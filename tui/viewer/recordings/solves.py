"""Recordings of flipstep's own solves, correct or with a mistake."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from solvers import Puzzle
from solvers.puzzles import PUZZLES, solver_of
from solvers.steps.comparison import compare
from solvers.steps.record import Progress, record, require_showable
from solvers.steps.solver import Solver
from solvers.steps.trace import Origin
from tui.scenes.scene import AnyScene
from tui.viewer.recordings.recording import Recording, Replays, Versus, sources_of

if TYPE_CHECKING:
    from solvers.debugger.check.mistake import Mistake, MistakeReplay


def _scene_of(name: str) -> AnyScene:
    """Return a puzzle's scene. Only that one is imported, for a quick start."""
    if name == "jigsaw":
        from tui.scenes.jigsaw import SCENE as JIGSAW

        return JIGSAW
    if name == "origami":
        from tui.scenes.origami import SCENE as ORIGAMI

        return ORIGAMI
    assert name == "mirrors", f"{name} has no scene"
    from tui.scenes.mirrors import SCENE as MIRRORS

    return MIRRORS


def solve_recording(
    puzzle: Puzzle, progress: Progress = None, solve: Solver[Any] | None = None
) -> Recording:
    """Record a solve of the puzzle: the given one, or else the usual one."""
    scene, kind = _scene_of(puzzle.name), PUZZLES[puzzle.name]
    require_showable(kind.fewest_steps(puzzle.model))
    trace = record(solve or solver_of(puzzle), progress)
    part1_moves = trace.moves if scene.part1_kind else ()
    part1 = next((n for n in part1_moves if trace.steps[n].kind == scene.part1_kind), trace.last)
    parts = ((part1, "part1"), (trace.last, "part2"))
    return Recording(
        title=puzzle.name,
        trace=trace,
        scene=scene,
        sources=sources_of(trace.origins),
        file=puzzle.file or "",
        about=f"{kind.title} · {kind.year} day {kind.day}",
        warnings=puzzle.warnings,
        answers=tuple((index, trace.steps[index].fields.get(part)) for index, part in parts),
        replays=partial(_replays, puzzle),
    )


def replay_recording(
    puzzle: Puzzle, replay: "MistakeReplay", name: str, advice: str, progress: Progress = None
) -> Recording:
    """Record a faulty solve beside the correct one."""
    from solvers.debugger.check.puzzles.catalogue import ALIGNMENTS  # on demand, for a quick start

    correct, faulty = solve_recording(puzzle, progress, replay.correct), record(replay.faulty)
    comparison = compare(correct.trace, faulty, ALIGNMENTS[puzzle.name])
    # Skipping a jigsaw sweep that finds no monsters is harmless, so it is not a difference.
    steps = correct.trace.steps
    harmful = [
        index
        for index in comparison.differences
        if comparison.twinned[index]
        or steps[index].kind != "sweep"
        or steps[index].fields["monsters"]
    ]
    comparison = replace(comparison, differences=harmful or comparison.differences)
    rule = _origin_of(replay.rule) if replay.rule else None
    return replace(
        correct,
        sources=sources_of([*correct.trace.origins, *faulty.origins, rule]),
        versus=Versus(comparison, name, advice, rule),
        replays=lambda: {
            **_replays(puzzle),
            "Replay no mistake": partial(solve_recording, puzzle),
        },
    )


def mistake_recording(
    puzzle: Puzzle,
    mistake: "Mistake",
    replay: "MistakeReplay | None" = None,
    progress: Progress = None,
) -> Recording:
    """Record a known mistake beside the correct solve, with advice on how to fix it."""
    puzzle.answers()  # raises if the correct solve fails, since there is then nothing to compare
    replay = replay or mistake.telling(puzzle.model)
    advice = f"{mistake.wrong} Fix: {mistake.fix}"
    if not replay.is_wrong:
        advice = f"Harmless on this input: the answers come out the same. {advice}"
    elif replay.variant:
        advice += f" (Shown {replay.variant}.)"
    return replay_recording(puzzle, replay, mistake.name, advice, progress)


def _replays(puzzle: Puzzle) -> Replays:
    from solvers.debugger.check.puzzles.catalogue import MISTAKES

    known = MISTAKES[puzzle.name].items()
    return {
        f"Replay mistake: {name}": partial(mistake_recording, puzzle, each) for name, each in known
    }


def _origin_of(rule: Callable[..., object]) -> Origin:
    """Return the location of a mistake's faulty line."""
    function = rule.func if isinstance(rule, partial) else rule
    lines, start = inspect.getsourcelines(function)
    marked = (n for n, line in enumerate(lines, start) if line.endswith("# the mistake\n"))
    line = next(marked, start + len(lines) - 1)
    return Origin(inspect.getfile(function), line, function.__name__, start)
