"""Check a program: run it once, and if it is not right, look for a cause that can be proved."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from solvers.debugger.check.judgement import Judgement, Match
from solvers.debugger.check.lab import Experiment, Lab, ProbeMode
from solvers.debugger.check.outcome import NoAnswer, Raised, TimedOut, Unreadable
from solvers.debugger.check.proof import Cause, Fact, Hypothesis, RuledOut, prove
from solvers.debugger.check.puzzles.methods import METHODS
from solvers.debugger.check.result import Result
from solvers.debugger.check.search import circumstances, known, savings
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import endings, recorded
from solvers.debugger.check.search.interventions import Patcher
from solvers.debugger.check.search.proposals import POSSIBLE, REMOTE
from solvers.debugger.check.search.report import Report, Verdict
from solvers.debugger.check.shrink import smallest_failing, study_for
from solvers.debugger.running.run import Refused

_HANG = 6  # seconds, after which a run on a small input is more than slow
_AFTER_PROOF = 5  # seconds, for the tables and the reproducer
_MONSTER = re.compile(r"#[ .]{4}##[ .]{4}##|#\.\{4\}##|\(0, ?18\)|\(18, ?0\)")


def diagnose(lab: Lab, inside: bool = True, records: bool = False) -> Report:
    """If `inside`, a Python program's own code is examined too. If it `records`, it is traced."""
    report = _diagnosed(lab, inside)
    if records and report.has_line and report.study:
        report = replace(report, traced=recorded(lab, report.study))
    first = report.first or lab.first
    parts = sorted(first.answers)
    if report.reason is Reason.REFUSED:
        parts = []
    if report.reason in (Reason.SLOW, Reason.PROMPTS):  # what it printed on its way may be anything
        parts = [
            part
            for part in parts[:1]
            if first.answers[part].is_labelled or part in first.right_parts
        ]
    judged = replace(report.judgement, parts=parts)
    report = replace(report, first=first, judgement=judged, question=lab.question)
    return replace(report, runs=lab.runs, faults=lab.faults)


def _diagnosed(lab: Lab, inside: bool) -> Report:
    first = lab.first
    if first.run.ending == Refused() and not first.answers:
        return Report(Verdict.UNREADABLE, reason=Reason.REFUSED)
    if not lab.may_repeat:
        # Only smaller inputs could tell a slow program from one that hangs.
        verdict = Verdict.UNREADABLE if first.run.stopped else _verdict(first)
        return Report(verdict, reason=None if first.is_right else Reason.UNCONFINED)
    if not first.is_right:
        if prompt := circumstances.prompt_of(lab):
            return Report(Verdict.UNREADABLE, reason=Reason.PROMPTS, prompt=prompt)
        if first.run.stopped and (slow := _only_slow(lab)):
            return (inside and _patched_in_time(lab, slow)) or slow
        if circumstances.ignores_the_input(lab):
            return _whatever_the_input(lab, inside)
        circumstances.drop_fixed_numbers(lab)
    if lab.first.is_unplaced:
        lab.ask(lab.question._replace(likelier=min(lab.first.answers)))
    verdict = _verdict(lab.first)
    if verdict in (Verdict.WRONG, Verdict.CRASHED):
        return CauseSearch(lab, inside).report(verdict)
    if any(isinstance(it, Unreadable) and it.candidates for it in lab.first.outcomes.values()):
        return Report(verdict, reason=Reason.AMBIGUOUS)
    report = Report(verdict, reason=None if verdict is Verdict.RIGHT else Reason.NO_ANSWER)
    is_halfway = lab.case.puzzle.name == "jigsaw" and lab.first.outcomes.get(2) == NoAnswer()
    is_halfway &= first.run.ending != Refused()
    return _unfinished(lab, report) if inside and (report.reason or is_halfway) else report


def _verdict(first: Result) -> Verdict:
    if first.is_right:
        return Verdict.RIGHT
    has_crashed = any(isinstance(it, Raised | TimedOut) for it in first.outcomes.values())
    gave_up = first.is_wrong and "assert" in first.stderr.text[-2000:].lower()
    if has_crashed and not gave_up:
        return Verdict.CRASHED
    return Verdict.WRONG if first.is_wrong else Verdict.UNREADABLE


