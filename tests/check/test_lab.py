"""The lab runs each experiment once, on a file saved as the user's is, within one budget."""

import pytest

from solvers import limits
from solvers.debugger.check.lab import Experiment
from solvers.debugger.check.outcome import Unreadable
from tests import plain
from tests.check.fake import Fake, lab_of, off_by
from tests.support import sample

TEXT = sample("mirrors-small")


def spend(lab):
    """Ask for more runs than any budget has; gives the last result."""
    return [lab.run(Experiment(lab.original, repeat=n)) for n in range(1, 260)][-1]


def test_the_stated_time_is_a_minute_and_a_half():
    assert limits.CHECK_SECONDS == 90


def test_the_stated_ends_of_an_output_are_one_and_two_mebibytes():
    assert (limits.OUTPUT_START >> 20, limits.OUTPUT_END >> 20) == (1, 2)


@pytest.mark.parametrize(("puzzle", "runs"), [("jigsaw", 250), ("origami", 120), ("mirrors", 120)])
def test_each_puzzle_has_its_stated_number_of_runs(puzzle, runs):
    lab = lab_of(sample(f"{puzzle}-small"), lambda _: "")
    spend(lab)
    assert lab.runs == runs
    assert lab.is_spent


def test_no_run_starts_after_the_stated_time():
    program = Fake(plain.mirrors, seconds=3)
    spend(lab_of(TEXT, program))
    assert limits.CHECK_SECONDS <= program.clock.now <= limits.CHECK_SECONDS + 3


def test_past_the_budget_a_result_is_unknown_and_no_failure():
    lab = lab_of(TEXT, off_by(lambda _: 1))
    result = spend(lab)
    assert isinstance(result.outcomes[1], Unreadable)
    assert not lab.fails(result)
    assert not lab.is_right(result)


def test_a_proof_that_has_begun_may_overdraw_a_little():
    lab = lab_of(TEXT, plain.mirrors)
    spend(lab)
    spare = [lab.run(Experiment(lab.original, repeat=-n), spare=True) for n in range(1, 100)]
    assert spare[0].is_right
    assert not spare[-1].is_right


def test_waiting_out_a_hang_counts_against_the_stated_time():
    def hang(_):
        raise TimeoutError

    lab = lab_of(TEXT, program := Fake(hang))
    program.clock.now = limits.CHECK_SECONDS - 1
    assert not lab.is_spent
    program.clock.now += 2
    assert lab.is_spent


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
    assert lab.saved("##\n..\n") == "\ufeff##\r\n..\r\n\r\n".encode()
