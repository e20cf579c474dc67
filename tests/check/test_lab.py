"""The lab runs each experiment once, on a file saved as the user's is, within one budget."""

from threading import Barrier

import pytest

from solvers import limits, read
from solvers.debugger.check.experiment import Experiment
from solvers.debugger.check.lab import Lab, Setup
from solvers.debugger.check.outcome import Unreadable
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.result import Question
from tests import plain
from tests.check.fake import AMBIGUOUS, Fake, lab_of, off_by
from tests.support import sample

TEXT = sample("mirrors-small")


def spend(lab):
    """Ask for more runs than there is time for; gives the last result."""
    return [lab.run(Experiment(lab.original, repeat=n)) for n in range(1, 40)][-1]


def test_the_stated_time_is_a_minute_and_a_half():
    assert limits.CHECK_SECONDS == 90


def test_the_stated_ends_of_an_output_are_one_and_two_mebibytes():
    assert (limits.OUTPUT_START >> 20, limits.OUTPUT_END >> 20) == (1, 2)


def test_no_run_starts_after_the_stated_time():
    program = Fake(plain.mirrors, seconds=3)
    spend(lab_of(TEXT, program))
    assert limits.CHECK_SECONDS <= program.clock.now <= limits.CHECK_SECONDS + 3


def test_past_the_budget_a_result_is_unknown_and_no_failure():
    lab = lab_of(TEXT, Fake(off_by(lambda _: 1), seconds=3))
    result = spend(lab)
    assert isinstance(result.outcomes[1], Unreadable)
    assert not lab.fails(result)
    assert not lab.is_right(result)


def test_a_run_that_confirms_a_fix_may_overdraw_a_little():
    lab = lab_of(TEXT, Fake(plain.mirrors, seconds=3))
    spend(lab)
    spare = [lab.run(Experiment(lab.original, repeat=-n), spare=True) for n in range(1, 100)]
    assert spare[0].is_right
    assert not spare[-1].is_right


def test_waiting_out_a_hang_counts_against_the_stated_time():
    def hang(_):
        raise TimeoutError

    assert lab_of(TEXT, Fake(hang)).deadline == limits.CHECK_SECONDS


def test_experiments_run_side_by_side_and_their_results_come_in_order():
    meeting = Barrier(2, timeout=60)

    def solve(text):
        if text != TEXT:
            meeting.wait()
        return plain.mirrors(text)

    setup = Setup(Fake(solve), lambda data: case_of(read(data)), 30, copies=lambda: [Fake(solve)])
    inputs = [(TEXT + "\n" * n).encode() for n in range(1, 5)]
    results = Lab(setup, TEXT.encode(), Question()).run_all(map(Experiment, inputs), 60)
    assert [(it.data, it.is_right) for it in results] == [(data, True) for data in inputs]


def crash(error):
    raise error


SYMPTOMS = {
    "right": lambda one, two: (one, two),
    "high": lambda one, two: (one + 7, two),
    "low": lambda one, two: (one - 7, two),
    "both wrong": lambda one, two: (one + 7, two + 7),
    "only part 1": lambda one, _: f"Part 1: {one}",
    "unreadable": lambda *_: AMBIGUOUS,
    "KeyError": lambda *_: crash(KeyError()),
    "ValueError": lambda *_: crash(ValueError()),
    "hang": lambda *_: crash(TimeoutError()),
}


@pytest.mark.parametrize(
    ("first", "alike", "passing"),
    [
        ("high", ["high", "low"], ["right"]),
        ("KeyError", ["KeyError"], ["right", "only part 1"]),
        ("hang", ["hang"], ["right", "only part 1"]),
        ("both wrong", ["high", "low", "both wrong"], ["right", "only part 1"]),
    ],
)
def test_failures_are_grouped_by_their_symptom(first, alike, passing):
    def compared(name):
        lab = lab_of(TEXT, lambda it: SYMPTOMS[first if it == TEXT else name](*plain.mirrors(it)))
        result = lab.run(Experiment(lab.original + b"\n"))
        return lab.fails_alike(result), lab.passes(result)

    assert [name for name in SYMPTOMS if compared(name)[0]] == alike
    assert [name for name in SYMPTOMS if compared(name)[1]] == passing


def test_an_experiment_is_run_only_once():
    lab = lab_of(TEXT, plain.mirrors)
    assert lab.on("#.\n#.\n") is lab.on("#.\n#.\n")
    assert lab.runs == 2


def test_a_text_that_is_no_puzzle_is_not_run():
    lab = lab_of(TEXT, off_by(lambda _: 1))
    assert not lab.fails(lab.on("nonsense"))
    assert lab.runs == 1


def test_an_experiment_has_the_users_mark_line_ends_and_ending():
    lab = lab_of("\ufeff#.\r\n#.\r\n\r\n", lambda _: "")
    assert lab.saving.saved("##\n..\n") == "\ufeff##\r\n..\r\n\r\n".encode()