def _only_slow(lab: Lab) -> Report | None:
    """Slow is not faulty. It only hangs if it also runs out of time on a small input."""
    ended = []
    for text in lab.case.edits.tiny(lab.case.model):
        ended.append(lab.run(Experiment(lab.saved(text)), patience=min(lab.setup.timeout, _HANG)))
        if ended[-1].run.stopped:
            return None
    if not ended:
        return None
    best, part1 = max(ended, key=lambda it: it.is_right), lab.first.answers.get(1)
    is_wrong = part1 is not None and part1.is_labelled and not part1.is_right
    return Report(Verdict.WRONG if is_wrong else Verdict.UNREADABLE, reason=Reason.SLOW, other=best)


def _patched_in_time(lab: Lab, slow: Report) -> Report | None:
    """It is more than slow if it fails on a small input, and one patch cures both that and this."""
    small = slow.other
    if small is None or not (small.run.failed or small.is_wrong):
        return None
    lab.ask(lab.question._replace(is_experiment=True))
    patcher = Patcher(lab, small, varies=False)
    # Only the likeliest, since a right program that counts on a real size fails there too.
    guesses = patcher.hypotheses(below=POSSIBLE)
    if cause := next(filter(None, (prove(lab, guess) for guess in guesses)), None):
        return Report(Verdict.CRASHED, cause=cause, study=small, failing_part=lab.part)
    return None


def _whatever_the_input(lab: Lab, inside: bool) -> Report:
    first, verdict = lab.first, _verdict(lab.first)
    if any(it.kind == "send" for it in first.run.refusals):  # it may have wanted its input
        return Report(Verdict.UNREADABLE, reason=Reason.REFUSED)
    example = circumstances.own_example(lab) if inside else None
    if example and lab.first.is_right:
        return Report(verdict, first=first, seen=[example], reason=Reason.ALWAYS_FAILS)
    if example:
        report = CauseSearch(lab, inside).report(verdict)
        return replace(report, first=first, seen=[example, *report.seen])
    reason = Reason.ALWAYS_FAILS if first.run.failed else Reason.INPUT_UNREAD
    return replace(CauseSearch(lab, inside, reads_input=False).report(verdict), reason=reason)


def _unfinished(lab: Lab, report: Report) -> Report:
    """With no answer, it is only wrong if it holds an impossible state, or a patch gives it one."""
    first, outcome = lab.first, lab.first.outcomes[lab.part]
    events = lab.run(Experiment(lab.original, watch=ProbeMode.STATES), spare=True).run.events
    progress = lab.case.states.progress_in(lab.case.model, events)
    report = replace(report, seen=[progress] if progress else [], first=first)
    sources = "".join(event[2] for event in events if event[0] == "file")
    has_tried = False
    if isinstance(outcome, NoAnswer) and not outcome.is_unwritten:
        has_tried = bool(outcome.instead or _MONSTER.search(sources))
    is_wrong = progress is not None and progress.is_wrong
    if is_wrong and not has_tried:
        lab.ask(lab.question._replace(by_state=True, parts=(1, 2)))
    if sources and (is_wrong or has_tried):
        found = CauseSearch(lab, inside=True, varies_inputs=False).report(Verdict.WRONG)
        if found.cause or is_wrong:
            return replace(found, seen=[*report.seen, *found.seen], first=first, complete=False)
    return replace(report, complete=progress is None)


