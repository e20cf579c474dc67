"""Find why a program fails: by experiments from outside, and from a recording of its own code."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from solvers.check.audit import Evidence, Suspect
from solvers.check.jigsaw import audit as jigsaw_audit
from solvers.check.jigsaw import experiments as jigsaw
from solvers.check.lab import Lab
from solvers.check.mirrors import audit as mirrors_audit
from solvers.check.mirrors import experiments as mirrors
from solvers.check.origami import audit as origami_audit
from solvers.check.origami import experiments as origami
from solvers.check.report import Finding, Report, Spot
from solvers.check.trial import Trial, judge
from solvers.check.trials import Trials
from solvers.errors import InputError
from solvers.recorder.traced import program_of

_MOST = 3


@dataclass(frozen=True)
class Methods:
    """Experiments are made on the user's input, or on the smallest failing one."""

    suspects: Callable[[Evidence], Iterator[Suspect]]
    on_input: Callable[[Lab], None] = lambda _: None
    on_smallest: Callable[[Lab, Trial], None] = lambda _, __: None
    runs_on_smallest: int = 0
    records_smallest: bool = False  # where the bug is in numbers, which need every line


METHODS = {
    "jigsaw": Methods(jigsaw_audit.suspects, jigsaw.experiment),
    "origami": Methods(origami_audit.suspects, origami.experiment),
    "mirrors": Methods(
        mirrors_audit.suspects,
        on_smallest=mirrors.experiment,
        runs_on_smallest=8,
        records_smallest=True,
    ),
}


def _likeliest(found: Iterator[Suspect]) -> list[Suspect]:
    """Causes before what may be harmless, and one for each step."""
    by_step: dict[int, Suspect] = {}
    for suspect in sorted(islice(found, 2 * _MOST), key=lambda each: not each.is_cause):
        by_step.setdefault(suspect.step, suspect)
    return [*by_step.values()][:_MOST]


def look_inside(trials: Trials, trial: Trial, part: int, report: Report) -> None:
    """Add the `code` findings, if the program is Python and fails alike when it is recorded."""
    try:
        capture, run = trials.record(trial.data)
        traced = program_of(capture, trials.command, given=trial.data)
    except InputError:
        return
    again = judge(trial.case, trial.data, run, trial.question)
    if report.reason == "varies" and (again.is_wrong or run.failure):
        trial = again
    elif (again.got, bool(run.failure)) != (trial.got, bool(trial.run.failure)):
        report.notes.append("Its code was not examined: when recorded, it gave another result.")
        return
    evidence = Evidence(traced, trial, part, report)
    suspects = _likeliest(METHODS[trial.case.puzzle.name].suspects(evidence))
    ended = evidence.trace.steps[-2]
    if not suspects and ended.kind == "error" and "line" in ended.fields:
        text = f"It ends here, though the fault may lie earlier: {ended.fields['error']}"
        suspects = [Suspect(evidence.trace.last, text, is_cause=False)]
    for suspect in suspects:
        fields = evidence.fields(suspect.step)
        line = suspect.line or fields["line"]
        place = {"file": fields["file"], "line": line, "function": fields["function"]}
        text = f"{suspect.text} ({PurePath(fields['file']).name} line {line})"
        finding = Finding(
            "code",
            text,
            place | {"step": suspect.step, "source": evidence.source(suspect.step, line)},
        )
        report.findings.append(finding)
        if suspect is suspects[0]:
            report.spot = Spot(traced, evidence.trace, suspect.step, suspect.truth)
            if suspect.is_cause:
                report.causes = [text, *(cause for cause in report.causes if cause not in text)]
