"""Find where a Python program goes wrong: the smallest patch that makes it right on every input.

A true value for one function or loop shows which code is at fault, and what it should give. An
edit of the source then shows the line.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from solvers.debugger.check.experiment import Edit, Experiment, Patches, ProbeMode
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import NoAnswer
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.fix import Fix, Form, Values
from solvers.debugger.check.search.proposals import Proposal, innermost_first, proposals
from solvers.debugger.check.search.screening import Screening
from solvers.debugger.check.search.source_edits import Coverage, SourceEdit
from solvers.debugger.check.search.survey import Survey

_VALUES_SECONDS, _EDITS_SECONDS, _RERUN_SECONDS = 5, 30, 10
_AT_ONCE = 300  # edits, after which those that pass are looked into
_CONFIRMED = 4  # of those, which are run in full
_FIRST_BUGS = 2  # true values that are built on, in search of a second bug in the same part
_SURVEYED_BYTES = 2500
_COVERED = 3  # passing inputs whose lines are compared with the example's


class FixSearch:
    """The search for fixes, on top of `earlier` patches. Inputs come smallest first."""

    def __init__(
        self, lab: Lab, failing: Sequence[Result], passing: Sequence[Result], earlier: Patches = ()
    ) -> None:
        self._lab, self._failing, self._passing, self._earlier = lab, failing, passing, earlier
        self._example = failing[0]
        self.coverage = Coverage(self._watched(self._example, ProbeMode.COVERAGE).run.events)
        self._screening = Screening(lab, failing, passing, self.coverage.libraries, bool(earlier))
        self._past_a_crash: list[Proposal] = []
        self.is_cured_by_picture = False

    def _watched(self, on: Result, mode: ProbeMode) -> Result:
        return self._lab.run(Experiment(on.data, self._earlier, mode))

    @cached_property
    def surveyed(self) -> Result:
        """The survey's run. A larger input shows more of what each function does."""
        small = [it for it in self._failing if len(it.data) < _SURVEYED_BYTES]
        return self._watched(small[-1] if small else self._example, ProbeMode.SURVEY)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.surveyed.run.events)

    def fixes(self, may_edit: bool) -> list[Fix]:
        """Return a fix for each of up to two bugs."""
        # An edited program might do anything, so it is never run unconfined.
        may_edit = may_edit and self._lab.first.run.is_confined
        if fix := self._smallest(may_edit):
            if self._lab.is_right(fix.after):
                return [fix]
            more = self._after(fix, may_edit)
            # Any edit that steps round a crash lets the program print an answer that it had.
            is_past = fix.proposal and not (fix.edit or fix.after.run.failed)
            first = self._lab.first
            if more or is_past or self._lab.part in first.answers or not first.run.failed:
                return [fix, *more]
        for proposal in self._past_a_crash[:_FIRST_BUGS]:
            step = self._with_true_value(proposal, must_cure=False)
            if step and self._lab.part in step.after.answers and (more := self._after(step, False)):
                return [step, *more]
        return []

    def suspect(self) -> Fix | None:
        """Return a function that returns a wrong fold, whether or not that is the whole fault."""
        for it in proposals(self.survey):
            is_fold = it.patch[1:3] == (("return",), "fold") and it.patch.option == "either"
            is_tried = is_fold and it.span.kind == "function" and it.likeness < 1
            if is_tried and (fix := self._with_true_value(it, must_cure=False)) and fix.values:
                theirs, true = fix.values.theirs.grid, fix.values.true.grid
                # One that is never right is still a fold, if it leaves as many dots as it should.
                if it.likeness or (theirs and true and len(theirs.dots) == len(true.dots)):
                    return fix
        return None

    def _after(self, first: Fix, may_edit: bool) -> list[Fix]:
        """Return the fix of whatever is still wrong, if one is found."""
        if any(isinstance(it, Edit) and "\n" in it.new for it in first.patches):
            return []  # as the lines below it have other numbers now
        lab = self._lab
        inputs = sorted([*self._failing, *self._passing], key=lambda it: len(it.data))
        results = lab.run_all((Experiment(it.data, first.patches) for it in inputs), _RERUN_SECONDS)
        failing = [it for it in results if not lab.is_right(it)] or [first.after]
        search = FixSearch(lab, failing, list(filter(lab.is_right, results)), first.patches)
        return list(filter(None, [search._smallest(may_edit)]))

    def _smallest(self, may_edit: bool) -> Fix | None:
        by_value, now = self._by_true_value(), self._lab.clock
        edits = self.coverage.edits(self._suspects()) if may_edit else []
        if by_value is None or (proposal := by_value.proposal) is None:
            return self._by_edit(edits, now() + _EDITS_SECONDS)
        until = now() + _EDITS_SECONDS / (1 if proposal.is_whole_stage else 2)
        inside = {it: None for it in edits if self.survey.reaches(proposal.span, it.path, it.line)}
        if fix := self._by_edit(list(inside), until):
            return fix._replace(proposal=proposal, values=by_value.values)
        if proposal.is_helper:  # which is wrong by itself, so any other edit only makes up for it
            return by_value
        return self._by_edit([it for it in edits if it not in inside], until) or by_value

    def _suspects(self) -> set[tuple[str, int]]:
        """Return the lines that passing inputs skip, and after a right part 1 the last lines."""
        lines = self.coverage.lines
        passed = [
            set(Coverage(self._watched(it, ProbeMode.COVERAGE).run.events).lines)
            for it in self._passing[:_COVERED]
        ]
        found = {line for line in lines if 2 * sum(line not in it for it in passed) > len(passed)}
        is_late = self._lab.first.right_parts and not (
            self._lab.first.run.failed or self.is_cured_by_picture
        )
        return found.union(lines[-len(lines) // 4 :] if is_late else ())

    def _by_edit(self, edits: Sequence[SourceEdit], until: float) -> Fix | None:
        """Return the first edit that makes the program right; or else one that cures one part."""
        one_part = None
        for some in _batches(edits):
            screened = self._screening.screened([self._with(it) for it in some], until)
            cures = [some[it] for it in screened.cures if one_part is None or it in screened.whole]
            fix = _fullest(map(self._with_edit, cures[:_CONFIRMED]))
            fix = fix or self._by_twins([some[it] for it in screened.partial], edits, until)
            if fix and fix.edit and self._lab.is_right(fix.after):
                return fix._replace(rivals=self._rivals(fix.edit, cures))
            one_part = one_part or fix
        return one_part

    def _with_edit(self, edit: SourceEdit) -> Fix | None:
        fix = self._screening.confirmed(self._with(edit))
        return fix and fix._replace(edit=edit)

    def _by_twins(
        self, partial: Sequence[SourceEdit], edits: Sequence[SourceEdit], until: float
    ) -> Fix | None:
        """Code for rows is often copied for columns, and its slip with it."""
        pairs = [(one, it) for one in partial for it in edits if one.is_twin_of(it)][:_AT_ONCE]
        cures = self._screening.screened([self._with(*it) for it in pairs], until).cures
        for pair in (pairs[it] for it in cures[:_CONFIRMED]):
            if fix := self._screening.confirmed(self._with(*pair)):
                edit, twin = sorted(pair, key=lambda it: it.line)
                return fix._replace(edit=edit, twin=twin)
        return None

    def _with(self, *edits: SourceEdit) -> Patches:
        return (*self._earlier, *(it.edit for it in edits))

    def _rivals(self, edit: SourceEdit, cures: Sequence[SourceEdit]) -> list[SourceEdit]:
        others = [it for it in cures if it.path == edit.path and it.line != edit.line][:1]
        return [it for it in others if self._screening.confirmed(self._with(it))]

    def _by_true_value(self) -> Fix | None:
        lab, found = self._lab, proposals(self.survey)
        if isinstance(lab.first.outcomes[lab.part], NoAnswer) or lab.question.by_state:
            # To write what is missing for it would show a program to be unfinished, not wrong.
            found = [it for it in found if not (it.span.is_stub or it.is_whole_stage)]
        seconds = max(_VALUES_SECONDS, 50 * (lab.usual_seconds(self._example.data) or 0))
        candidates = [(*self._earlier, it.patch) for it in found]
        screened = self._screening.screened(candidates, min(lab.clock() + seconds, lab.deadline))
        self._past_a_crash = innermost_first([found[it] for it in screened.answer], self.survey)
        cures = [found[it] for it in screened.cures if found[it].patch.rule != "picture"]
        self.is_cured_by_picture = len(cures) < len(screened.cures)
        best = innermost_first(cures, self.survey)[:_CONFIRMED]
        return _fullest(map(self._with_true_value, best))

    def _with_true_value(self, proposal: Proposal, must_cure: bool = True) -> Fix | None:
        patches, screening = (*self._earlier, proposal.patch), self._screening
        events = self._lab.run(Experiment(self._example.data, patches), spare=True).run.events
        changed = [it[2:] for it in events if it[0] == "patched" and it[1] == proposal.span.key]
        if not changed:
            return None
        make, *forms = changed[0]
        theirs, true, *operands = (Form(*it) for it in forms)
        fix = screening.confirmed(patches) if must_cure else Fix(patches, screening.on_own(patches))
        values = Values(theirs, true, operands, make, self._example)
        return fix and fix._replace(proposal=proposal, values=values)


def _fullest(fixes: Iterable[Fix | None]) -> Fix | None:
    """Return the first that cures every failing input; failing that, the first."""
    partial = None
    for fix in filter(None, fixes):
        if fix.cured == fix.failing:
            return fix
        partial = partial or fix
    return partial


def _batches(edits: Sequence[SourceEdit]) -> Iterator[Sequence[SourceEdit]]:
    for _, group in groupby(edits, lambda it: it.size):
        alike = list(group)
        yield from (alike[start : start + _AT_ONCE] for start in range(0, len(alike), _AT_ONCE))
