"""The assembled picture in a recorded jigsaw solver: right but unsearched, or pasted wrongly."""

from collections.abc import Iterator

from solvers.check.audit import Evidence, Suspect, nearest_turn
from solvers.check.jigsaw.diagnose import judge_grid
from solvers.check.jigsaw.frames import board_of
from solvers.grids import to_rows
from solvers.jigsaw.sea import find_monsters, picture_of
from solvers.orientation import Orientation
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted
from solvers.recorder.state import Shown


class Pictures:
    """The program's grids of the picture's size. Those that are `right` come with their frame."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, truth = evidence, picture_of(board_of(evidence.model))
        self._frames = {turn: turn.apply(truth) for turn in Orientation}
        known = {cells.tobytes(): turn for turn, cells in self._frames.items()}
        self._all = [
            shown
            for shown in evidence.grids
            if sorted(shown.grid.shape) == sorted(truth.shape)
            if 0.85 < len(shown.grid.dots) / truth.sum() < 1.4  # a canvas may be half filled
        ]
        self.right = [(s, known[key]) for s in self._all if (key := s.grid.ink.tobytes()) in known]

    @property
    def first(self) -> Shown | None:
        """Of a canvas that is still being filled, the last state is the picture."""
        unfinished = {
            each.source
            for each in self._all
            if each.source and len(each.grid.dots) > len(each.source.grid.dots)
        }
        return next((each for each in self._all if each not in unfinished), None)

    def pasted_wrongly(self, shown: Shown) -> Suspect:
        ink = shown.grid.ink
        truth = nearest_turn(Grid.of_array(self._frames[Orientation.IDENTITY]), Grid.of_array(ink))
        judged = judge_grid(self._evidence.trial.case, "\n".join(to_rows(ink)), (2,))
        said = [*judged.causes, *(each.text for each in judged.findings)][:1] if judged else []
        text = " ".join([f"The picture {quoted(shown.name)} is put together wrongly.", *said])
        return Suspect(shown.step, text, truth)

    def unsearched(self) -> Iterator[Suspect]:
        tried, monster = {turn for _, turn in self.right}, self._evidence.model.monster
        frames = self._frames
        showing = [turn for turn, cells in frames.items() if len(find_monsters(cells, monster))]
        if showing and tried.isdisjoint(showing):
            text = (
                f"The picture is right, but is only seen in {len(tried)} of its 8 orientations, "
                "and the monsters show in another."
            )
            truth = Grid.of_array(frames[showing[0]])
            yield Suspect(self.right[-1][0].step, text, truth, is_cause=False)
