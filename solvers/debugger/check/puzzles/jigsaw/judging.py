"""Judge a user's printed board: which tiles are misplaced or wrongly turned."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.case import Case, distinct
from solvers.debugger.check.judgement import Finding, Judgement, Match, summary
from solvers.debugger.check.mistake import MistakeReplay
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, solved
from solvers.debugger.check.puzzles.jigsaw.mistakes import PASTED, swapped
from solvers.debugger.check.puzzles.jigsaw.numbers import account_for as account_for
from solvers.debugger.check.puzzles.jigsaw.printed import PrintedBoard, layout_in, picture_in
from solvers.debugger.check.reading.claims import Expectation
from solvers.grids.arrays import Cell
from solvers.grids.orientation import OUTWARD, PHRASE, TURNS, Orientation
from solvers.jigsaw import facts
from solvers.jigsaw.model import Board, Jigsaw, Pose
from solvers.jigsaw.sea import covered, interior
from solvers.words import listed, plural

EXPECTS = "a picture of the board, or its layout of ids"


class AlignedBoard(NamedTuple):
    """The true board, aligned with the user's: turned, and shifted if theirs is only a part."""

    turn: Orientation
    board: Board
    shift: Cell

    def expected(self, slot: Cell) -> Pose | None:
        return self.board.poses.get((slot[0] + self.shift[0], slot[1] + self.shift[1]))


