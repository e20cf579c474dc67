"""Which patch is stated, given what the probe saw and what each one does for the program."""

import pytest

from solvers.debugger.check.experiment import Patch
from tests import plain
from tests.check.fake import AMBIGUOUS, Fake, report_on
from tests.support import sample

pytestmark = pytest.mark.usefixtures("population")

TEXT = sample("mirrors-small")
SOURCE = """\
def inner(rows): return 1
def other(rows): return 2 + len(rows)
def outer(rows): return inner(rows) + 3 * len(rows)
"""
NAMES, LINES = ("inner", "other", "outer"), SOURCE.splitlines()
KEYS = {name: ("day.py", "function", n, 0, n, len(LINES[n - 1])) for n, name in enumerate(NAMES, 1)}


class Surveyed(Fake):
    """`errors` gives each part's error, or the output, from the functions that are patched.

    `agreeing` says how many of each function's 10 results were true: the most is the top suspect.
    """

    def __init__(self, errors, agreeing, is_changed=True):
        super().__init__(lambda text: self.answers(text, set()))
        self.errors, self.agreeing = errors, agreeing
        self.is_changed = is_changed

    def answers(self, text, patched):
        if isinstance(errors := self.errors(patched), str):
            return errors
        return [true + error for true, error in zip(plain.mirrors(text), errors, strict=True)]

    def probed(self, text, plan):
        keys = [Patch(*patch).span for patch in plan["patches"]]
        events = [("file", "day.py", SOURCE)]
        if self.is_changed:
            events += [("patched", key, "", ("int", 0), ("int", 3)) for key in keys]
        for number, (name, count) in enumerate(self.agreeing.items() if plan["survey"] else ()):
            calls = ["inner"] if name == "outer" else []
            facts = name, "", {}, calls, False, 10
            events.append(("span", "day.py", number, KEYS[name], *facts))
            events.append(
                ("tally", number, ("return",), "line", (), None, count, count, 0, 10 - count)
            )
        return self.answers(text, {name for name in NAMES if KEYS[name] in keys}), events


def cured_by(*names):
    return lambda patched: (0, 0) if patched & {*names} else (5000, 0)


def functions_blamed(program):
    return [fix.proposal.span.function for fix in report_on(TEXT, program).fixes]


def test_the_top_suspect_is_passed_over_if_patching_it_cures_nothing():
    assert functions_blamed(Surveyed(cured_by("other"), {"inner": 9, "other": 4})) == ["other"]


def test_no_suspect_is_blamed_if_none_cures():
    assert functions_blamed(Surveyed(cured_by(), {"inner": 9, "other": 4})) == []


def test_the_smallest_patch_within_one_that_cures_is_preferred():
    program = Surveyed(cured_by("inner", "outer"), {"outer": 9, "inner": 4})
    assert functions_blamed(program) == ["inner"]


def test_a_patch_after_which_the_output_is_unreadable_is_no_cause():
    program = Surveyed(lambda patched: AMBIGUOUS if patched else (5000, 0), {"inner": 9})
    assert functions_blamed(program) == []


def test_a_cure_that_does_not_come_from_the_true_value_is_no_cause():
    assert functions_blamed(Surveyed(cured_by("inner"), {"inner": 9}, is_changed=False)) == []


def test_two_bugs_are_patched_one_after_the_other():
    def errors(patched):
        return 0 if "inner" in patched else 5000, 0 if "other" in patched else 5000

    assert functions_blamed(Surveyed(errors, {"other": 9, "inner": 4})) == ["inner", "other"]


@pytest.mark.parametrize(("error_in_part_2", "blamed"), [(0, ["inner"]), (5000, [])])
def test_a_patch_for_one_part_may_not_break_the_other(error_in_part_2, blamed):
    def errors(patched):
        return (0, error_in_part_2) if "inner" in patched else (5000, 0)

    assert functions_blamed(Surveyed(errors, {"inner": 9})) == blamed


def test_a_patch_may_not_silence_a_part_that_was_wrong():
    class Silenced(Surveyed):
        def answers(self, text, patched):
            return f"Part 1: {plain.mirrors(text)[0]}" if patched else (len(text), len(text))

    assert functions_blamed(Silenced(None, {"inner": 9})) == []


class Overfitted(Surveyed):
    """It fails where a line lies between rows. With a patch, it fails where none does instead."""

    def answers(self, text, patched):
        one, two = plain.mirrors(text)
        return one + 5000 * ((one >= 100) != bool(patched)), two


def test_a_patch_that_breaks_an_input_that_passed_is_no_fix():
    report = report_on(TEXT, Overfitted(None, {"inner": 9}))
    assert (bool(report.behaviour.passing), report.fixes) == (True, [])


class Hanging(Surveyed):
    """It runs out of time on the whole input, unless one of `hasteners` is patched."""

    def __init__(self, hasteners):
        super().__init__(cured_by("inner"), {"inner": 9})
        self.hasteners = hasteners

    def answers(self, text, patched):
        if text == TEXT and not patched & self.hasteners:
            raise TimeoutError
        return super().answers(text, patched)


def test_a_hang_is_proved_by_a_patch_that_is_found_on_a_small_input():
    report = report_on(TEXT, Hanging({"inner"}))
    assert (report.verdict, report.fixes[0].proposal.span.function) == ("crashed", "inner")


def test_a_program_is_only_slow_if_the_patch_does_not_also_end_the_wait():
    report = report_on(TEXT, Hanging(set()))
    assert (report.verdict, report.reason, report.fixes) == ("unreadable", "slow", ())


@pytest.mark.parametrize("records", [False, True])
def test_a_program_is_recorded_only_on_demand(monkeypatch, records):
    monkeypatch.setattr("solvers.debugger.check.search.diagnose.recorded", lambda *_: "a trace")
    report = report_on(TEXT, Surveyed(cured_by("inner"), {"inner": 9}), records=records)
    assert (len(report.fixes), report.traced is not None) == (1, records)
