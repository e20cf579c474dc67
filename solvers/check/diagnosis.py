"""After a program fails: what cures it, what is the cause, and how small an input shows it?"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from solvers.check.answers import explain
from solvers.check.causes import METHODS, look_inside
from solvers.check.lab import Lab
from solvers.check.matching import name_mistakes, separate_mistakes, stuck_alike
from solvers.check.report import Finding, Report
from solvers.check.reproducer import Reproducer
from solvers.check.trial import Trial, judge
from solvers.check.trials import BOM, SpentError, Trials
from solvers.errors import InputError
from solvers.puzzles import PUZZLES
from solvers.reading import decode, encoding_of

Change = tuple[str, str, bytes]  # a harmless one, in a word and in words, and the file it gives

_ENDINGS = {"": "no final newline", "\n": "one final newline", "\n\n": "a blank line at the end"}
_NOT_READ = (
    "It could not be shrunk: these answers are the same whatever is in the file. If those lines "
    "are not its answers, use --read1 or --read2. Otherwise it gets its input elsewhere: have it "
    "read FILE by a relative path, stdin, or {}."
)
_ALWAYS = (
    "It fails in this same way on every input tried, even one that is no puzzle at all. So look "
    "for the cause in the message above, not in your input."
)


def failing_part(first: Trial, report: Report) -> int:
    """The first that is wrong, or that a crash kept from being given."""
    unseen_passes = report.verdict != "crashed"
    return min(part for part in first.question.parts if not first.right.get(part, unseen_passes))


class Diagnosis:
    def __init__(self, trials: Trials, first: Trial, report: Report) -> None:
        self.trials, self.first, self.report = trials, first, report
        self.case, self.edits = first.case, first.case.edits
        self.crashed = report.verdict == "crashed"
        self.part = failing_part(first, report)
        self.cured: set[str] = set()
        self.relief = ""

    def pursue(self, inside: bool) -> None:
        """If `inside`, the program's own code is recorded and examined too."""
        first, report, methods = self.first, self.report, METHODS[self.case.puzzle.name]
        name_mistakes(first, report)
        with suppress(SpentError):
            self._seek_cures(self._other_savings())
            report.notes += [self.relief] * bool(self.relief and not self.cured)
            if not self._reads_the_substitute():
                report.notes.append(_ALWAYS if first.run.failure else _NOT_READ)
                report.reason = "always-fails" if first.run.failure else "input-unread"
                explain(self.case, report)
                if inside and first.run.failure.startswith("exited"):  # perhaps on its example
                    look_inside(self.trials, first, self.part, report)
                return
            report.ruled_out += ["how the file is saved"] * (not self.cured)
            self._seek_cures(self._other_contents())
        is_saving = bool(self.cured & {"ending", "bom"})
        if self.crashed and not is_saving:
            report.add(Report(matches=list(stuck_alike(self.case, self.trials.history))))

        small = Reproducer(self.trials, first, self.part, report)
        with suppress(SpentError):
            if not is_saving:
                methods.on_input(self._lab())
            separate_mistakes(self.trials.history, self.part, report)
            small.shrink(methods.runs_on_smallest)
            separate_mistakes(self.trials.history, self.part, report)
            if not is_saving:
                methods.on_smallest(self._lab(), small.smallest)
        if "orientation" in self.cured:
            small.confirm_crash()
        recorded = small.smallest if methods.records_smallest else first
        with suppress(SpentError):
            small.shrink_further()
        with suppress(SpentError):
            self.trials.confirm(small.smallest)
        explain(self.case, report)
        small.describe()
        if inside and not first.run.timed_out and not is_saving:
            look_inside(self.trials, recorded, self.part, report)

    def _lab(self) -> Lab:
        def attempt(text: str) -> Trial:
            try:
                return self.trials.attempt(self.trials.saved(text))
            except InputError:  # an odd puzzle has made the experiment no puzzle at all
                raise SpentError from None

        return Lab(attempt, self.first, self.part, self.report)

    def _other_savings(self) -> Iterator[Change]:
        trials, text = self.trials, decode(self.trials.original).rstrip()
        encoding = encoding_of(trials.original)
        if (as_saved := trials.original.decode(encoding)).startswith(BOM):
            words = "no byte order mark" if encoding == "utf_8" else "the file saved as plain UTF-8"
            yield "bom", words, as_saved.removeprefix(BOM).encode()
        for ending, words in _ENDINGS.items():
            yield "ending", words, trials.saved(text, ending)
        yield "ending", "LF line ends", trials.saved(text, newline="\n")

    def _other_contents(self) -> Iterator[Change]:
        trials, text = self.trials, decode(self.trials.original).rstrip()
        # These changes also tidy the file, which must not be taken for their doing.
        tidy = self.edits.write(self.case.model)
        if tidy.rstrip() != text and trials.attempt(trials.saved(tidy)).passes:
            self.report.notes.append("It passes once the file is in the site's own plain format.")
            return
        for change, words, changed in self.edits.harmless(self.case.model, Random(0)):
            yield change, words, trials.saved(changed)

    def _seek_cures(self, changes: Iterator[Change]) -> None:
        for change, words, data in changes:
            if change not in self.cured:
                if (trial := self.trials.attempt(data)).passes:
                    self.trials.confirm(trial)
                    self.cured.add(change)
                    self.part = self.part if self.part in trial.got else min(trial.got)
                    cure = Finding("cure", f"It passes with {words}.", {"change": change})
                    self.report.findings.append(cure)
                    if change in ("ending", "bom") and not self.report.causes:
                        self.report.causes.append(f"It trips on how the file is saved. {cure.text}")
                elif self.crashed and change in ("ending", "bom") and not trial.run.failure:
                    self.relief = self.relief or f"With {words} it does not crash, nor pass."
            elif self.crashed and change == "orientation":
                self.trials.attempt(data)  # each outcome helps to tell which mistake it is

    def _reads_the_substitute(self) -> bool:
        """Whether putting something else in the file changes what the program does."""
        if self.cured:
            return True
        first = self.first
        fresh = PUZZLES[self.case.puzzle.name].generate(Random(0)).text
        for data in [self.trials.saved(fresh), *[b"?\n"] * bool(first.run.failure)]:
            # Judged as if nothing had changed, so that only answers count, and no timing.
            if judge(self.case, data, self.trials.run(data), first.question).gist != first.gist:
                return True
        return False
