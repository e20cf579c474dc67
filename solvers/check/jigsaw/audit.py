"""Where a recorded jigsaw solver first does what no true solve does."""

import re
from collections.abc import Iterator

from solvers.check.audit import Evidence, Suspect, faulty_helpers, misnamed
from solvers.check.jigsaw.diagnose import judge_grid
from solvers.check.jigsaw.frames import board_of, solved
from solvers.grids import Bits, to_rows
from solvers.jigsaw.attempts import is_seated
from solvers.jigsaw.model import Pose
from solvers.jigsaw.sea import find_monsters, picture_of
from solvers.orientation import PHRASE, Orientation
from solvers.recorder.changes import turns
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted
from solvers.recorder.state import Shown
from solvers.words import listed

Frames = dict[Orientation, Bits]  # the true picture, in each orientation

_QUARTERS, _FLIPS = [Orientation.CW, Orientation.CCW], [*Orientation][4:]


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    yield from faulty_helpers(evidence)
    yield from misnamed(evidence, r"^(?!.*(180|half|flip)).*(rot|turn)", _QUARTERS)
    yield from misnamed(evidence, r"^(?!.*rot).*flip", _FLIPS)
    yield from _uneven_crop(evidence)
    yield from _too_few_orientations(evidence)
    yield from _inward_corner(evidence)
    yield from _misfit(evidence)
    yield from _picture(evidence)


def _grid(pose: Pose) -> Grid:
    return Grid.of_array(pose.pixels)


def _own(evidence: Evidence, pose: Pose) -> Pose:
    """The pose with the check's own tile in place of the recorder's."""
    return Pose(evidence.model.tiles[pose.tile.index], pose.turn)


def _uneven_crop(evidence: Evidence) -> Iterator[Suspect]:
    side = evidence.model.side
    for shown in evidence.grids:
        if shown.change.kind == "crop" and shown.source and shown.source.pose:
            (top, left), (height, width) = shown.change.fits[0], shown.grid.shape
            cuts = [(top, side - top - height), (left, side - left - width)]
            if min(height, width) >= side - 3 and not {*cuts} <= {(0, 0), (1, 1)}:
                text = (
                    f"Tile {shown.source.pose.tile} is cropped unevenly: it keeps rows {top} to "
                    f"{top + height - 1} and columns {left} to {left + width - 1}, "
                    f"not 1 to {side - 2}."
                )
                yield Suspect(shown.step, text, Grid.of_array(shown.source.pose.pixels[1:-1, 1:-1]))
                return


def _too_few_orientations(evidence: Evidence) -> Iterator[Suspect]:
    turned = [each for each in evidence.grids if each.pose and each.change.kind == "turn"]
    seen = {each.pose.turn for each in turned if each.pose} | {Orientation.IDENTITY}
    if len({each.pose.tile for each in turned if each.pose}) < 4 or len(seen) == 8:
        return
    # The helper to blame is the one that offers several; failing that, the caller of the others.
    offers = {
        name: {fit for each in results[:200] for fit in turns(each.given.grid, each.grid)[:1]}
        for name, results in evidence.helpers.items()
    }
    name = max(offers, key=lambda name: len(offers[name]), default="")
    step = (
        evidence.helpers[name][0].step
        if len(offers.get(name, ())) > 1
        else _caller(evidence, turned[0])
    )
    never = listed(turn for turn in Orientation if turn not in seen)
    yield Suspect(
        step, f"Its tiles are only ever seen in {len(seen)} of the 8 orientations: never {never}."
    )


def _caller(evidence: Evidence, shown: Shown) -> int:
    """The step at which a helper that made this grid has returned, if it is a helper."""
    is_helper = evidence.fields(shown.step)["function"] in evidence.helpers
    index = evidence.trace.surfacing(shown.step - 1, 1, 1) if is_helper else None
    return index + 1 if index and "line" in evidence.fields(index + 1) else shown.step


def _inward_corner(evidence: Evidence) -> Iterator[Suspect]:
    """A variable that only ever holds one corner, and leaves it with a matched edge outward."""
    if not _depends_on(evidence, "corner"):
        return
    held: dict[tuple[str, str], list[tuple[int, Pose]]] = {}
    for number, step in enumerate(evidence.trace.steps, 1):
        for name, shown in step.state.held if step.state.call else ():
            if shown.pose and not name.endswith(("]", ")")):
                held.setdefault((step.state.call.function, name), []).append(
                    (number, _own(evidence, shown.pose))
                )
    board, edges = board_of(evidence.model), solved(evidence.model).edges
    corners = {pose.tile for pose in board.corners.values()}
    lone = [each for each in held.values() if len({pose.tile for _, pose in each}) == 1]
    for history in sorted(lone, key=lambda history: -len({pose for _, pose in history})):
        pose = history[-1][1]
        number = next(n for n, each in history if each == pose)
        if pose.tile in corners and not is_seated(edges, pose):
            truth = next(each for each in pose.tile.poses if is_seated(edges, each))
            text = (
                f"The first corner, tile {pose.tile}, is left {PHRASE[pose.turn]}, facing inward: "
                "its top and its left edge must both match no other tile."
            )
            yield Suspect(
                number,
                text.replace("left kept", "left"),
                _grid(truth),
                _test_near(evidence, number),
            )
            return


