"""Find where a Python program goes wrong: the smallest patch that makes it right on every input.

A true value for one function or loop shows which code is at fault, and what it should give. An
edit of the source then shows the line.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from solvers.debugger.check.experiment import Experiment, Patches, ProbeMode
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import NoAnswer
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.proposals import Proposal, proposals
from solvers.debugger.check.search.source_edits import Coverage, SourceEdit
from solvers.debugger.check.search.survey import Survey
from solvers.debugger.check.search.trials import Trials
from solvers.grids.grid import Grid

_VALUES_SECONDS, _EDITS_SECONDS, _CONFIRMING_SECONDS = 6, 25, 4
_AT_ONCE = 300  # patches, after which those that pass are looked into
_SCREENS, _CONFIRMED = 3, 4  # inputs of each kind that all must pass; patches that are run in full
_NEARLY_ALL = 0.8  # of the failing inputs, since a rarer bug may have the same symptom
_OF_A_HELPER = ("turn", "turns", "crop", "stored_edges", "edge", "reversal", "orientations")


class Form(NamedTuple):
    """A value of the program's, as the probe reports it. See `probe.patching.forms`."""

    kind: str
    content: Any

    @property
    def grid(self) -> Grid | None:
        if self.kind == "PointList" and self.content:
            return Grid.of_points((y, x) for x, y in self.content)
        is_even = self.kind == "TextGrid" and len(set(map(len, self.content))) == 1
        return Grid.of_rows(self.content) if is_even and self.content[0] else None


class Values(NamedTuple):
    """The first result that a patch changed: the program's own, the true one, and the operands.

    `make` says how the program holds the first operand, for example as a numpy array.
    """

    theirs: Form
    true: Form
    operands: Sequence[Form]
    make: str


class Fix(NamedTuple):
    """A true value, or an edit, or an edit within a true value, that cures one bug.

    `after` is the patched run on the user's input. It `cured` so many of the `failing` inputs, and
    `kept` so many others right.
    """

    patches: Patches
    after: Result
    cured: int
    failing: int
    kept: int
    proposal: Proposal | None = None
    values: Values | None = None
    edit: SourceEdit | None = None
    #: Edits of other lines that are no larger, and cure it too.
    rivals: Sequence[SourceEdit] = ()


