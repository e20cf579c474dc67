"""After a program fails: which mistake is it, what cures it, and how small an input shows it?"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from solvers.check.answers import account_for, explain
from solvers.check.case import distinct
from solvers.check.causes import METHODS, look_inside
from solvers.check.lab import Lab
from solvers.check.mistake import Mistake
from solvers.check.report import Finding, Match, Report
from solvers.check.shrink import reductions
from solvers.check.trial import PICTURE, Trial, judge
from solvers.check.trials import BOM, SpentError, Trials
from solvers.errors import InputError
from solvers.puzzles import PUZZLES
from solvers.reading import decode, encoding_of
from solvers.words import plural

Change = tuple[str, str, bytes]  # a harmless one, in a word and in words, and the file it gives

_SEPARATING = 6  # the latest runs, which are asked to tell mistakes apart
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


class Diagnosis:
    """`smallest` is the last input found on which the program fails in the same way."""

    def __init__(self, trials: Trials, first: Trial, report: Report) -> None:
        self.trials, self.first, self.report = trials, first, report
        self.case, self.smallest = first.case, first
        self.edits = self.case.edits
        self.crashed = report.verdict == "crashed"
        parts = first.question.parts
        self.part = min(p for p in parts if not first.right.get(p, not self.crashed))
        self.cured: set[str] = set()
        self.relief = ""

    def pursue(self, inside: bool) -> None:
        """If `inside`, the program's own code is recorded and examined too."""
        methods, report = METHODS[self.case.puzzle.name], self.report
        self._name_mistakes()
        with suppress(SpentError):
            self._seek_cures(self._other_savings())
            report.notes += [self.relief] * bool(self.relief and not self.cured)
            is_saving = bool(self.cured)
            if not self._reads_the_substitute():
                report.notes.append(_ALWAYS if self.first.run.failure else _NOT_READ)
                report.reason = "always-fails" if self.first.run.failure else "input-unread"
                explain(self.case, report)
                if inside and self.first.run.failure.startswith("exited"):  # perhaps on its example
                    look_inside(self.trials, self.first, self.part, report)
                return
            report.ruled_out += ["how the file is saved"] * (not is_saving)
            self._seek_cures(self._other_contents())
            if self.crashed:
                report.add(Report(matches=list(self._stuck_alike())))
            if not is_saving:
                methods.experiment(self._lab(), None)
            self._separate_mistakes()
            self.trials.kept += methods.runs_on_smallest
            with suppress(SpentError):
                self.edits.shrink(self.case.model, self._fails_alike)
            self.trials.kept -= methods.runs_on_smallest
            self._separate_mistakes()
            if not is_saving:
                methods.experiment(self._lab(), self.smallest)
        self._confirm_smallest()
        recorded = self.smallest if methods.records_smallest else self.first
        with suppress(SpentError):
            self._shrink_further()
        with suppress(SpentError):
            self.trials.confirm(self.smallest)
        explain(self.case, report)
        self._describe_smallest()
        if inside and not self.first.run.timed_out and not self.cured & {"ending", "bom"}:
            look_inside(self.trials, recorded, self.part, report)

    def _lab(self) -> Lab:
        def attempt(text: str) -> Trial:
            try:
                return self.trials.attempt(self.trials.saved(text))
            except InputError:  # an odd puzzle has made the experiment no puzzle at all
                raise SpentError from None

        return Lab(attempt, self.first, self.part, self.report)

    def _separate_mistakes(self) -> None:
        """Keep the mistakes that also give what the program gave on other inputs."""
        if not self.report.matches or self.crashed or (self.report.named and self.cured):
            return
        for trial in self.trials.history[-_SEPARATING:]:
            got = trial.got.get(self.part)
            if isinstance(got, int) and not trial.run.failure:
                self.report.matches = [
                    match
                    for match in self.report.matches
                    if any(
                        replay.faulty.result[f"part{self.part}"] == got
                        for replay in match.mistake.replays(trial.case.model)
                    )
                ]

    def _shrink_further(self) -> None:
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

    def _name_mistakes(self) -> None:
        first, case = self.first, self.case
        # What a crashing program printed on its way to part 2 may be no answer at all.
        numbers = {
            p: got
            for p, got in first.got.items()
            if got != PICTURE and (p == 1 or not self.crashed)
        }
        matches = case.giving(numbers)
        if picture := first.picture:  # which rules out the mistakes that would draw another
            drawn, right = (
                [m.mistake for m in picture.matches],
                case.answers.extras["picture"],
            )
            matches = [
                match
                for match in matches
                if (
                    match.replay.faulty.result["picture"] == right
                    if first.right[2]
                    else match.mistake in drawn
                )
            ]
        self.report.matches = matches
        account_for(case, numbers, first.data, self.report)
        grid = picture or case.diagnose.judge_grid(
            case, first.run.stdout.text, first.question.parts, sure=True
        )
        if grid and grid.verdict == "wrong":
            if grid.causes:  # the picture says more than the number, and rules its guesses out
                self.report.matches, self.report.is_certain = [], True
            self.report.causes[:0] = grid.causes
            self.report.add(grid)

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

    def _stuck_alike(self) -> Iterator[Match]:
        """The mistakes that get stuck on just those inputs where the program crashed."""
        history = self.trials.history
        crashes = tuple(not trial.passes for trial in history)
        if all(crashes) or "ending" in self.cured:
            return
        for match in distinct(m for m in self.case.suspects if "error" in m.replay.faulty.result):
            outcomes = zip(*(_stuck(match.mistake, trial) for trial in history), strict=False)
            variants = zip(match.mistake.replays(self.case.model), outcomes, strict=False)
            if replay := next((replay for replay, stuck in variants if stuck == crashes), None):
                yield Match(match.mistake, replay)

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
        return trial.run.signature == self.first.run.signature and not trial.passes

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

    def _confirm_smallest(self) -> None:
        """Trust a small crash only if the same cure works; otherwise its size may be to blame."""
        small = self.smallest
        if not self.crashed or "orientation" not in self.cured or small is self.first:
            return
        self.smallest = self.first
        changes = (
            c for seed in (0, 1) for c in self.edits.harmless(small.case.model, Random(seed))
        )
        turned = (self.trials.saved(text) for change, _, text in changes if change == "orientation")
        with suppress(SpentError):
            if any(self.trials.attempt(data).passes for data in turned):
                self.smallest = small

    def _describe_smallest(self) -> None:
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


def _stuck(mistake: Mistake, trial: Trial) -> list[bool]:
    """For each variant of the mistake, whether it gets stuck on the trial's input."""
    return ["error" in replay.faulty.result for replay in mistake.replays(trial.case.model)]
