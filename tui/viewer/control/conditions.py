"""Conditions on steps: on fields, as in `kind=place tile=2311`, or `if` and an expression."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np

from solvers import InputError
from solvers.caching import run_cache
from solvers.masking import masked
from solvers.steps.step import Step
from solvers.steps.trace import Trace, array_of
from solvers.words import clipped, listed

if TYPE_CHECKING:
    from solvers.debugger.history.conditions.worker import Worker

_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq,
    "=": operator.eq, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_SIGNS = "|".join(_COMPARE)
_WORD = re.compile(
    rf'"(?P<phrase>[^"]*)"|(?P<field>[^\s<>!="]*)\s*(?P<sign>{_SIGNS})\s*(?P<value>"[^"]*"|\S*)|\S+'
)
_NUMBER = re.compile(r"-?[0-9]{1,80}")

_IF = re.compile(r"\s*if\b(?=\s*\S)")
_UNSURE = 2  # a third verdict beside 0 and 1: the step must be built to tell
_SAMPLED = 1000  # steps of each kind

Clause = Callable[[Sequence[int]], Sequence[int]]  # the steps, of those given, where it holds


@dataclass(frozen=True)
class Condition:
    """A test on steps, for a search or a breakpoint."""

    text: str
    #: Returns the steps of a range where it holds; or None, if it is too slow for so many at once.
    among: Callable[[range], Sequence[int] | None]
    #: Returns why an expression has never had a value, if it has not.
    failure: Callable[[], str] = lambda: ""


def is_expression(text: str) -> bool:
    return bool(_IF.match(text))


def tidied(text: str) -> str:
    """Return the text without extra spaces. An expression keeps its own, as in a string."""
    return text.strip() if is_expression(text) else " ".join(text.split())


def parse_condition(text: str, trace: Trace) -> Condition:
    """Return the condition that the text describes, or raise InputError.

    An `if` holds where its expression becomes true. Any other holds where all of its words do.
    """
    if opening := _IF.match(text):
        return _expression_condition(tidied(text), text[opening.end() : 1000], trace)
    words = list(_WORD.finditer(text[:1000]))
    if not words:
        raise _error_with_help("the condition is empty", trace)
    # Test first the fields that can be read without building a step.
    quick = ("step", "level", *trace.columns)
    words.sort(key=lambda word: (word["field"] or "").lower() not in quick)
    clauses = [_clause(word, trace) for word in words]

    def among(steps: Sequence[int]) -> Sequence[int]:
        for clause in clauses:
            steps = clause(steps)
        return steps

    return Condition(tidied(text), among)


def _expression_condition(text: str, source: str, trace: Trace) -> Condition:
    from solvers.debugger.trace.arranging import history_in  # these on demand, for a quick start

    if history_in(trace) is None:
        raise InputError("`if` needs a traced program's variables, and this trace has none.")
    worker, failure = _worker_for(trace), ""
    source = masked(source)  # as the recorded values are, so that a secret still equals itself

    def among(steps: range) -> Sequence[int] | None:
        nonlocal failure
        matches, failure = worker.ask(source, steps)
        return matches

    among(range(1))  # so that a mistake in it is reported now
    return Condition(text, among, lambda: failure)


def _worker_for(trace: Trace) -> "Worker":
    """Return the child process that the conditions on one run share."""
    from solvers.debugger.history.conditions.worker import Worker  # on demand, for a quick start

    shared = trace.steps[0].state.shared
    if not (workers := _workers_of(shared.history)):
        program = shared.program
        entries = program.entries if program else np.array([it.state.entry for it in trace.steps])
        workers.append(Worker(shared.history.log, entries))
    return workers[0]


@run_cache(1)
def _workers_of(_history: object) -> list["Worker"]:
    return []


def _clause(word: re.Match[str], trace: Trace) -> Clause:
    """Return the filter for one word of a condition: text to find, or a test of a field."""
    if word["sign"]:
        return _field_clause(word, trace)
    wanted = (word[0] if word["phrase"] is None else word["phrase"]).replace("′", "'").lower()
    # A number is a whole word, so that 17 is not found in 170.
    start, end = ("(?<![0-9])" * wanted[:1].isdigit(), "(?![0-9])" * wanted[-1:].isdigit())
    holds = re.compile(start + re.escape(wanted) + end).search

    def words_of(step: Step[Any]) -> str:
        return f"{step.fields.get('title', '')}\n{step.text}".lower()

    return lambda given: [index for index in given if holds(words_of(trace.steps[index]))]


def _field_clause(word: re.Match[str], trace: Trace) -> Clause:
    steps = trace.steps
    field, sign, text = word["field"].lower(), word["sign"], word["value"].strip('"').lower()
    shown = f'"{clipped(word[0], 40)}"'
    if field not in _fields(trace):
        raise _error_with_help(f"{shown} names no field", trace)
    value = int(text) if _NUMBER.fullmatch(text) else text
    numeric = _fields(trace)[field]
    if not text or (isinstance(value, str) and (numeric or sign[0] in "<>")):
        raise _error_with_help(f"{shown} needs a {'number' if numeric or text else 'value'}", trace)
    if field == "kind" and text not in (kinds := _kinds(trace)):
        raise _error_with_help(
            f"{shown} names no kind; the kinds here are {listed(kinds, 30)}", trace
        )

    def holds(found: object) -> bool:
        items = map(_comparable, found if isinstance(found, tuple) else (found,))
        results = [_COMPARE[sign](item, value) for item in items if type(item) is type(value)]
        return bool(results) and (all if sign == "!=" else any)(results)

    if field in ("step", "level"):
        numbers = trace.numbers if field == "step" else trace.levels
        return lambda given: [index for index in given if _COMPARE[sign](numbers[index], value)]

    def is_met(index: int) -> bool:
        return holds(steps[index].kind if field == "kind" else steps[index].fields.get(field))

    if field not in trace.columns:
        return lambda given: list(filter(is_met, given))
    # A column lists each distinct value once, so test those and not every step.
    column = trace.columns[field]()
    verdicts = np.array([holds(value) for value in column.values], np.uint8)[column.codes]
    verdicts[column.unsure] = _UNSURE
    known = verdicts.tobytes()
    return lambda given: [n for n in given if known[n] and (known[n] != _UNSURE or is_met(n))]


def _comparable(value: object) -> object:
    return str(value).lower() if isinstance(value, str | bool) else value


@run_cache(2)
def _sample_steps(trace: Trace) -> Sequence[int]:
    """Return enough steps to show every field: all, or some of each kind in a long program."""
    if not trace.is_packed or len(trace.steps) <= _SAMPLED:
        return range(len(trace.steps))
    kinds = trace.columns["kind"]().codes if "kind" in trace.columns else array_of(trace.levels)
    chosen = []
    for code in np.flatnonzero(np.bincount(kinds)):
        alike = np.flatnonzero(kinds == code)
        chosen += [*alike[:50].tolist(), *alike[:: ceil(len(alike) / _SAMPLED)].tolist()]
    return sorted(set(chosen))


def _kinds(trace: Trace) -> list[str]:
    return list(dict.fromkeys(trace.steps[index].kind for index in _sample_steps(trace)))


@run_cache(2)
def _fields(trace: Trace) -> Mapping[str, bool]:
    """Return each field that a condition can name, and whether it is always a number."""
    fields = {"step": True, "level": True, "kind": False}
    steps = (trace.steps[index] for index in _sample_steps(trace))
    for step in {(step.kind, *step.fields): step for step in steps}.values():
        for name, value in step.fields.items():
            first = value[0] if isinstance(value, tuple) and value else value
            if isinstance(first, int | str):
                fields[name] = fields.get(name, True) and type(first) is int
    return fields


def _error_with_help(cause: str, trace: Trace) -> InputError:
    fields = listed(sorted(_fields(trace)), 60)
    forms = "`if` and an expression, plain words," if trace.depths else "plain words,"
    return InputError(f"{cause}. Use {forms} or FIELD=VALUE (also != < <= > >=) on {fields}")
