"""Find a patch that makes a Python program right: correct results for one span of its code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.debugger.check.lab import Experiment, Lab, Patch, ProbeMode
from solvers.debugger.check.outcome import NoAnswer, PartAnswer
from solvers.debugger.check.proof import Hypothesis, Prediction
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.proposals import COARSE, Proposal, proposals
from solvers.debugger.check.search.survey import Survey
from solvers.grids.grid import Grid

_SMALLER = 16  # patches that are tried within one that cures
_FIRST_BUGS = 2  # patches that are built on, in search of a second bug
_OF_A_HELPER = ("turn", "turns", "crop", "stored_edges", "edge")


class Form(NamedTuple):
    """A value of the program's, as the probe reports it. See `probe.patching.forms`."""

    kind: str
    content: Any

    @property
    def grid(self) -> Grid | None:
        if self.kind == "PointList" and self.content:
            return Grid.of_points((y, x) for x, y in self.content)
        is_even = (
            self.kind == "TextGrid" and len(set(map(len, self.content))) == 1 and self.content[0]
        )
        return Grid.of_rows(self.content) if is_even else None


class Example(NamedTuple):
    """The first result that a patch changed: the program's own, the correct one, and the operands.

    `make` says how the program holds the first operand, for example as a numpy array.
    """

    theirs: Form
    true: Form
    operands: Sequence[Form]
    make: str


@dataclass(frozen=True)
class Patched:
    """The claim that these patches, one for each bug, cure the program.

    `after` has the run on the user's input as each patch is added.
    """

    patches: tuple[Proposal, ...]
    after: tuple[Result, ...]
    survey: Survey
    studied: Result

    def example(self, proposal: Proposal, on_study: bool = False) -> Example | None:
        for kind, *rest in (self.studied if on_study else self.after[-1]).run.events:
            if kind == "patched" and rest[0] == proposal.span.key:
                theirs, true, *operands = (Form(*form) for form in rest[2:])
                return Example(theirs, true, operands, rest[1])
        return None


class Patcher:
    """Tries patches on one failing input, on top of any `earlier` ones for another bug."""

    def __init__(
        self, lab: Lab, study: Result, varies: bool, earlier: Sequence[Proposal] = ()
    ) -> None:
        self.lab, self.study, self._varies, self._earlier = lab, study, varies, tuple(earlier)
        watched = lab.run(Experiment(study.data, self._patches(), ProbeMode.SURVEY))
        self.survey, self.watched = Survey(watched.run.events), watched
        stuck = (
            [*self.survey.recurring]
            if watched.run.stopped
            else [*filter(None, [self.survey.missed])]
        )
        found = proposals(self.survey, [] if study.is_wrong else stuck, lab.case.puzzle.name)
        if isinstance(lab.first.outcomes[lab.part], NoAnswer) or lab.question.by_state:
            # To write what is missing for it would show a program to be unfinished, not wrong.
            found = [it for it in found if not (it.span.is_stub or it.is_whole_stage)]
        taken = {it.span.key for it in earlier}
        self.proposals = [it for it in found if it.span.key not in taken]
        self._tried: dict[Proposal, Result] = {}

    def hypotheses(self, below: float = COARSE) -> Iterator[Hypothesis]:
        """For each patch that cures the small input, with any smaller one within it first."""
        for proposal in self.proposals:
            if proposal.rank < below and proposal not in self._tried and self._cures(proposal):
                for smallest in [*self._within(proposal), proposal]:
                    if self._cures(smallest):
                        yield from self._claims(smallest)

    def second_bugs(self) -> Iterator[Hypothesis]:
        """Go on from the patches that put one part right, or get it past its crash to an answer."""
        lab, was_answered = self.lab, self.lab.part in self.study.answers
        better = [it for it, result in self._tried.items() if lab.is_better(result)]
        further = [
            proposal
            for proposal, result in self._tried.items()
            if not was_answered and isinstance(result.outcomes[lab.part], PartAnswer)
        ]
        better.sort(key=lambda proposal: self.survey.size(proposal.span))
        for proposal in (better or further)[:_FIRST_BUGS]:
            yield from Patcher(lab, self.study, self._varies, [proposal]).hypotheses()
        for proposal in better:
            yield from self._claims(proposal, is_partial=True)

    def cured_by_picture(self) -> bool:
        """Return whether all that comes after the jigsaw's assembly is right."""
        return any(self._cures(it) for it in self.proposals if it.patch.rule == "picture")

    def _patches(self, *more: Proposal) -> tuple[Patch, ...]:
        return tuple(proposal.patch for proposal in (*self._earlier, *more))

    def _cures(self, proposal: Proposal) -> bool:
        self._tried[proposal] = self.lab.run(Experiment(self.study.data, self._patches(proposal)))
        return self.lab.is_right(self._tried[proposal])

    def _within(self, outer: Proposal) -> list[Proposal]:
        survey, span = self.survey, outer.span
        inner = [
            it for it in self.proposals if it.rank < COARSE and survey.is_inside(it.span, span)
        ]
        inner = [it for it in inner if survey.size(it.span) < survey.size(span)]
        if outer.patch.rule in _OF_A_HELPER:  # which is small enough
            inner = [it for it in inner if not span.encloses(it.span)]
        # What a function makes of a true result is no smaller a fault than the function.
        return sorted(
            inner[:_SMALLER],
            key=lambda it: (
                it.span.kind != "function" and it.patch.rule in _OF_A_HELPER,
                survey.size(it.span),
                len(it.patch.operands),
            ),
        )

    def _claims(self, proposal: Proposal, is_partial: bool = False) -> Iterator[Hypothesis]:
        lab, patches = self.lab, self._patches(proposal)
        holds = lab.is_better if is_partial else lab.is_right
        control, cure = Experiment(lab.original), Experiment(lab.original, patches)
        if not holds(cured := lab.run(cure, spare=True)):
            return
        steps = (
            [lab.run(Experiment(lab.original, self._patches()), spare=True)]
            if self._earlier
            else []
        )
        claim = Patched(
            (*self._earlier, proposal), (*steps, cured), self.survey, self._tried[proposal]
        )
        if claim.example(proposal) is None and proposal.patch.rule != "afresh":
            return  # it changed nothing
        further = (
            [Prediction([cure._replace(repeat=n) for n in (1, 2, 3)], holds)]
            if self._varies
            else []
        )
        if (example := claim.example(proposal)) and example.true.kind == "int":
            # Any large number may cure a bound, so the true one must do what its neighbour cannot.
            slipped = Experiment(lab.original, (*patches[:-1], proposal.patch._replace(slip=1)))
            further.append(Prediction([slipped], lambda it: bool(it.run.seconds) and not holds(it)))
        if self._earlier:  # which must be needed too
            further.append(Prediction([Experiment(lab.original, patches[-1:])], lab.fails))
        texts = lab.case.edits.frames(self.study.case.model)
        if not texts or not (self._varies or any(it.is_free_choice for it in claim.patches)):
            yield Hypothesis(claim, control, cure, further, is_partial)
            return
        # Another way of turning may only be luckier, so it must hold however the board lies.
        plain = [Experiment(lab.saved(text)) for text in texts]
        patched = [experiment._replace(patches=patches) for experiment in plain]
        yield Hypothesis(claim, control, cure, [*further, Prediction(patched, holds)], is_partial)
        # Or, since the program may have a rarer fault too, be the only way in which any does.
        needed = [Prediction(patched, holds, at_least=3), Prediction(plain, lab.fails)]
        yield Hypothesis(claim, control, cure, [*further, *needed], is_partial)
