"""Where a recorded mirrors solver, given one pattern, first comes up with its wrong score."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from solvers.check.audit import Evidence, Suspect, faulty_helpers, misnamed
from solvers.check.mirrors.diagnose import lines_of
from solvers.mirrors.model import Line
from solvers.orientation import Orientation
from solvers.recorder.say import quoted

_NOTHING = re.compile(r"None|0|-1|False|\[\]|\(\)|empty \w+|\((0|None), (0|None)\)")
_FEW = 3  # values, beyond which a line counts cells or rows, and any number may turn up


class _Given(NamedTuple):
    step: int
    function: str
    value: str
    arguments: Collection[str] = ()
    is_total: bool = False


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    yield from faulty_helpers(evidence)
    yield from misnamed(evidence, "transpos", [Orientation.TRANSPOSE, Orientation.CW])
    got, (pattern, *others) = evidence.trial.got.get(evidence.part), evidence.model.patterns
    if others or evidence.report.is_about_place:
        return
    true = lines_of(pattern, evidence.model.smudges * (evidence.part == 2))
    false = [Line(f.fields["axis"], f.fields["at"]) for f in evidence.report.of_kind("line")]
    returns = _returns(evidence)
    if got:
        yield from _accepting(evidence, returns, true, false)
        yield from _scoring(evidence, returns, true, false)
    elif true and returns:
        # A crash tells of no score, so then the last thing given must itself be "not found".
        last = returns[-1].value
        if got == 0 or (_NOTHING.fullmatch(last) and last != "0"):
            finders = [each for each in returns if _NOTHING.fullmatch(each.value)]
            for each in _innermost(evidence, finders):
                text = f"{_gives(each)}, and the line {true[0]} is never counted."
                yield Suspect(each.step, text, is_cause=False)


def _gives(given: _Given) -> str:
    if given.is_total:
        return f"A total comes to {given.value}"
    return f"{quoted(given.function)} gives {given.value.replace('empty', 'an empty')}"


def _accepting(
    evidence: Evidence, returns: list[_Given], true: list[Line], false: list[Line]
) -> Iterator[Suspect]:
    """A test that passes when it is given the false line's place, counted from either side."""
    for line in false:
        places = {line.at - 1, line.at} - {at for each in true for at in (each.at - 1, each.at)}
        passed = [each for each in returns if each.value == "True"]
        tests = [each for each in passed if {*map(str, places)} & {*each.arguments}]
        for each in _innermost(evidence, tests)[:1]:
            text = f"{_gives(each)} here, and the line {line} is then counted."
            yield Suspect(each.step, text, is_cause=False)


def _scoring(
    evidence: Evidence, returns: list[_Given], true: list[Line], false: list[Line]
) -> Iterator[Suspect]:
    """Where the wrong score, or the place of a false line, first comes up."""
    got, right = evidence.trial.got[evidence.part], evidence.trial.case.expected[evidence.part]
    wanted = {got, *(number for line in false for number in (line.at, line.score))}
    wanted |= {got // 100} if got % 100 == 0 else set()
    wanted -= {number for line in true for number in (line.at, line.score)}
    giving = [each for each in returns if wanted & {*map(int, re.findall(r"\d+", each.value))}]
    for each in _innermost(evidence, giving):
        text = f"{_gives(each)}; the pattern then scores {got}, not {right}."
        yield Suspect(each.step, text, is_cause=False)


def _returns(evidence: Evidence) -> list[_Given]:
    """Each step of the failing part at which a function gives a value, or a total grows."""
    found, part1, printed = [], evidence.trial.got.get(1), 0
    arguments: dict[str, Collection[str]] = {}
    for index, step in enumerate(evidence.trace.steps):
        values, function = step.fields.get("values", {}), step.fields.get("function", "")
        if not printed and str(part1) in re.findall(r"\d+", step.fields.get("output", "")):
            printed = index
        if "return" in values:
            if " of " not in (value := values["return"]):
                found.append(_Given(index + 1, function, value, arguments.get(function, ())))
        elif (origin := evidence.trace.origins[index]) and origin.line == origin.start:
            arguments[function] = step.state.variables.values()
        elif values and "+=" in evidence.source(index + 1):
            totals = [value for value in values.values() if value.isdigit()]
            found += [_Given(index + 1, function, total, is_total=True) for total in totals[:1]]
    before = [each for each in found if each.step <= printed]
    after = found[len(before) :]
    if before and after:
        found = after if evidence.part == 2 else before
    return _without_counts(evidence, found)


def _without_counts(evidence: Evidence, found: list[_Given]) -> list[_Given]:
    by_line = defaultdict(set)
    for each in found:
        by_line[evidence.fields(each.step)["line"]].add(each.value)
    return [each for each in found if len(by_line[evidence.fields(each.step)["line"]]) <= _FEW]


def _innermost(evidence: Evidence, found: list[_Given]) -> list[_Given]:
    """One from each of the two deepest functions: its first for part 1, and its last for part 2."""
    chosen = {each.function: each for each in (found if evidence.part == 2 else found[::-1])}
    return sorted(chosen.values(), key=lambda each: -evidence.trace.depths[each.step - 1])[:2]
