"""Give a program the finished board, and turn one thing at a time."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from solvers.check.jigsaw.frames import board_of
from solvers.check.jigsaw.monsters import find_missed
from solvers.check.lab import Lab
from solvers.check.report import Finding
from solvers.check.trial import Trial
from solvers.grids import Cell
from solvers.jigsaw import generate
from solvers.jigsaw.model import Board, Jigsaw
from solvers.jigsaw.sea import covered, picture_of, searched
from solvers.orientation import Orientation
from solvers.words import listed

Table = dict[Orientation, Trial]  # by the orientation that is needed

IDENTITY = Orientation.IDENTITY
_FLIPS = {*list(Orientation)[4:]}
_THINGS = {"tile": "an inner tile", "corner": "the first corner", "picture": "the whole picture"}
# For the mistakes that only show in some orientations: in what, and in how many or which.
_SIGNS: dict[str, tuple[str, Callable[[set[str]], bool]]] = {
    "no-flips": ("picture", lambda fails: len(fails) == 4),
    "interior-unturned": ("tile", lambda fails: len(fails) == 7),
    "interior-turned-backwards": ("tile", lambda fails: fails == {"cw", "ccw"}),
    "corner-half-oriented": ("corner", bool),
}


def _text(board: Board, needs: Mapping[Cell, Orientation] = {}) -> str:
    """Every tile upright and in order, but for those that are to need a turn."""
    poses = (
        board.poses[slot].then(needs.get(slot, IDENTITY).inverse) for slot in sorted(board.poses)
    )
    return generate.write([(pose.tile.id, pose.pixels) for pose in poses])


def _fails(table: Table) -> list[Orientation]:
    return [turn for turn in Orientation if not table[turn].passes]


def experiment(lab: Lab) -> None:
    _turn_things(lab)
    tables = {f.fields["of"]: {*f.fields["fails"]} for f in lab.report.of_kind("turns")}
    if not tables:
        find_missed(lab)
        return
    # The other mistakes bite however the tiles are given, so a form that passes rules them out.
    told = {name for name, (of, fits) in _SIGNS.items() if of in tables and fits(tables[of])}
    lab.report.matches = [m for m in lab.report.matches if m.mistake.name in told]
    lab.report.is_certain = True


def _turn_things(lab: Lab) -> None:
    jigsaw: Jigsaw = lab.first.case.model
    sightings = searched(picture_of(board_of(jigsaw)), jigsaw.monster).sightings
    showing = max(sightings, key=lambda sighting: len(sighting.corners)).turn
    boards = {turn: board_of(jigsaw, showing.then(turn.inverse)) for turn in Orientation}

    def table_of(board: Board, slots: Iterable[Cell], start: Mapping[Cell, Orientation]) -> Table:
        texts = {t: _text(board, {**start, **dict.fromkeys(slots, t)}) for t in Orientation}
        return {turn: lab.attempt(text) for turn, text in texts.items()}

    pictures = {turn: lab.attempt(_text(board)) for turn, board in boards.items()}
    failing = _fails(pictures)
    board = boards[next((turn for turn in Orientation if turn not in failing), IDENTITY)]
    start: dict[Cell, Orientation] = {}
    corners = table_of(board, [(0, 0)], {}) if len(failing) in (0, 8) else None
    if corners and len(failing) == 8:
        if len(_fails(corners)) == 8:
            lab.report.ruled_out.append("which way up the file has its tiles")
            return
        start = {(0, 0): next(turn for turn in Orientation if corners[turn].passes)}
    tiles = table_of(board, _inner_slot(jigsaw, board), start)
    if corners and not _fails(corners) and not _fails(tiles):  # it may start from another
        corners = table_of(board, list(board.corners), {})
    # A tile that cannot be turned is reason enough for a corner that cannot.
    _report(lab, "tile", tiles, is_cause=True)
    if corners:
        _report(lab, "corner", corners, is_cause=not _fails(tiles))
    if len(failing) < 8:
        # With its board upright, only the search for monsters can tell the frames apart.
        is_search = not any(pictures[t].run.failure and 1 not in pictures[t].got for t in failing)
        _report(lab, "picture", pictures, is_cause=is_search and not _fails(tiles))


def _inner_slot(jigsaw: Jigsaw, board: Board) -> list[Cell]:
    """The one with most of the monsters on it, so that a wrong turn of its pixels shows too."""
    sea, side = searched(picture_of(board), jigsaw.monster), jigsaw.side - 2
    cells = covered(sea, jigsaw.monster, sea.monsters)
    counts = cells.reshape(board.shape[0], side, board.shape[1], side).sum(axis=(1, 3))
    inner = [(row + 1, col + 1) for row, col in np.ndindex(counts[1:-1, 1:-1].shape)]
    return sorted(inner, key=lambda slot: -counts[slot])[:1]


def _report(lab: Lab, of: str, table: Table, is_cause: bool) -> None:
    fails = _fails(table)
    if not fails:
        lab.report.ruled_out.append(f"the turn that {_THINGS[of]} needs")
        return
    text = _meaning(of, fails, all(table[turn].run.failure for turn in fails))
    finding = Finding("turns", text, {"of": of, "fails": [turn.value for turn in fails]})
    if is_cause:
        lab.report.find_cause(finding)
    else:
        only = f"It also fails when {_THINGS[of]} needs {listed(fails, last='or')}."
        lab.report.findings.append(finding._replace(text=only))


def _meaning(of: str, fails: list[Orientation], crashes: bool) -> str:
    works, which = 8 - len(fails), listed(fails, last="or")
    which = "a flip" if {*fails} == _FLIPS else "any turn" if fails == [*Orientation][1:] else which
    if of == "corner":
        return (
            f"The first corner is seated wrongly: it fails just when that tile needs {which}, and "
            "passes when only that corner is turned otherwise."
        )
    if of == "picture":
        return (
            f"It finds the monsters in only {works} of the picture's 8 orientations: it fails "
            f"when the whole picture needs {which}."
        )
    if crashes:
        return (
            f"It can place only {works} of a tile's 8 orientations: it fails when one needs "
            f"{which}. Either those are never tried, or their edges come out wrong."
        )
    return (
        f"Only {works} of a tile's 8 orientations reach the picture rightly: it fails when one "
        f"needs {which}."
    )