def _test_near(evidence: Evidence, step: int) -> int:
    """The line of a `while` just above or below the step, whose test let the corner go; or 0."""
    at = evidence.fields(step)["line"]
    near = (n for n in (at - 1, at + 1, at - 2, at + 2) if n > 0)
    return next((n for n in near if re.match(r"while\b", evidence.source(step, n))), 0)


def _misfit(evidence: Evidence) -> Iterator[Suspect]:
    """On a line that stores each tile once, the first that breaks the frame of those before it."""
    stores: dict[object, list[Shown]] = {}
    for shown in evidence.grids:
        if shown.pose and shown.name.endswith("[…]"):
            stores.setdefault(evidence.fields(shown.step)["line"], []).append(shown)
    true = {pose.tile: pose for pose in board_of(evidence.model).poses.values()}
    for stored in stores.values():
        poses = [_own(evidence, shown.pose) for shown in stored if shown.pose]
        frames = [true[pose.tile].turn.inverse.then(pose.turn) for pose in poses]
        is_placing = len({pose.tile for pose in poses}) == len(poses) > 3 > 1 == len({*frames[:3]})
        if is_placing and len({pose.turn for pose in poses}) > 1:
            for shown, pose, frame in zip(stored, poses, frames, strict=True):
                if frame != frames[0]:
                    right = true[pose.tile].then(frames[0])
                    text = (
                        f"Tile {pose.tile} is stored {PHRASE[pose.turn]}, and does not fit the "
                        f"tiles before it: it should be {PHRASE[right.turn]}."
                    )
                    yield Suspect(shown.step, text, _grid(right))
                    return


def _picture(evidence: Evidence) -> Iterator[Suspect]:
    truth = picture_of(board_of(evidence.model))
    frames = {turn: turn.apply(truth) for turn in Orientation}
    known = {cells.tobytes(): turn for turn, cells in frames.items()}
    pictures = [
        shown
        for shown in evidence.grids
        if shown.grid.cells is not None and sorted(shown.grid.shape) == sorted(truth.shape)
        if 0.85 < len(shown.grid.dots) / truth.sum() < 1.4  # a canvas may be half filled
    ]
    right = [
        (shown, known[key]) for shown in pictures if (key := shown.grid.ink.tobytes()) in known
    ]
    if right:
        yield from _unsearched(evidence, frames, right)
    elif pictures:
        yield _wrong_picture(evidence, frames, pictures)


def _wrong_picture(evidence: Evidence, frames: Frames, pictures: list[Shown]) -> Suspect:
    # Of a canvas that is still being filled, the last state is the picture.
    unfinished = {
        each.source
        for each in pictures
        if each.source and len(each.grid.dots) > len(each.source.grid.dots)
    }
    shown = next(each for each in pictures if each not in unfinished)
    ink = shown.grid.ink
    alike = (cells for cells in frames.values() if cells.shape == ink.shape)
    nearest = max(alike, key=lambda cells: (cells == ink).sum())
    judged = judge_grid(evidence.trial.case, "\n".join(to_rows(ink)), (2,))
    said = [*judged.causes, *(each.text for each in judged.findings)][:1] if judged else []
    text = " ".join([f"The picture {quoted(shown.name)} is put together wrongly.", *said])
    return Suspect(shown.step, text, Grid.of_array(nearest))


def _unsearched(
    evidence: Evidence, frames: Frames, right: list[tuple[Shown, Orientation]]
) -> Iterator[Suspect]:
    tried, monster = {turn for _, turn in right}, evidence.model.monster
    showing = [turn for turn, cells in frames.items() if len(find_monsters(cells, monster))]
    if _depends_on(evidence, "picture") and showing and tried.isdisjoint(showing):
        text = (
            f"The picture is right, but is only seen in {len(tried)} of its 8 orientations, "
            "and the monsters show in another."
        )
        yield Suspect(right[-1][0].step, text, Grid.of_array(frames[showing[0]]), is_cause=False)


def _depends_on(evidence: Evidence, thing: str) -> bool:
    """Whether it was found from outside to fail for some turns of this."""
    return any(each.fields["of"] == thing for each in evidence.report.of_kind("turns"))
