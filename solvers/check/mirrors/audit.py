"""Where a recorded mirrors solver, given one pattern, first comes up with its wrong score."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solvers.check.audit import Evidence, Suspect, faulty_helpers, misnamed
from solvers.check.mirrors.diagnose import lines_of
from solvers.mirrors.model import Line
from solvers.orientation import Orientation
from solvers.recorder.say import quoted

_NOTHING = re.compile(r"None|0|-1|False|\[\]|\(\)|set of 0|\((0|None), (0|None)\)")


class _Given(NamedTuple):
    step: int
    function: str
    value: str


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    yield from faulty_helpers(evidence)
    yield from misnamed(evidence, "transpos", [Orientation.TRANSPOSE, Orientation.CW])
    got, (pattern, *others) = evidence.trial.got.get(evidence.part), evidence.model.patterns
    if others or not isinstance(got, int) or evidence.report.is_about_place:
        return
    true = lines_of(pattern, evidence.model.smudges * (evidence.part == 2))
    false = [Line(f.fields["axis"], f.fields["at"]) for f in evidence.report.of_kind("line")]
    returns, right = _returns(evidence), evidence.trial.case.expected[evidence.part]
    if not got and true:
        finders = [each for each in returns if _NOTHING.fullmatch(each.value)]
        for number, name, value in _innermost(evidence, finders):
            text = f"{quoted(name)} gives {value}, and the line {true[0]} is never counted."
            yield Suspect(number, text, is_cause=False)
        return
    wanted = {got, *(number for line in false for number in (line.at, line.score))}
    wanted |= {got // 100} if got % 100 == 0 else set()
    wanted -= {number for line in true for number in (line.at, line.score)}
    giving = [each for each in returns if wanted & {*map(int, re.findall(r"\d+", each.value))}]
    for number, name, value in _innermost(evidence, giving):
        text = f"{quoted(name)} gives {value}; the pattern then scores {got}, not {right}."
        yield Suspect(number, text, is_cause=False)


def _returns(evidence: Evidence) -> list[_Given]:
    """Each step at which a function gives a value, or a line adds to a total."""
    found = []
    for number, step in enumerate(evidence.trace.steps, 1):
        values = step.fields.get("values", {})
        if "return" in values and " of " not in values["return"].replace("set of 0", ""):
            found.append(_Given(number, step.fields["function"], values["return"]))
        elif values and "+=" in evidence.source(number):
            totals = [value for value in values.values() if value.isdigit()]
            found += [_Given(number, step.fields["function"], total) for total in totals[:1]]
    return found


def _innermost(evidence: Evidence, found: list[_Given]) -> list[_Given]:
    """One from each of the two deepest functions: its first for part 1, and its last for part 2."""
    chosen = {each.function: each for each in (found if evidence.part == 2 else found[::-1])}
    return sorted(chosen.values(), key=lambda each: -evidence.trace.depths[each.step - 1])[:2]
