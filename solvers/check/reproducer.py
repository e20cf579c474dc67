"""The smallest input on which a program fails in the same way as on the user's."""

from contextlib import suppress
from random import Random

from solvers.check.mistake import Mistake
from solvers.check.report import Report
from solvers.check.shrink import reductions
from solvers.check.trial import PICTURE, Trial
from solvers.check.trials import SpentError, Trials
from solvers.errors import InputError
from solvers.words import plural


class Reproducer:
    """`smallest` is the last such input that was found. `part` is the first that fails."""

    def __init__(self, trials: Trials, first: Trial, part: int, report: Report) -> None:
        self.trials, self.first, self.part, self.report = trials, first, part, report
        self.case, self.edits, self.smallest = first.case, first.case.edits, first
        self.crashed = report.verdict == "crashed"

    def shrink(self, runs_kept: int) -> None:
        """Down to the sizes that any right program copes with, leaving so many runs for later."""
        self.trials.kept += runs_kept
        with suppress(SpentError):
            self.edits.shrink(self.case.model, self._fails_alike)
        self.trials.kept -= runs_kept

    def shrink_further(self) -> None:
        """Go below the safe sizes, as far as the named mistake bites and the program agrees."""
        named = self.report.named
        if named is None or not self.edits.is_small(self.smallest.case.model):
            return

        def bites(model: object) -> bool:
            replays = named.mistake.replays(model)
            return any(each.bites if self.crashed else each.bites_in(self.part) for each in replays)

        smaller = reductions(self.smallest.case.model, self.edits.PASSES, bites)
        for model in smaller[:: max(len(smaller) // 3, 1)]:
            if self._fails_alike(self.edits.write(model)):
                return

    def confirm_crash(self) -> None:
        """Trust a small crash only if turning its tiles cures it too: its size may be to blame."""
        small = self.smallest
        if not self.crashed or small is self.first:
            return
        self.smallest = self.first
        changes = (
            c for seed in (0, 1) for c in self.edits.harmless(small.case.model, Random(seed))
        )
        turned = (self.trials.saved(text) for change, _, text in changes if change == "orientation")
        with suppress(SpentError):
            if any(self.trials.attempt(data).passes for data in turned):
                self.smallest = small

    def describe(self) -> None:
        report, small = self.report, self.smallest
        if small is self.first and not self.edits.is_small(small.case.model):
            runs = plural(self.trials.runs, "run")
            report.notes.append(f"In {runs}, no smaller input failed in the same way.")
            return
        report.reproducer, report.failing_part = small.data, self.part
        wrong = {part: got for part, got in small.got.items() if not small.right[part]}
        if self.crashed and not isinstance(small.case.expected[self.part], int):
            wrong[self.part] = PICTURE
        seen = self.case.diagnose.shrunken(self.case, small.case, wrong, small.run.stdout.text)
        notes = small.readings() + seen.notes * (not report.is_about_place)
        if self.crashed:
            expected = small.case.expected[self.part]
            should = f"; part {self.part} should be {expected}" * (expected is not None)
            notes.append(f"The program {small.run.failure}{should}.")
        report.notes.append(f"It fails in the same way on {self.edits.size(small.case.model)}:")
        report.notes += [f"  {note}" for note in notes]

    def _fails_alike(self, text: str) -> bool | None:
        """Whether the program fails on this input as on the user's; None if not worth a run."""
        known = [self.report.named.mistake] if self.report.named else []
        try:
            model = self.trials.reread(text.encode()).model
            if known and not any(replay.bites for m in known for replay in m.replays(model)):
                return None
            trial = self.trials.attempt(self.trials.saved(text))
        except InputError:
            return False
        alike = self._crashes_alike(trial) if self.crashed else self._is_wrong_alike(trial, known)
        # A small input that breaks what worked has hit one of the program's assumptions instead.
        worked = [part for part, right in self.first.right.items() if right]
        if alike and all(trial.right.get(part, not self.crashed) for part in worked):
            self.smallest = trial
        return self.smallest is trial

    def _crashes_alike(self, trial: Trial) -> bool:
        is_as_early = not trial.passes and not trial.right.get(self.part)
        return trial.run.signature == self.first.run.signature and is_as_early

    def _is_wrong_alike(self, trial: Trial, known: list[Mistake]) -> bool:
        """Wrong in the same part and direction, and by the same mistake if one is known."""
        part = self.part
        if trial.run.signature != self.first.run.signature or trial.right.get(part) is not False:
            return False
        drawn = trial.picture if trial.got[part] == PICTURE else None
        matches = (
            drawn.matches if drawn else trial.case.giving({part: trial.got[part]}) if known else []
        )
        explained = not known or any(match.mistake in known for match in matches)
        return explained and trial.way(part) == self.first.way(part)
