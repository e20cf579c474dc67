"""The steps of a page, as plain data for player.js."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.steps.step import CHAPTER, DETAIL, MOVE, title_of
from solvers.steps.trace import beyond
from solvers.words import printable
from tui.draw.camera import Camera
from tui.export.page.shots import Shots, sight_of
from tui.export.page.sides import Side, sides_of
from tui.export.page.store import Table
from tui.viewer.control.pacing import seconds_of
from tui.viewer.render.recording import Recording

if TYPE_CHECKING:
    from tui.export.page.state import States

SIZE, _VERSUS_SIZE = (56, 52), (44, 48)  # in columns of text, which a phone can just read
# A solve with more details than the first has pictures drawn for only the second, to save time.
_MANY_DETAILS, _DRAWN_DETAILS = 5000, 120


class Data(NamedTuple):
    """`borrows_from` is the number of the first step that has no picture of its own."""

    tables: dict[str, Any]
    blob: bytes
    borrows_from: int | None


def data_of(recording: Recording, kept: Sequence[int], progress: Callable[[int], None]) -> Data:
    trace, versus, sides = recording.trace, recording.versus, sides_of(recording)
    drawing = _Drawing(recording, kept)
    moves = trace.at_level(MOVE)
    stops = {kept[0], kept[-1], *(n for n in kept if beyond(moves, n - 1, 1) == n)}
    details = [index for index in kept if index not in stops]
    is_long = len(details) > _MANY_DETAILS and not drawing.states
    undrawn = set(details[_DRAWN_DETAILS:] if is_long else ())
    steps: list[dict[str, Any]] = []
    last_stop = last = kept[0]
    for done, index in enumerate(kept):
        step, is_stop = trace.steps[index], index in stops
        differs = bool(versus and versus.differs_at(index))
        views = [drawing.words(side, index) for side in sides]
        if index not in undrawn:
            for side, view in zip(sides, views, strict=True):
                view |= drawing.pictures(side, index, last_stop if is_stop else last)
        row = {"number": trace.numbers[index], "kind": step.kind, "views": views}
        row["level"] = MOVE if is_stop else DETAIL
        if step.level == CHAPTER:
            row["chapter"] = printable(title_of(step))
        if differs:
            row["differs"] = True
        if warnings := recording.warnings_at(index):
            row["warnings"] = [printable(warning) for warning in warnings[:20]]
        steps.append(row)
        last = index
        if is_stop:
            last_stop = index
        progress(done)
    tables = drawing.tables() | {
        "steps": steps,
        "sides": [{"title": printable(side.title), "ink": side.ink} for side in sides],
        "total": trace.numbers[-1],
        "opening": trace.numbers[recording.opening],
        "answers": _answers(recording),
    }
    borrows_from = trace.numbers[min(undrawn)] if undrawn else None
    return Data(tables, bytes(drawing.shots.store.arrays.blob), borrows_from)


def _answers(recording: Recording) -> list[tuple[int, str, str | None]]:
    """For each part: the step that gives it, its value, and a mistake's if that is another."""
    trace, answers = recording.trace, []
    for part, (index, value) in enumerate(recording.answers, 1):
        wrong = value
        if recording.versus:
            wrong = recording.versus.comparison.faulty.steps[-1].fields.get(f"part{part}")
        right, other = (printable(str("none" if it is None else it)) for it in (value, wrong))
        answers.append((trace.numbers[index], right, None if wrong == value else other))
    return answers


class _Drawing:
    """Fills the tables that the steps refer to."""

    def __init__(self, recording: Recording, kept: Sequence[int]) -> None:
        self.recording, self.files = recording, Table()
        self.states: States | None = None
        self.shots = Shots(recording.scene, _VERSUS_SIZE if recording.versus else SIZE)
        self.kinds: Counter[tuple[str, int]] = Counter()
        self.seconds: dict[str, float] = {}
        for step in (recording.trace.steps[index] for index in kept):
            self.kinds[step.kind, step.level] += 1
            self.seconds[step.kind] = seconds_of(step, recording.scene.seconds)
        self._stills: dict[tuple[bool, int], tuple[int, int]] = {}
        if recording.arrangement is not None:
            from tui.export.page import state  # only a trace needs the recorder

            self.states = state.States(self.shots.store.arrays)

    def words(self, side: Side, index: int) -> dict[str, Any]:
        view: dict[str, Any] = {"text": printable(side.sentence_at(index))}
        if origin := side.origin_at(index):
            view["at"] = self.files[origin.file, side.sources.get(origin.file, "")], origin.line
        if self.states:
            view["state"] = self.states.add(side.step_at(index))
        return view

    def pictures(self, side: Side, index: int, earlier: int) -> dict[str, Any]:
        shots, step, before = self.shots, side.step_at(index), side.step_at(earlier)
        camera = self._camera(side, index)
        marks = side.marks_at(index, sight_of(camera))
        shot = self._stills[side.is_other, index] = shots.still(step, camera, marks.layers)
        view: dict[str, Any] = {"still": shot, "legend": shots.legend(step)}
        if marks.note:
            view["note"] = marks.note
        has_moved = side.index_at(index) != side.index_at(earlier)
        if has_moved and shot != self._stills.get((side.is_other, earlier)):
            main = self.recording.trace.steps[index]
            if keys := shots.keys(step, before, camera, self.kinds[main.kind, main.level]):
                view["keys"] = keys
        return view

    def _camera(self, side: Side, index: int) -> Camera:
        """Both sides share one where they can, so that the eye can compare them."""
        step, main = side.step_at(index), self.recording.trace.steps[index]
        lattice = self.recording.scene.inspector.lattice
        if side.is_other and "error" not in step.fields and lattice(step) == lattice(main):
            step = main
        return self.shots.camera_on(step)

    def tables(self) -> dict[str, Any]:
        shots, store = self.shots, self.shots.store
        tables: dict[str, Any] = {
            "size": shots.size,
            "seconds": self.seconds,
            "arrays": store.arrays.rows,
            "layers": [*store.layers],
            "pictures": [*store.pictures],
            "cameras": [*shots.cameras],
            "legends": [*shots.legends],
            "sources": [(printable(PurePath(name).name), text) for name, text in self.files],
        }
        if self.states:
            from tui.export.page.state import helpers_of

            helpers = helpers_of(self.recording.trace.steps[0])
            tables |= {"rows": [*self.states.rows], "panels": [*self.states.panels]}
            tables["helpers"] = helpers
        return tables
