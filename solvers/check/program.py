"""Check a program: if it fails, look for a cure, and for a small input that fails too."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from solvers.check.answers import distinct, explain, verdict_on
from solvers.check.report import Finding, Match, Report
from solvers.check.trial import PICTURE, SpentError, Trial, Trials, judge
from solvers.errors import InputError
from solvers.puzzles import part_of
from solvers.reading import decode
from solvers.words import clipped, plural

_ENDINGS = {"": "no final newline", "\n": "one final newline", "\n\n": "a blank line at the end"}
_STDERR_LINES = 8


def check_program(trials: Trials) -> Report:
    first = trials.attempt(trials.original)
    report = _verdict(first, trials)
    if report.verdict in ("wrong", "crashed"):
        _Inquiry(trials, first, report).pursue()
    report.runs = trials.runs
    return report


def _readings(trial: Trial) -> list[str]:
    """What each part was read as, and from where."""
    notes = []
    for part, got in sorted(trial.got.items()):
        if got == PICTURE:
            notes.append(
                f"Part 2: the picture on {trial.sources[2]} is "
                f"{'right' if trial.right[2] else 'wrong'}."
            )
        else:
            notes.append(
                f"{verdict_on(part, got, trial.case.expected[part])} "
                f"Read from {trial.sources[part]}."
            )
    return notes


def _crash(trial: Trial) -> list[str]:
    tail = [line for line in trial.run.stderr[-20_000:].split("\n") if line.strip()][
        -_STDERR_LINES:
    ]
    heading = f"The program {trial.run.failure}.{' Its stderr ends:' * bool(tail)}"
    return [heading, *(f"    {clipped(line, 160)}" for line in tail)]


def _verdict(trial: Trial, trials: Trials) -> Report:
    report, failure = Report(notes=_readings(trial)), trial.run.failure
    unread = [part for part in trials.parts if part not in trial.right]
    if trial.passes(trials.parts):
        report.notes += [f"After printing its answers, the program {failure}."] * bool(failure)
    elif failure and "AocdError" in trial.run.stderr and not trial.got:
        report.verdict = "unreadable"
        report.notes += _crash(trial)
        report.notes.append(
            "It gets no session token here, so that it cannot submit: have it read FILE."
        )
    elif failure and (unread or not all(trial.right.values())):
        report.verdict = "crashed"
        report.notes += _crash(trial)
    elif not all(trial.right.values()):
        report.verdict = "wrong"
    else:
        report.verdict = "unreadable"
        hint = (
            f"pass --only-part {3 - unread[0]} if it prints only that" if trial.got else "label it"
        )
        report.notes.append(
            f'No answer to part {unread[0]} was found, as in "Part {unread[0]}: …"; {hint}.'
        )
        tail = [line for line in trial.run.stdout[-2000:].split("\n") if line.strip()][-3:]
        report.notes += [f"    {clipped(line, 160)}" for line in tail]
    return report


class _Inquiry:
    """What follows a failure. `smallest` is the last input found that fails in the same way."""

    def __init__(self, trials: Trials, first: Trial, report: Report) -> None:
        self.trials, self.first, self.report = trials, first, report
        self.case, self.smallest = first.case, first
        self.edits = part_of(self.case.puzzle.name, "edits")
        self.crashed = report.verdict == "crashed"
        self.part = min(
            part for part in trials.parts if not first.right.get(part, not self.crashed)
        )
        self.cured: set[str] = set()

    def pursue(self) -> None:
        report, first = self.report, self.first
        given = {part: got for part, got in first.got.items() if got != PICTURE}
        if self.crashed:  # what it printed on the way may be no answer at all
            given = {part: got for part, got in given.items() if part == 1}
        explain(self.case, self._agreeing(self.case.giving(given)), report)
        drawn = first.picture or self.case.diagnose.judge_result(self.case, first.run.stdout)
        if drawn and drawn.verdict == "wrong":
            report.add(drawn)
        with suppress(SpentError):
            self._seek_cures()
            if self.crashed:
                explain(self.case, self._crashing_alike(), report)
            if self._reads_the_substitute():
                self.edits.shrink(self.case.model, self._fails_alike)
            else:
                report.notes.append(
                    "It could not be shrunk: the program does the same "
                    "whatever is in the file, so it "
                    "gets its input elsewhere. Have it read FILE by a relative path, stdin, or {}."
                )
                return
        self._confirm_smallest()
        self._describe_smallest()

    def _agreeing(self, matches: list[Match]) -> list[Match]:
        """Those of the mistakes that the program's picture does not rule out."""
        picture = self.first.picture
        if picture is None:
            return matches
        if picture.verdict == "wrong":
            return [
                m for m in matches if any(m.mistake is drawn.mistake for drawn in picture.matches)
            ]
        right = self.case.puzzle.answers().extras["picture"]
        return [match for match in matches if match.replay.end.fields["picture"] == right]

    def _changes(self) -> Iterator[tuple[str, str, bytes]]:
        trials, text = self.trials, decode(self.trials.original).rstrip()
        for ending, words in _ENDINGS.items():
            yield "ending", words, trials.saved(text, ending)
        yield "ending", "LF line ends", trials.saved(text, newline="\n")
        if self.edits.write(self.case.model).rstrip() != text:
            tidy = trials.attempt(trials.saved(self.edits.write(self.case.model)))
            if tidy.passes(trials.parts):
                self.report.notes.append(
                    "It passes once the file is in the site's own plain format."
                )
                return
        for change, words, changed in self.edits.harmless(self.case.model, Random(0)):
            yield change, words, trials.saved(changed)

    def _seek_cures(self) -> None:
        for change, words, data in self._changes():
            # Each extra outcome helps to tell which mistake makes a program crash.
            wanted = change not in self.cured or (self.crashed and change == "orientation")
            if (
                wanted
                and self.trials.attempt(data).passes(self.trials.parts)
                and change not in self.cured
            ):
                self.cured.add(change)
                self.report.findings.append(
                    Finding("cure", f"It passes with {words}.", {"change": change})
                )

    def _crashing_alike(self) -> list[Match]:
        """The mistakes that get stuck on just those inputs where the program crashed."""
        crashes = [not trial.passes(self.trials.parts) for trial in self.trials.history]
        if all(crashes) or "ending" in self.cured:
            return []
        return distinct(
            match
            for n, match in enumerate(self.case.suspects)
            if "error" in match.replay.end.fields
            and all(
                ("error" in self._variant(trial, n).replay.end.fields) == crashed
                for trial, crashed in zip(self.trials.history, crashes, strict=True)
            )
        )

    def _variant(self, trial: Trial, index: int) -> Match:
        """The same variant of the same mistake, on another input."""
        mistake = self.case.suspects[index].mistake
        nth = sum(match.mistake is mistake for match in self.case.suspects[:index])
        replays = list(mistake.replays(trial.case.model))
        return Match(mistake, replays[min(nth, len(replays) - 1)])

    def _reads_the_substitute(self) -> bool:
        """Whether putting something else in the file changes what the program does."""
        if self.cured:
            return True
        fresh = part_of(self.case.puzzle.name, "generate").generate(Random(0)).text
        probes = [self.trials.saved(fresh), *[b"?\n"] * self.crashed]
        # Judged as if nothing had changed, so that only answers count, and no timing.
        others = (
            judge(self.case, data, self.trials.run(data), self.trials.parts) for data in probes
        )
        return any(other.gist != self.first.gist for other in others)

    def _fails_alike(self, text: str) -> bool | None:
        """Whether the program fails on this input as on the user's; None if not worth a run."""
        try:
            known = [match.mistake for match in self.report.matches]
            model = self.trials.reread(text.encode()).model
            if known and not any(replay.bites for m in known for replay in m.replays(model)):
                return None
            trial = self.trials.attempt(self.trials.saved(text))
        except InputError:
            return False
        first, part = self.first, self.part
        if self.crashed:
            alike = trial.run.signature == first.run.signature and not trial.passes(
                self.trials.parts
            )
        else:
            alike = trial.right.get(part) is False and trial.way(part) == first.way(part)
            alike = alike and trial.run.failure == first.run.failure and self._same_mistake(trial)
        # A small input that breaks what worked has hit one of the program's assumptions instead.
        alike = alike and all(
            trial.right.get(p, not self.crashed) for p in first.right if first.right[p]
        )
        if alike:
            self.smallest = trial
        return alike

    def _same_mistake(self, trial: Trial) -> bool:
        """Whether a known mistake that explained the first result explains this one too."""
        names, got = {match.mistake.name for match in self.report.matches}, trial.got[self.part]
        found = (
            trial.picture.matches
            if got == PICTURE and trial.picture
            else trial.case.giving({self.part: got})
        )
        return not names or any(match.mistake.name in names for match in found)

    def _confirm_smallest(self) -> None:
        """Trust a small crash only if the same cure works; otherwise its size may be to blame."""
        small, cures = self.smallest, self.cured & {"orientation"}
        if not (self.crashed and cures) or small is self.first:
            return
        self.smallest = self.first
        with suppress(SpentError):
            for seed in range(2):
                for change, _, text in self.edits.harmless(small.case.model, Random(seed)):
                    if change in cures and self.trials.attempt(self.trials.saved(text)).passes(
                        self.trials.parts
                    ):
                        self.smallest = small
                        return

    def _describe_smallest(self) -> None:
        report, small = self.report, self.smallest
        size = self.edits.size(small.case.model)
        if small is self.first and not self.edits.is_small(small.case.model):
            report.notes.append(
                f"In {plural(self.trials.runs, 'run')}, no smaller input failed in the same way."
            )
            return
        report.reproducer, report.failing_part = small.data, self.part
        report.notes.append(f"It fails in the same way on {size}:")
        report.notes += [f"  {note}" for note in _readings(small)]
        if self.crashed:
            report.notes.append(
                f"  The program {small.run.failure}; part {self.part} should "
                f"be {small.case.expected[self.part]}."
            )
        elif small.picture and not small.right[2]:
            report.notes += [
                f"  {note}"
                for note in small.case.diagnose.side_by_side(small.case, small.run.stdout)
            ]
        wrong = {part: got for part, got in small.got.items() if not small.right[part]}
        if not report.matches:  # which know better
            report.add(Report(findings=self.case.diagnose.traced(self.case, small.case, wrong)))
