"""Run a solver to its end, recording each step's line of source and its variables.

This is done before the viewer opens, since a thread that made steps would starve its event loop.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from traceback import walk_tb
from types import FrameType, GeneratorType
from typing import Any, NamedTuple

import numpy as np

from solvers import limits
from solvers.errors import InputError
from solvers.steps.on_demand import OnDemand
from solvers.steps.solver import Solver
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Origin, Trace
from solvers.words import clipped

Progress = Callable[[int], None] | None  # called now and then with the number of steps so far

_origin = cache(Origin)  # so that all the steps from one line share one object


class _Crash(NamedTuple):
    """Stands in for a fact when the solver raises an exception."""

    error: Exception


def record(source: Solver[Any] | Iterable[Step[Any]], progress: Progress = None) -> Trace:
    """Return the trace of a solver, or of any steps. An exception becomes the last step."""
    solver = source if isinstance(source, Solver) else None
    facts: Iterator[Any] = source.facts() if isinstance(source, Solver) else iter(source)
    state, deepest = solver and solver.start, DETAIL
    # Each is (number, level, origin, fact, state, variables): a plain tuple, for speed.
    rows: list[tuple[Any, ...]] = []
    for number, fact in enumerate(_until_raised(facts), 1):
        frame, line = None, 0
        if type(fact) is _Crash:
            *_, (frame, line) = walk_tb(fact.error.__traceback__)
            fact = _error_step(fact.error, state)
        if type(fact) is Step or solver is None:
            level, state = fact.level, fact.state
        elif (level := solver.narration[type(fact)][0]) < DETAIL:
            state = solver.after(state, fact)
        if level <= deepest:
            if frame := frame or _innermost_frame(facts):
                code, line = frame.f_code, line or frame.f_lineno
                origin = _origin(code.co_filename, line, code.co_name, code.co_firstlineno)
                rows.append((number, level, origin, fact, state, frame.f_locals.copy()))
            else:
                rows.append((number, level, None, fact, state, {}))
        if number % 5000 == 0:
            require_showable(number)
            if len(rows) >= (limits.MOVES_KEPT if deepest <= MOVE else limits.DETAILS_KEPT):
                # The trace is too long to keep whole, so drop its finest level.
                deepest = max(deepest - 1, CHAPTER)
                rows = [row for row in rows if row[1] <= deepest]
            if progress:
                progress(number)
    if not rows:
        raise InputError("there are no steps to show")

    def step(index: int) -> Step[Any]:
        fact, state = rows[index][3:5]
        return solver.step(fact, state) if solver and type(fact) is not Step else fact

    def values(index: int) -> dict[str, str]:
        texts = {name: _short_text(value) for name, value in rows[index][5].items() if name != "_"}
        return {name: clipped(text) for name, text in texts.items() if text is not None}

    numbers, levels, origins = ([row[n] for row in rows] for n in range(3))
    return Trace(OnDemand(step, len(rows)), numbers, levels, origins, OnDemand(values, len(rows)))


def require_showable(steps: int) -> None:
    """Raise InputError if this many steps are too many for the viewer."""
    if steps > limits.STEPS:
        raise InputError(
            f"too many steps to show: at least {steps:,}, which is over the limit of "
            f"{limits.STEPS:,}; `flipstep solve` gives the answers"
        )


def _until_raised(facts: Iterator[Any]) -> Iterator[Any]:
    try:
        yield from facts
    except Exception as error:
        yield _Crash(error)


def _error_step(error: Exception, state: object) -> Step[Any]:
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    fields = {"title": "Error", "error": clipped(cause, 300)}
    return Step(CHAPTER, "error", f"No answer: {fields['error']}.", fields, state)


def _innermost_frame(facts: Any) -> FrameType | None:
    """Return the frame of the generator that made the latest yield, following `yield from`."""
    frame = None
    while type(facts) is GeneratorType:
        frame, facts = facts.gi_frame, facts.gi_yieldfrom
    return frame


def _short_text(value: Any) -> str | None:
    """Return a value as text, or None if it has no short form or may have changed since."""
    if isinstance(value, np.ndarray):
        return "×".join(map(str, value.shape)) + " array"
    if type(value) in (tuple, frozenset):
        items = [_short_text(item) for item in islice(value, 30)]
        if None in items:
            return None
        inside = ", ".join(filter(None, items))
        return f"({inside})" if type(value) is tuple else f"{{{inside}}}"
    if isinstance(value, int | float | str | range | np.number | None):
        return repr(value) if type(value) is str else str(value)
    is_frozen = hasattr(value, "__dataclass_params__") and value.__dataclass_params__.frozen
    is_immutable = is_frozen or isinstance(value, tuple)
    return str(value) if is_immutable and "__str__" in vars(type(value)) else None
