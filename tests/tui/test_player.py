import pytest

from tests.support import PUZZLES, Clock, index_of, recording_of
from tests.tui.driving import controls_for


@pytest.mark.parametrize("name", PUZZLES)
def test_a_real_sized_solve_plays_in_under_a_minute(name):
    clock = Clock()
    player = controls_for(name, clock=clock, play=True).player
    assert max(map(player.duration, player.trace.moves)) <= 1.5
    clock.now = 15
    player.tick()
    assert player.playing
    clock.now = 60
    player.tick()
    assert (player.step.kind, player.playing, player.seconds_to_next_frame()) == (
        "done",
        False,
        None,
    )


def test_play_slows_for_what_is_new_or_rare():
    recording, player = recording_of("mirrors"), controls_for("mirrors").player
    first, late = (player.duration(index_of(recording, "candidate", n)) for n in (0, 1000))
    assert first > player.duration(index_of(recording, "smudge", 50)) > 10 * late


def test_a_key_finishes_the_running_motion():
    clock = Clock()
    player = controls_for("origami", clock=clock, animate=True).player
    player.advance(1, 1)
    clock.now += 0.1
    assert 0 < player.between()[2] < 1
    player.advance(1, 1)
    assert player.between() == (1, index_of(recording_of("origami"), "fold"), 0)


def test_going_back_runs_the_same_motion_in_reverse():
    clock, fold = Clock(), index_of(recording_of("origami"), "fold")
    player = controls_for("origami", clock=clock, animate=True, at=fold + 1).player
    player.advance(-1, 1)
    clock.now += 0.1
    before, after, t = player.between()
    assert (player.index, before, after) == (1, 1, fold)
    assert 0.5 < t < 1
