"""Where a recorded jigsaw solver first does what no true solve does."""

import re
from collections.abc import Iterator

from solvers.check.audit import Evidence, Suspect, faulty_helpers, misnamed
from solvers.check.jigsaw.frames import board_of, solved
from solvers.check.jigsaw.picture import Pictures
from solvers.check.jigsaw.turning import disagreeing_helper
from solvers.jigsaw.attempts import is_seated
from solvers.jigsaw.model import Pose, Tile
from solvers.orientation import PHRASE, Orientation
from solvers.recorder.changes import turns
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted, subject_of
from solvers.recorder.state import Shown
from solvers.words import listed

_QUARTERS, _FLIPS = [Orientation.CW, Orientation.CCW], [*Orientation][4:]


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    yield from faulty_helpers(evidence)
    # Whatever a program did with its tiles has done no harm, if its picture is right.
    pictures = Pictures(evidence)
    if pictures.right and not _depends_on(evidence, "picture"):
        evidence.report.ruled_out.append("the assembly, as it makes the right picture")
        return
    yield from misnamed(evidence, r"^(?!.*(180|half|flip)).*(rot|turn)", _QUARTERS)
    yield from misnamed(evidence, r"^(?!.*rot).*flip", _FLIPS)
    if pictures.right:
        yield from pictures.unsearched()
        return
    yield from _shifted(evidence)
    yield from _uneven_crop(evidence)
    if picture := pictures.first:
        yield from disagreeing_helper(evidence, picture.grid.ink)
    yield from _too_few_orientations(evidence)
    yield from _inward_corner(evidence)
    yield from _misfit(evidence)
    if picture:
        yield pictures.pasted_wrongly(picture)


def _grid(pose: Pose) -> Grid:
    return Grid.of_array(pose.pixels)


def _own(evidence: Evidence, pose: Pose) -> Pose:
    """The pose with the check's own tile in place of the recorder's."""
    return Pose(evidence.model.tiles[pose.tile.index], pose.turn)


def _shifted(evidence: Evidence) -> Iterator[Suspect]:
    """A helper that turns a tile's points rightly, but leaves them one cell off their square."""
    last = evidence.model.side - 1
    for name, (result, *_) in evidence.helpers.items():
        old, new = result.given.grid, result.grid
        is_whole = result.is_tile and old.extent == ((0, 0), (last, last)) and turns(old, new)
        if is_whole and max(map(abs, new.extent.low)) == 1:
            low = max(new.extent.low, key=abs)
            text = (
                f"{quoted(name)} turns {subject_of(result.given)}, but moves it by a cell too: "
                f"one coordinate then runs from {low} to {low + last}, not from 0 to {last}."
            )
            truth = Grid(points=new.dots - new.extent.low)
            yield Suspect(evidence.step_making(result), text, truth)
            return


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
    """Only a search shows this: a board may well need just 7, and a program may compute those."""
    turned = [each for each in evidence.grids if each.pose and each.change.kind == "turn"]
    tried: dict[Tile, set[Orientation]] = {}
    for tile, turn in (each.pose for each in turned if each.pose):
        tried.setdefault(tile, {Orientation.IDENTITY}).add(turn)
    seen = set().union(*tried.values())
    exhausted = sum(each == seen for each in tried.values())
    is_telling = 2 * exhausted > len(tried) or (exhausted and len(seen) < 7 and len(tried) > 30)
    if not is_telling or len(tried) < 4 or len(seen) == 8:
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


def _depends_on(evidence: Evidence, thing: str) -> bool:
    """Whether it was found from outside to fail for some turns of this."""
    return any(each.fields["of"] == thing for each in evidence.report.of_kind("turns"))
