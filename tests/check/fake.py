"""A program that is only a function of its input, so that an experiment takes no process."""

from solvers import read
from solvers.debugger.check.lab import Lab, Setup
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.result import Question
from solvers.debugger.check.say.report import worded
from solvers.debugger.check.search.diagnose import diagnose
from solvers.debugger.running.run import Exited, OutOfTime, Output, Run
from tests import plain
from tests.support import Clock

AMBIGUOUS = "31001\n31002\n31003\n31004\n"


class Fake:
    """`solve` gives both answers, or the text to print. It may raise; TimeoutError is a hang."""

    def __init__(self, solve, seconds=0.001):
        self.solve, self.seconds, self.clock = solve, seconds, Clock()

    def probed(self, text, plan):
        """What it gives with the probe in it, and the probe's events."""
        return self.solve(text), []

    def run(self, data, timeout, plan=None, stdin=True, asserts=True):
        ending, seconds, given, error, events = Exited(), self.seconds, "", "", []
        try:
            text = data.decode()
            given, events = self.probed(text, plan) if plan else (self.solve(text), [])
        except TimeoutError:
            ending, seconds = OutOfTime(timeout), timeout
        except (LookupError, ValueError) as raised:
            ending, error = Exited(1), f"{type(raised).__name__}: {raised}\n"
        self.clock.now += seconds
        out = given if isinstance(given, str) else "Part 1: {}\nPart 2: {}\n".format(*given)
        outputs = Output(out.encode()), Output(error.encode())
        return Run(ending, *outputs, int(bool(error)), events, seconds)


def lab_of(text, program):
    fake = program if isinstance(program, Fake) else Fake(program)
    setup = Setup(fake, lambda data: case_of(read(data)), 30, clock=fake.clock)
    return Lab(setup, text.encode(), Question())


def report_on(text, program, **options):
    return [*diagnose(lab_of(text, program), **options)][-1]


def checked(text, program):
    """The whole check, in words."""
    return worded(report_on(text, program), ["fake"])


def fields_of(words, kind):
    return [finding.fields for finding in words.findings if finding.kind == kind]


def patterns_in(text):
    return [block.split() for block in text.strip().split("\n\n")]


def score(rows, smudges, line=plain.mirror_at):
    return 100 * line(rows, smudges) or line(plain.transposed(rows), smudges)


def scoring(score):
    """A mirrors solver that gives each pattern this score."""
    return lambda text: [sum(score(rows, n) for rows in patterns_in(text)) for n in (0, 1)]


def off_by(error):
    """A mirrors solver whose part 1 is out by what `error` makes of the text."""

    def solve(text):
        one, two = plain.mirrors(text)
        return one + error(text), two

    return solve
