"""Small helpers that many tests share."""

import json
from functools import cache
from random import Random

from samples import sample_path
from solvers import puzzles, read
from tui.viewer.recordings.solves import solve_recording

PUZZLES = ("jigsaw", "origami", "mirrors")


def sample(name):
    return sample_path(name).read_text()


def generate(puzzle, seed=0, *awkward, **options):
    return puzzles.PUZZLES[puzzle].generate(Random(seed), awkward, **options)


def parts(text, **options):
    answers = read(text, **options).answers()
    return answers.part1, answers.part2


def steps_of(text, kind):
    return [step for step in read(text).steps() if step.kind == kind]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@cache
def recording_of(name):
    return solve_recording(read(sample(name), file=name))


def index_of(recording, kind, nth=0):
    return [n for n, step in enumerate(recording.trace.steps) if step.kind == kind][nth]


class Clock:
    """A clock that only moves when a test moves it."""

    now = 0.0

    def __call__(self):
        return self.now
