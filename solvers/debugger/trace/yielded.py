"""The states that a generator yields, each as named values."""

import ast
from collections.abc import Iterator

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.maps import has_rows, is_even
from solvers.debugger.proposals.source import Source, names_in
from solvers.debugger.trace.frames import StateFrame
from solvers.debugger.views.evaluator import Evaluator
from solvers.errors import InputError
from solvers.words import clipped, listed


def yielded(history: History, evaluator: Evaluator, name: str) -> Iterator[StateFrame]:
    """Yield the frames of the generator with this name."""
    log = history.log
    if log.offered is not None:
        offer = f"it has {listed(log.offered, 20)}" if log.offered else "it has none"
        raise InputError(f"there is no generator named {clipped(name)}; {offer}")
    expressions = {
        (function, line): node.value
        for function, nodes in Source(log).nodes.items()
        for node in nodes
        if isinstance(node, ast.Yield)
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }
    for entry in history.entries_where(["yield"]).nonzero()[0].tolist():
        [state] = history.given_by(entry)
        places = ((frame.function, frame.line) for frame in history.stack(entry)[:1])
        expression = expressions.get(next(places, ("", 0)))
        yield StateFrame(*_members_of(state, expression, evaluator), entry=entry)
    if "frames" in log.notes:
        yield StateFrame(
            {}, gap="Later frames are left out: the trace is full. Use a smaller input."
        )


def usual_axes(history: History) -> str:
    """Return how the yielded pairs would run, going by the names in the lines that make them."""
    source = Source(history.log)
    functions = {site.function for site in history.log.sites}
    yields = [it for name in functions for it in source.nodes[name] if isinstance(it, ast.Yield)]
    return source.usual_axes(names_in(*yields))


def _members_of(
    state: Value, expression: ast.expr | None, evaluator: Evaluator
) -> tuple[dict[str, Value], bool]:
    """Return a state's parts by their keys or their source text, and whether those are keys."""
    label = ast.unparse(expression) if expression else "state"
    written = expression.elts if isinstance(expression, ast.Tuple) else []
    is_written_out = len(written) == state.size > 0 and state.kind == "tuple"
    if state.kind == "dict" and state.size and all(type(key.atom) is str for key in state.items()):
        keys = (key.atom for key in state.items())
        return dict(zip(keys, (it for _, it in state.members()), strict=True)), True
    if not is_written_out and evaluator.outcome_for("{0}", state).shape:
        return {label: state}, False
    if state.fields is not None:
        return dict(state.fields), True
    if state.kind != "tuple":
        return {"text" if type(state.atom) is str else label: state}, type(state.atom) is str
    labels = (
        map(ast.unparse, written)
        if is_written_out
        else (f"{label}[{n}]" for n in range(state.size))
    )
    members = {}
    for label, part in zip(labels, state.items(), strict=True):
        is_caption = type(part.atom) is str and not (has_rows(part) and is_even(part))
        members["text" if is_caption and "text" not in members else label] = part
    return members, False
