"""Conditions on steps, such as `kind=place tile=2311`. They are parsed, never evaluated."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from solvers import InputError
from solvers.steps.trace import Trace
from solvers.words import clipped, listed

_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq,
    "=": operator.eq, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_SIGNS = "|".join(_COMPARE)
_WORD = re.compile(
    rf'"(?P<phrase>[^"]*)"|(?P<field>[^\s<>!="]*)\s*(?P<sign>{_SIGNS})\s*(?P<value>"[^"]*"|\S*)|\S+'
)
_NUMBER = re.compile(r"-?[0-9]{1,80}")

Clause = Callable[[int], bool]  # on a step's index


@dataclass(frozen=True)
class Condition:
    """A condition, and the index of every step where it holds."""

    text: str
    matches: tuple[int, ...]


def parse_condition(text: str, trace: Trace) -> Condition:
    """The steps that satisfy every word of the text."""
    clauses = [_clause(word, trace) for word in _WORD.finditer(text[:1000])]
    if not clauses:
        raise _refusal("the condition is empty", trace)
    matches: Any = range(len(trace.steps))
    for clause in clauses:
        matches = filter(clause, matches)
    return Condition(" ".join(text.split()), tuple(matches))


def _clause(word: re.Match[str], trace: Trace) -> Clause:
    steps = trace.steps
    if not word["sign"]:
        wanted = (word[0] if word["phrase"] is None else word["phrase"]).replace("′", "'").lower()
        return lambda index: wanted in steps[index].text.lower()

    field, sign, text = word["field"].lower(), word["sign"], word["value"].strip('"').lower()
    shown = f'"{clipped(word[0], 40)}"'
    if field not in _fields(trace):
        raise _refusal(f"{shown} names no field", trace)
    value = int(text) if _NUMBER.fullmatch(text) else text
    numeric = _fields(trace)[field]
    if not text or (isinstance(value, str) and (numeric or sign[0] in "<>")):
        raise _refusal(f"{shown} needs a {'number' if numeric or text else 'value'}", trace)
    if field == "kind" and text not in (kinds := dict.fromkeys(step.kind for step in steps)):
        raise _refusal(f"{shown} names no kind; the kinds here are {listed(kinds, 30)}", trace)

    def holds(index: int) -> bool:
        step = steps[index]
        own = {"step": trace.numbers[index], "level": step.level, "kind": step.kind}
        found = own[field] if field in own else step.fields.get(field)
        items = map(_comparable, found if isinstance(found, tuple) else (found,))
        results = [_COMPARE[sign](item, value) for item in items if type(item) is type(value)]
        return bool(results) and (all if sign == "!=" else any)(results)

    return holds


def _comparable(value: object) -> object:
    return str(value).lower() if isinstance(value, str | bool) else value


@lru_cache(4)
def _fields(trace: Trace) -> Mapping[str, bool]:
    """Each field that a condition can name, and whether it is always a number."""
    fields = {"step": True, "level": True, "kind": False}
    for step in {(step.kind, *step.fields): step for step in trace.steps}.values():
        for name, value in step.fields.items():
            first = value[0] if isinstance(value, tuple) and value else value
            if isinstance(first, int | str):
                fields[name] = fields.get(name, True) and type(first) is int
    return fields


def _refusal(cause: str, trace: Trace) -> InputError:
    fields = listed(sorted(_fields(trace)), 60)
    return InputError(f"{cause}. Use plain words, or FIELD=VALUE (also != < <= > >=) on {fields}")