def expectation(jigsaw: Jigsaw) -> Expectation:
    ids, ink = sorted(jigsaw.ids), int(np.count_nonzero(jigsaw.pixels[:, 1:-1, 1:-1]))
    ranges = {1: range(prod(ids[:2]), prod(ids[-4:]) + 1), 2: range(ink // 3, 2 * ink + 1)}
    cues = {1: "corner|product", 2: "rough"}
    return Expectation(ranges, {len(ids), 20899048083289, 273}, cues)


def frame_of(jigsaw: Jigsaw, laid: PrintedBoard) -> tuple[AlignedBoard, int]:
    """Return the frame that puts most tiles in their slots, and how many. Turns only break ties."""
    ranked = []
    for turn in TURNS:
        board = board_of(jigsaw, turn)
        home = {pose.tile: (slot, pose) for slot, pose in board.poses.items()}
        placed: Counter[Cell] = Counter()
        upright: Counter[Cell] = Counter()
        for (row, col), piece in laid.pieces.items():
            for tile in dict.fromkeys(pose.tile for pose in piece.poses[:64]):
                (true_row, true_col), pose = home[tile]
                placed[true_row - row, true_col - col] += 1
                upright[true_row - row, true_col - col] += pose in piece.poses
        for shift in [(0, 0)] if len(laid.pieces) >= len(board.poses) else placed:
            rank = placed[shift], upright[shift], shift == (0, 0)
            ranked.append((rank, AlignedBoard(turn, board, shift)))
    rank, frame = max(ranked, key=lambda entry: entry[0])
    return frame, rank[0]


def _turned(slot: Cell, expected: Pose, seen: Orientation) -> Finding:
    (row, col), tile, turn = slot, expected.tile.id, expected.turn.inverse.then(seen)
    text = f"Tile {tile} at row {row}, column {col} is {PHRASE[turn]}."
    return Finding("tile", text, {"tile": tile, "orientation": turn.value, "row": row, "col": col})


def _fault(slot: Cell, poses: Sequence[Pose], expected: Pose | None) -> Finding:
    """Return what is wrong with a slot that holds one of these poses, none of them the expected
    one.
    """
    if expected and (own := [pose for pose in poses if pose.tile is expected.tile]):
        return _turned(slot, expected, own[0].turn)
    instead = f"is where {expected.tile} belongs" if expected else "lies off the board"
    (row, col), tile = slot, poses[0].tile.id
    text = f"Tile {tile} at row {row}, column {col} {instead}."
    return Finding("misplaced", text, {"tile": tile, "row": row, "col": col})


def _judge(case: Case, laid: PrintedBoard, frame: AlignedBoard) -> Judgement:
    jigsaw: Jigsaw = case.model
    read = f"Read {laid.known} of {len(jigsaw.ids)} tiles from line {laid.line} on"
    notes, findings, damaged = [f"{read}, as {laid.style}."], [], []
    for slot, piece in sorted(laid.pieces.items()):
        expected = frame.expected(slot)
        if piece.poses and expected not in piece.poses:
            findings.append(_fault(slot, piece.poses, expected))
        elif piece.border_wrong or not piece.poses:
            damaged.append(slot)
    if damaged:
        notes.append(
            f"The pixels match no tile in any orientation in the slots at {listed(damaged)}."
        )
    if not findings and not damaged:
        notes.append("Every one of them is in its place.")
        if laid.known < len(jigsaw.ids) and (wanted := _next(laid, frame)):
            return Judgement(notes=notes, findings=[wanted], complete=False)
        return Judgement(notes=notes + _marks(jigsaw, laid))
    names = [name for name in PASTED if not damaged and _pastes(name, laid, frame)]
    matches = distinct(match for match in case.suspects if match.mistake.name in names)
    summaries = _in_common(findings, names, laid.known)
    replay = _as_replay(jigsaw, laid, frame)
    findings += map(summary, summaries)
    return Judgement(True, notes + summaries, findings, matches, as_replay=replay)


def _next(laid: PrintedBoard, frame: AlignedBoard) -> Finding | None:
    """Return the first empty slot, in reading order, that touches the user's tiles."""
    around = {(row + down, col + across) for row, col in laid.pieces for down, across in OUTWARD}
    for row, col in sorted(around - laid.pieces.keys(), key=lambda slot: (min(slot) < 0, slot)):
        if pose := frame.expected((row, col)):
            text = f"Next, tile {pose.tile} goes at row {row}, column {col}, {PHRASE[pose.turn]}."
            fields = {"tile": pose.tile.id, "orientation": pose.turn.value, "row": row, "col": col}
            return Finding("next", text, fields)
    return None


def _marks(jigsaw: Jigsaw, laid: PrintedBoard) -> list[str]:
    sea = solved(jigsaw).sea
    assert sea
    cells = np.count_nonzero(covered(sea, jigsaw.monster, sea.monsters))
    if laid.marked in (0, cells):
        return []
    return [
        f"It marks {plural(laid.marked, 'cell')} as monster; all "
        f"{sea.monsters} monsters cover {cells}."
    ]


def _pastes(name: str, laid: PrintedBoard, frame: AlignedBoard) -> bool:
    """Return whether this mistake, made in any frame, draws the user's board."""

    def drawn(pose: Pose, after: Orientation) -> Pose:
        return Pose(pose.tile, PASTED[name](pose.turn.then(after.inverse)).then(after))

    expected = [(frame.expected(slot), piece.poses) for slot, piece in laid.pieces.items()]
    return laid.style.startswith("a picture") and any(
        all(pose is not None and drawn(pose, after) in poses for pose, poses in expected)
        for after in TURNS
    )


def _in_common(findings: list[Finding], names: list[str], tiles: int) -> list[str]:
    causes = {
        "interior-unturned": "Every tile's interior was pasted as given, without its turn.",
        "interior-turned-backwards": "Every quarter-turned tile went the wrong way.",
    }
    turns = {finding.fields.get("orientation") for finding in findings}
    if known := [causes[name] for name in names if name in causes]:
        return known
    if len(findings) > 1 and len(turns) == 1 and (turn := turns.pop()):
        text = f"All {len(findings)} wrong tiles are {PHRASE[Orientation(turn)]}."
        is_swap = len(findings) == tiles and turn == Orientation.TRANSPOSE
        if is_swap:
            text += " Exchanging their rows and columns on the board does the same."
        return [text]
    return []


def _as_replay(jigsaw: Jigsaw, laid: PrintedBoard, frame: AlignedBoard) -> MistakeReplay:
    """Return the solve whose picture, once the borders are gone, is the user's."""
    placed, drawn = {pose.tile: pose for pose in frame.board.poses.values()}, {}
    for slot, piece in laid.pieces.items():
        if pose := frame.expected(slot):
            # A layout says nothing of turns, so there each tile has its right one.
            is_drawn = piece.interior is not None
            drawn[pose] = piece.interior if is_drawn else interior(placed[piece.poses[0].tile])
    replay = swapped(jigsaw, frame.turn, paste=lambda pose: drawn.get(pose, interior(pose)))
    return replace(replay, rule=None)


def judge_grid(
    case: Case, text: str, parts: Sequence[int], *, sure: bool = False
) -> Judgement | None:
    """Judge the picture and the layout in a text. If `sure`, only what is clearly a board."""
    report, boards = None, [picture_in(text, case.model), layout_in(text, case.model)]
    for laid in filter(None, boards):
        frame, placed = frame_of(case.model, laid)
        rows, cols = (len(set(values)) for values in zip(*laid.pieces, strict=True))
        clear = 2 * placed > laid.known > 4 and max(rows, cols) <= max(board_of(case.model).shape)
        if clear or not (sure or report):
            report = (report or Judgement()).joined(_judge(case, laid, frame))
    wrongly = None if boards[0] else _cut_wrongly(case, text)
    return wrongly or report


def _cut_wrongly(case: Case, text: str) -> Judgement | None:
    """Return the verdict on a picture of the right tiles, cut from the wrong part of each."""
    inner = case.model.side - 2
    for top, left in product(range(3), repeat=2):
        laid = picture_in(text, case.model, (top, left)) if (top, left) != (1, 1) else None
        if laid and laid.known > len(case.model.ids) / 2:
            notes = [f"Read {laid.known} tiles from line {laid.line} on."]
            frame = frame_of(case.model, laid)[0]
            is_right = all(frame.expected(slot) in each.poses for slot, each in laid.pieces.items())
            text = (
                f"The tiles are {'placed and turned rightly, but ' * is_right}cut from the wrong "
                f"offset: rows {top} to {top + inner - 1} and columns {left} to "
                f"{left + inner - 1} of each, not 1 to {inner}."
            )
            crop, replay = (
                Finding("crop", text, {"row": top, "col": left}, is_summary=True),
                _as_replay(case.model, laid, frame),
            )
            return Judgement(True, notes, [crop], as_replay=replay)
    return None


def first_divergence(jigsaw: Jigsaw, match: Match) -> Judgement:
    """Return where a mistake goes wrong."""
    right, theirs = match.replay.correct.end.state, match.replay.faulty.end.state
    board, name = facts.board_of(right.placed, right.shape), match.mistake.name
    if name in PASTED:
        findings = [
            _turned(slot, pose, seen)
            for slot, pose in sorted(board.poses.items(), key=lambda item: item[0])
            if (seen := PASTED[name](pose.turn)) != pose.turn
        ]
        note = f"goes wrong in tiles {listed(finding.fields['tile'] for finding in findings)}."
        return Judgement(notes=[note], findings=findings)
    if theirs.sea is None:
        last = f" after tile {theirs.placed.pose.tile}" if theirs.placed else ""
        return Judgement(notes=[f"gets stuck{last}: {match.replay.faulty.result['error']}."])
    if theirs.sea.picture.shape == right.sea.picture.shape:
        found = covered(theirs.sea, theirs.jigsaw.monster, theirs.sea.monsters)
        missed = np.argwhere(covered(right.sea, jigsaw.monster, right.sea.monsters) & ~found)
        if tiles := dict.fromkeys(board.poses[r, c].tile for r, c in missed // (jigsaw.side - 2)):
            counts = f"finds {theirs.sea.monsters} of {plural(right.sea.monsters, 'monster')}"
            return Judgement(notes=[f"{counts}, missing those in tiles {listed(tiles)}."])
    corners = f"the corners {listed(pose.tile for pose in board.corners.values())}"
    return Judgement(
        notes=[f"goes wrong in {corners if name == 'product-32-bit' else 'every tile'}."]
    )
