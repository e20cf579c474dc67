"""Which tiles of a user's board are misplaced or wrongly turned."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from solvers.check.answers import Case, distinct
from solvers.check.jigsaw.frames import board_of, framed, solve_in
from solvers.check.jigsaw.mistakes import PASTED
from solvers.check.jigsaw.printed import Laid, layout_in, picture_in
from solvers.check.mistake import Replay, amended, last_step, restated
from solvers.check.report import Finding, Match, Report
from solvers.grids import Cell, Ints, frozen
from solvers.jigsaw.edges import tile_of, turn_of
from solvers.jigsaw.model import Jigsaw, Table, poses_on
from solvers.jigsaw.sea import covered, picture_of
from solvers.orientation import PHRASE, TURNS, Orientation
from solvers.steps.step import Step
from solvers.words import listed, plural

EXPECTS = "a picture of the board, or its layout of ids"


class Frame(NamedTuple):
    """The true board as the user has it: turned, and moved by `shift` if theirs is a part of it."""

    turn: Orientation
    poses: Ints
    shift: Cell

    def expected(self, slot: Cell) -> int | None:
        row, col = slot[0] + self.shift[0], slot[1] + self.shift[1]
        inside = 0 <= row < len(self.poses) and 0 <= col < self.poses.shape[1]
        return int(self.poses[row, col]) if inside else None


def _by_slot(poses: Ints) -> dict[Cell, int]:
    return {(row, col): int(pose) for (row, col), pose in np.ndenumerate(poses)}


def _frame(jigsaw: Jigsaw, laid: Laid) -> tuple[Frame, int]:
    """The frame that puts most tiles in their slots, and how many. Turns only break ties."""
    ranked = []
    for turn in TURNS:
        poses = framed(jigsaw, turn)
        home = {tile_of(pose): (slot, pose) for slot, pose in _by_slot(poses).items()}
        placed: Counter[Cell] = Counter()
        upright: Counter[Cell] = Counter()
        for (row, col), piece in laid.pieces.items():
            for tile in {tile_of(pose) for pose in piece.poses[:64]}:
                (true_row, true_col), pose = home[tile]
                placed[true_row - row, true_col - col] += 1
                upright[true_row - row, true_col - col] += pose in piece.poses
        for shift in [(0, 0)] if len(laid.pieces) >= poses.size else placed:
            ranked.append(
                ((placed[shift], upright[shift], shift == (0, 0)), Frame(turn, poses, shift))
            )
    rank, frame = max(ranked, key=lambda entry: entry[0])
    return frame, rank[0]


def _turned(jigsaw: Jigsaw, slot: Cell, expected: int, seen: Orientation) -> Finding:
    (row, col), tile, turn = slot, jigsaw.id_of(expected), turn_of(expected).inverse.then(seen)
    text = f"Tile {tile} at row {row}, column {col} is {PHRASE[turn]}."
    return Finding("tile", text, {"tile": tile, "orientation": turn.value, "row": row, "col": col})


def _fault(jigsaw: Jigsaw, slot: Cell, poses: Sequence[int], expected: int | None) -> Finding:
    """What is wrong with a slot that holds one of these poses, none of them the expected one."""
    instead = "lies off the board"
    if expected is not None:
        if own := [pose for pose in poses if tile_of(pose) == tile_of(expected)]:
            return _turned(jigsaw, slot, expected, turn_of(own[0]))
        instead = f"is where {jigsaw.id_of(expected)} belongs"
    (row, col), tile = slot, jigsaw.id_of(poses[0])
    text = f"Tile {tile} at row {row}, column {col} {instead}."
    return Finding("misplaced", text, {"tile": tile, "row": row, "col": col})


def _judge(case: Case, laid: Laid, frame: Frame) -> Report:
    jigsaw: Jigsaw = case.model
    read = f"Read {laid.known} of {len(jigsaw.ids)} tiles from line {laid.line} on"
    report, damaged = Report(notes=[f"{read}, as {laid.style}."]), []
    for slot, piece in sorted(laid.pieces.items()):
        expected = frame.expected(slot)
        if piece.poses and expected not in piece.poses:
            report.findings.append(_fault(jigsaw, slot, piece.poses, expected))
        elif piece.border_wrong or not piece.poses:
            damaged.append(slot)
    if damaged:
        report.notes.append(
            f"The pixels match no tile in any orientation in the slots at {listed(damaged)}."
        )
    if not report.findings and not damaged:
        report.notes.append("Every one of them is in its place.")
        report.notes += _marks(jigsaw, laid)
        return report
    report.verdict, report.as_replay = "wrong", _as_replay(jigsaw, laid, frame)
    names = [name for name in PASTED if not damaged and _pastes(name, laid, frame)]
    report.matches = distinct(match for match in case.suspects if match.mistake.name in names)
    report.notes += _common_cause(report.findings, names)
    return report


def _marks(jigsaw: Jigsaw, laid: Laid) -> list[str]:
    sea = last_step(solve_in(jigsaw, Orientation.IDENTITY)).state.sea
    cells = np.count_nonzero(covered(sea, jigsaw.monster, sea.monsters))
    if laid.marked in (0, cells):
        return []
    return [
        f"It marks {plural(laid.marked, 'cell')} as monster; all "
        f"{sea.monsters} monsters cover {cells}."
    ]


def _pastes(name: str, laid: Laid, frame: Frame) -> bool:
    """Whether this mistake, made in any frame, draws the user's board."""

    def drawn(pose: int, after: Orientation) -> int:
        return pose & ~7 | TURNS.index(PASTED[name](turn_of(pose).then(after.inverse)).then(after))

    expected = [(frame.expected(slot), piece.poses) for slot, piece in laid.pieces.items()]
    return laid.style.startswith("a picture") and any(
        all(pose is not None and drawn(pose, after) in poses for pose, poses in expected)
        for after in TURNS
    )