class FixSearch:
    """The search for one fix, on top of `earlier` patches. Inputs come smallest first."""

    def __init__(
        self, lab: Lab, failing: Sequence[Result], passing: Sequence[Result], earlier: Patches = ()
    ) -> None:
        self._lab, self._failing, self._passing, self._earlier = lab, failing, passing, earlier
        self._example = failing[0]
        #: The true values that get the program past a crash or a hang, to a wrong answer.
        self.steps_forward: list[Proposal] = []
        self.is_cured_by_picture = False

    def _is_cure(self, result: Result) -> bool:
        """One bug may be left for a second fix. But to dodge a crash for a while is no cure."""
        lab = self._lab
        is_better = not self._earlier and lab.passes(result) and not result.run.failed
        return is_better or lab.is_right(result)

    def _watched(self, on: Result, mode: ProbeMode) -> Result:
        return self._lab.run(Experiment(on.data, self._earlier, mode))

    @cached_property
    def surveyed(self) -> Result:
        """The survey's run. A larger input shows more of what each function does."""
        few = [it for it in self._failing if len(it.data) < 2500]
        return self._watched(few[-1] if few else self._example, ProbeMode.SURVEY)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.surveyed.run.events)

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self._watched(self._example, ProbeMode.COVERAGE).run.events)

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self._lab, self.coverage.libraries, (*self._passing, self._example)[0])

    def find(self, may_edit: bool = True) -> Fix | None:
        if not self.coverage.sources:
            return None
        by_value = self._by_true_value()
        # An edited program might do anything, so it is never run unconfined.
        if not (may_edit and self._lab.first.run.is_confined):
            return by_value
        edits, proposal = self.coverage.edits(), by_value and by_value.proposal
        inside = [
            it for it in edits if proposal and self.survey.reaches(proposal.span, it.path, it.line)
        ]
        is_told = proposal is not None and not proposal.is_whole_stage
        until = self._lab.clock() + (_EDITS_SECONDS / 2 if is_told else _EDITS_SECONDS)
        if by_value and (fix := self._by_edit(inside, until)):
            return fix._replace(proposal=proposal, values=by_value.values)
        if proposal and proposal.span.kind == "function" and proposal.patch.rule in _OF_A_HELPER:
            return (
                by_value  # the helper is wrong by itself, and any other edit only makes up for it
            )
        tried = set(inside)
        return self._by_edit([it for it in edits if it not in tried], until) or by_value

    def _by_edit(self, edits: Sequence[SourceEdit], until: float) -> Fix | None:
        for _, group in groupby(edits, lambda it: it.reach):
            alike = list(group)
            for some in (alike[n : n + _AT_ONCE] for n in range(0, len(alike), _AT_ONCE)):
                candidates = [(*self._earlier, it.edit) for it in some]
                cures = [some[it] for it in self._screened(candidates, until)]
                for edit in cures[:_CONFIRMED]:
                    if fix := self._confirmed((*self._earlier, edit.edit)):
                        return fix._replace(edit=edit, rivals=self._rivals(edit, cures))
        return None

    def _rivals(self, edit: SourceEdit, cures: Sequence[SourceEdit]) -> list[SourceEdit]:
        others = [it for it in cures if it.path == edit.path and it.line != edit.line]
        return [it for it in others[:1] if self._is_cure(self._on_own((*self._earlier, it.edit)))]

    def suspect(self) -> Fix | None:
        """Return a function that returns a wrong fold, whether or not that is the whole fault."""
        for it in proposals(self.survey):
            is_fold = it.patch[1:3] == (("return",), "fold") and it.patch.option == "either"
            if is_fold and it.span.kind == "function" and 0 < it.likeness < 1:
                return self.with_true_value(it, must_cure=False)
        return None

    def _by_true_value(self) -> Fix | None:
        lab, found = self._lab, proposals(self.survey)
        if isinstance(lab.first.outcomes[lab.part], NoAnswer) or lab.question.by_state:
            # To write what is missing for it would show a program to be unfinished, not wrong.
            found = [it for it in found if not (it.span.is_stub or it.is_whole_stage)]
        candidates, answered = [(*self._earlier, it.patch) for it in found], list[int]()
        seconds = max(_VALUES_SECONDS, 50 * (lab.usual_seconds(self._example.data) or 0))
        cures = [found[it] for it in self._screened(candidates, lab.clock() + seconds, answered)]
        self.steps_forward = self._innermost([found[it] for it in sorted(answered)])
        self.is_cured_by_picture = any(it.patch.rule == "picture" for it in cures)
        for proposal in self._innermost([it for it in cures if it.patch.rule != "picture"])[
            :_CONFIRMED
        ]:
            if fix := self.with_true_value(proposal):
                return fix
        return None

    def with_true_value(self, proposal: Proposal, must_cure: bool = True) -> Fix | None:
        patches = (*self._earlier, proposal.patch)
        events = self._lab.run(Experiment(self._example.data, patches), spare=True).run.events
        changed = [it[2:] for it in events if it[0] == "patched" and it[1] == proposal.span.key]
        fix = (
            self._confirmed(patches) if must_cure else Fix(patches, self._on_own(patches), 0, 0, 0)
        )
        if not (changed and fix):
            return None
        theirs, true, *operands = (Form(*form) for form in changed[0][1:])
        return fix._replace(proposal=proposal, values=Values(theirs, true, operands, changed[0][0]))

    def _innermost(self, cures: Sequence[Proposal]) -> list[Proposal]:
        """Return first what makes a wrong value, and last what may only pass it on."""
        survey = self.survey

        def holds_another(it: Proposal) -> bool:
            is_helper = it.span.kind == "function" and it.patch.rule in _OF_A_HELPER
            return any(
                survey.is_inside(other.span, it.span)
                and not (is_helper and it.span.encloses(other.span))
                for other in cures
                if survey.size(other.span) < survey.size(it.span)
            )

        def order(it: Proposal) -> tuple[int, ...]:
            is_function = it.span.kind == "function"
            if it.is_whole_stage and not is_function:  # of which an inner loop does only a part
                return True, True, True, -survey.size(it.span)
            return it.is_whole_stage, holds_another(it), not is_function, survey.size(it.span)

        return sorted(cures, key=order)

    def _screened(
        self, candidates: Sequence[Patches], until: float, answered: list[int] | None = None
    ) -> list[int]:
        """Return the indices of those that cure the example, most other failures and every pass."""
        lab, left = self._lab, list[int]()
        for index, result in self._trials.results(self._example, candidates, until):
            if self._is_cure(result):
                left.append(index)
            elif answered is not None and lab.part in result.answers.keys() - self._example.answers:
                answered.append(index)
        misses = dict.fromkeys(sorted(left), 0)
        for on in (*_spread(self._failing[1:]), *_spread(self._passing)):
            left, until = list(misses), min(lab.clock() + _CONFIRMING_SECONDS, lab.deadline)
            for n, result in self._trials.results(on, [candidates[it] for it in left], until):
                misses[left[n]] += (not self._is_cure(result)) * (1 if on in self._failing else 2)
            misses = {index: count for index, count in misses.items() if count < 2}
        return sorted(misses, key=misses.__getitem__)

    def _on_own(self, patches: Patches) -> Result:
        return self._lab.run(Experiment(self._lab.original, patches), spare=True)

    def _confirmed(self, patches: Patches) -> Fix | None:
        """Run it as usual on the user's input, and then on all the others that there is time for."""
        lab = self._lab
        if not self._is_cure(after := self._on_own(patches)):
            return None
        failing, passing = (
            [
                *map(
                    self._is_cure,
                    lab.run_all(
                        (Experiment(it.data, patches) for it in some), _CONFIRMING_SECONDS / 2
                    ),
                )
            ]
            for some in (self._failing, self._passing)
        )
        is_fix = all(passing) and sum(failing) >= _NEARLY_ALL * len(failing)
        return Fix(patches, after, sum(failing), len(failing), len(passing)) if is_fix else None


def _spread(results: Sequence[Result]) -> Sequence[Result]:
    """Return a few of them, of all sizes."""
    return results[:: -(len(results) // _SCREENS or 1)][:_SCREENS][::-1]