class CauseSearch:
    """The search for the cause of one failure. It tries the cheapest, most exact guesses first."""

    def __init__(
        self, lab: Lab, inside: bool, reads_input: bool = True, varies_inputs: bool = True
    ) -> None:
        self.lab, self.inside, self.methods = lab, inside, METHODS[lab.case.puzzle.name]
        lab.ask(lab.question._replace(is_experiment=True))
        self.look = known.first_look(lab.first)
        self.study = study_for(lab) if reads_input else lab.first
        self.again = circumstances.varies(lab, self.study)
        self.varies_inputs = varies_inputs and reads_input and not self.again
        self.seen: list[Fact] = []
        self._has_observed = False

    def report(self, verdict: Verdict) -> Report:
        lab = self.lab
        cause = next(filter(None, (prove(lab, guess) for guess in self._hypotheses())), None)
        if cause:
            lab.hurry(_AFTER_PROOF)
        if not (cause and isinstance(cause.claim, savings.Saving)):
            self._observe()
        judgement = self._judgement(cause)
        return Report(
            verdict,
            judgement,
            cause=cause,
            seen=[fact for fact in self.seen if not (cause and fact == cause.claim)],
            reason=Reason.VARIES if self.again else None,
            other=self.again,
            study=self.study,
            reproducer=self._reproducer(judgement) if self.varies_inputs else None,
            failing_part=lab.part,
        )

    def _hypotheses(self) -> Iterator[Hypothesis]:
        lab = self.lab
        if not lab.first.right_parts:
            yield from self._savings()
        patcher = Patcher(lab, self.study, bool(self.again)) if self.inside else None
        if patcher and self.study is not lab.first and self._counts_on_the_size(patcher):
            self.study, patcher = lab.first, Patcher(lab, lab.first, bool(self.again))
        if patcher:
            self.seen += endings(patcher.watched.run, patcher.survey)
            yield from patcher.hypotheses(below=REMOTE)
            yield from patcher.second_bugs()
        if lab.first.right_parts and not lab.first.run.stopped:  # so it is less likely
            yield from self._savings()
        if self.varies_inputs:
            yield from known.hypotheses(lab, self.look)
            yield from self.methods.hypotheses(lab, self.study, self._observe())
        if patcher:
            if patcher.cured_by_picture():
                self.seen.append(
                    RuledOut("the search for monsters, as it is right on the true picture")
                )
            yield from patcher.hypotheses()

    def _savings(self) -> Iterator[Hypothesis]:
        if self.varies_inputs:
            yield from savings.hypotheses(self.lab, self.study)
            if not self.lab.is_spent:
                self.seen.append(RuledOut("how the file is saved"))

    def _counts_on_the_size(self, patcher: Patcher) -> bool:
        """Return whether it may fail on the small input only because its source has a real one's
        size.
        """
        source = re.sub(r"#[^\n\"']*", "", "".join(patcher.survey.sources.values()))
        numbers = {*map(int, re.findall(r"\b\d{1,9}\b", source))}
        small = [it for it in self.lab.history if len(it.data) < 2 * len(self.study.data)]
        sizes = self.lab.case.edits.sizes(self.lab.case.model)
        return not numbers.isdisjoint(sizes) and not any(map(self.lab.is_right, small))

    def _observe(self) -> list[Fact]:
        if self.varies_inputs and not self._has_observed:
            self._has_observed = True
            self.seen += [*self._cures(), *self.methods.observe(self.lab, self.study)]
        return self.seen

    def _cures(self) -> Iterator[Fact]:
        cured = set()
        for change, words, text in self.lab.case.edits.harmless(self.study.case.model, Random(0)):
            if change not in cured and self.lab.is_right(self.lab.on(text)):
                cured.add(change)
                yield savings.Cured(change, words)

    def _judgement(self, cause: Cause | None) -> Judgement:
        """Return the first judgement, with the mistakes that have stood up to tests since."""
        case, claim = self.lab.case, cause and cause.claim
        matches = (
            [claim] if isinstance(claim, Match) else known.surviving(self.lab, self.look.matches)
        )
        look = replace(self.look, matches=matches)
        if look.named and self.lab.first.is_wrong:
            return look.joined(
                Judgement(findings=case.judging.first_divergence(case.model, look.named).findings)
            )
        return look

    def _reproducer(self, judgement: Judgement) -> Result | None:
        found = smallest_failing(self.lab, self.study, judgement.named and judgement.named.mistake)
        is_smaller = found is not self.lab.first or found.case.edits.is_small(found.case.model)
        return found if is_smaller else None