def _common_cause(findings: list[Finding], names: list[str]) -> list[str]:
    causes = {
        "interior-unturned": "Every tile's interior was pasted as given, without its turn.",
        "interior-turned-backwards": "Every quarter-turned tile went the wrong way.",
    }
    turns = {finding.fields.get("orientation") for finding in findings}
    if known := [causes[name] for name in names if name in causes]:
        return known
    if len(findings) > 1 and len(turns) == 1 and (turn := turns.pop()):
        return [f"All {len(findings)} wrong tiles are {PHRASE[Orientation(turn)]}."]
    return []


def _as_replay(jigsaw: Jigsaw, laid: Laid, frame: Frame) -> Replay:
    """The solve whose picture, once the borders are gone, is the user's."""
    inner, correct = jigsaw.side - 2, solve_in(jigsaw, frame.turn)
    picture = picture_of(jigsaw, frame.poses).copy()
    placed = {tile_of(pose): pose for pose in frame.poses.ravel().tolist()}
    for slot, piece in laid.pieces.items():
        if frame.expected(slot) is not None:
            top, left = ((a + b) * inner for a, b in zip(slot, frame.shift, strict=True))
            drawn = piece.interior
            if drawn is None:  # a layout says nothing of turns, so give the tile its right one
                drawn = jigsaw.posed(placed[tile_of(piece.poses[0])])[1:-1, 1:-1]
            picture[top : top + inner, left : left + inner] = drawn

    def theirs(step: Step[Table]) -> Step[Table]:
        assert step.state.sea
        sea = replace(step.state.sea, picture=frozen(picture))
        return replace(
            restated(step, "Your board, without borders."), state=step.state._replace(sea=sea)
        )

    return Replay(correct, amended(correct, theirs, "strip"))


def judge_grid(case: Case, text: str, parts: Sequence[int], *, sure: bool = False) -> Report | None:
    """Judge the picture and the layout in a text. If `sure`, only what is clearly a board."""
    report, boards = None, [picture_in(text, case.model), layout_in(text, case.model)]
    for laid in filter(None, boards):
        frame, placed = _frame(case.model, laid)
        rows, cols = (len(set(values)) for values in zip(*laid.pieces, strict=True))
        clear = 2 * placed > laid.known > 4 and max(rows, cols) <= max(board_of(case.model).shape)
        if clear or not (sure or report):
            report = report or Report()
            report.add(_judge(case, laid, frame))
    return report


def bites(jigsaw: Jigsaw, match: Match) -> Report:
    """Where a mistake goes wrong."""
    right, theirs = last_step(match.replay.correct).state, match.replay.end.state
    poses, name = poses_on(right.board, right.shape), match.mistake.name
    if name in PASTED:
        findings = [
            _turned(jigsaw, slot, pose, seen)
            for slot, pose in _by_slot(poses).items()
            if (seen := PASTED[name](turn_of(pose))) != turn_of(pose)
        ]
        return Report(
            notes=[f"bites in tiles {listed(f.fields['tile'] for f in findings)}."],
            findings=findings,
        )
    if theirs.sea is None:
        last = f" after tile {jigsaw.id_of(theirs.board.pose)}" if theirs.board else ""
        return Report(notes=[f"gets stuck{last}: {match.replay.end.fields['error']}."])
    if theirs.sea.picture.shape == right.sea.picture.shape:
        found = covered(theirs.sea, theirs.jigsaw.monster, theirs.sea.monsters)
        missed = np.argwhere(covered(right.sea, jigsaw.monster, right.sea.monsters) & ~found)
        tiles = dict.fromkeys(jigsaw.id_of(poses[r, c]) for r, c in missed // (jigsaw.side - 2))
        if tiles:
            counts = f"finds {theirs.sea.monsters} of {plural(right.sea.monsters, 'monster')}"
            return Report(notes=[f"{counts}, missing those in tiles {listed(tiles)}."])
    corners = listed(jigsaw.id_of(pose) for pose in poses[[0, 0, -1, -1], [0, -1, 0, -1]])
    return Report(
        notes=[
            f"bites in the corners {corners}."
            if name == "product-32-bit"
            else "bites in every tile."
        ]
    )


def shrunken(case: Case, small: Case, wrong: Mapping[int, Any], output: str) -> Report:
    """More about a failure on a shrunken input: its true layout, and its monsters."""
    extras = small.puzzle.answers().extras
    rows = ["  " + " ".join(map(str, row)) for row in extras["layout"]]
    return Report(
        notes=[f"It holds {plural(extras['monsters'], 'monster')}, and its layout is:", *rows]
    )
