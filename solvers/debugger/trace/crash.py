"""The picture at a crash: the place that its line could not find, or what the line compared."""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.probe.rewriting.indexing import keys_in
from solvers.debugger.proposals.source import names_in
from solvers.debugger.trace.exhibit import Exhibit, Operand
from solvers.debugger.trace.operands import Operands, Pair
from solvers.debugger.trace.pictures import ProgramPictures
from solvers.debugger.trace.say import quoted
from solvers.debugger.trace.stale_edges import StoredEdges, marks_of
from solvers.debugger.views.boards import board_source
from solvers.debugger.views.layers import MISSING, BoardLayer, EdgeMark
from solvers.debugger.views.shapes import Places, Tiles
from solvers.debugger.views.spec import Term, ViewSpec
from solvers.grids.boards import TileRef
from solvers.grids.edges import HeldTile
from solvers.grids.grid import Grid
from solvers.grids.orientation import LEFT, RIGHT
from solvers.grids.values import read_position


class _Tile(NamedTuple):
    """A tile that the line uses, with the expression that gives it."""

    source: str
    pose: TileRef
    recorded: Value | None


class CrashScene:
    """Works out what to draw for the line at which a program raised."""

    def __init__(self, pictures: ProgramPictures, operands: Operands, edges: StoredEdges) -> None:
        self._pictures, self._operands, self._edges = pictures, operands, edges
        self._evidence, self._history = pictures.evidence, pictures.evidence.history
        self._entry = self._history.length - 1
        self._frame = next(iter(self._history.stack(self._entry)), Frame(0, "", 0, ""))
        self._nodes = operands.parts_of(self._frame.file, self._frame.line)

    def exhibit(self, error: str) -> Exhibit | None:
        if error.startswith(("IndexError", "KeyError")):
            for node in (it for it in self._nodes if isinstance(it, ast.Subscript)):
                if view := self._missing_place(node):
                    return Exhibit(view)
        tiles = self._tiles()
        pair, compared, given = self._comparison(tiles)
        if len(tiles) > 1:
            return self._two_tiles(tiles[:2], pair, compared, given)
        if compared and not self._history.log.puzzle_input.tile_set:
            return Exhibit(
                ViewSpec((Term(repr([it.cells for it in compared]), "compared"),)), (), compared
            )
        return self._two_grids() or (Exhibit(compared=compared) if compared else None)

    def _data(self, node: ast.expr) -> Any:
        return self._operands.outcome(node, self._entry).data

    def _missing_place(self, node: ast.Subscript) -> ViewSpec | None:
        """Return the view of a map or a board, with a marker where the lookup failed."""
        held, keys = keys_in(node)
        if not 0 < len(keys) <= 2 or any(
            self._operands.outcome(it, self._entry).problem for it in (held, *keys)
        ):
            return None
        values = [self._data(it) for it in keys]
        pair = read_position(values if len(keys) == 2 else values[0])
        lookup = ast.unparse(held) + "".join(f"[{ast.unparse(it)}]" for it in keys)
        problem = self._evidence.evaluator.outcome(lookup, self._entry).problem
        if pair is None or not problem.startswith(("IndexError", "KeyError")):
            return None
        source, shape = ast.unparse(held), self._operands.outcome(held, self._entry).shape
        place = ast.unparse(ast.Tuple(keys) if len(keys) == 2 else keys[0])
        if isinstance(shape, Tiles):
            at = self._evidence.conventions.board.way.move(*pair, (1, 1))
            place, axes = place if at == pair else repr(at), "rc"
            for it in self._pictures.values_at(self._entry, None):  # which may have the pixels too
                if (
                    isinstance(own := it.outcome.shape, Tiles)
                    and own.seated.keys() == shape.seated.keys()
                ):
                    source = it.term.source
        elif isinstance(shape, Grid | Places):
            axes = "rc" if isinstance(shape, Grid) else self._evidence.conventions.axes
        else:
            return None
        return ViewSpec((Term(source), Term(place, MISSING), Term(repr(axes), "axes")))

    def _tiles(self) -> list[_Tile]:
        """Return the different tiles that the line uses; with only one, its call's
        other tile too.
        """
        tile_set, found = self._history.log.puzzle_input.tile_set, dict[int, _Tile]()

        def add(sources: Iterator[str] | list[str]) -> None:
            for source in sources:
                outcome = self._evidence.evaluator.outcome(source, self._entry)
                pose = tile_set and not outcome.problem and tile_set.tile_in(outcome.data)
                if pose and pose.turn and not isinstance(outcome.shape, Tiles):
                    found.setdefault(
                        pose.id,
                        _Tile(source, pose, outcome.recorded and outcome.recorded.at(self._entry)),
                    )

        kinds = ast.Name | ast.Attribute | ast.Subscript
        add(sorted({ast.unparse(it): 0 for it in self._nodes if isinstance(it, kinds)}, key=len))
        has_board = any(type(it) is BoardLayer for it in self._pictures.at(self._entry).layers)
        if len(found) == 1 and not has_board and self._frame.function != "<module>":
            add([*self._history.variables(self._frame, self._entry)])
        return list(found.values())

    def _comparison(
        self, tiles: list[_Tile]
    ) -> tuple[Pair | None, tuple[Operand, ...], dict[str, Any]]:
        """Return the line's two edges or rows.

        A lambda's argument is the tile that is left over.
        """
        parameters = {it.arg for it in self._nodes if isinstance(it, ast.arg)}
        for pair in self._operands.pairs_in(self._frame):
            names = names_in(*pair)
            spare = [it.recorded for it in tiles[:2] if it.source not in names and it.recorded]
            given = dict.fromkeys(parameters & names, spare[0]) if len(spare) == 1 else {}
            if compared := self._operands.compared(pair, self._entry, given):
                return pair, compared, given
        return None, (), {}

    def _two_tiles(
        self,
        tiles: list[_Tile],
        pair: Pair | None,
        compared: tuple[Operand, ...],
        given: dict[str, Any],
    ) -> Exhibit:
        sides: dict[int, int] = {}
        for node, operand in zip(pair or (), compared, strict=False):
            is_given = not names_in(node).isdisjoint(given)
            for tile in tiles:
                is_own = (
                    tile.recorded in given.values() if is_given else tile.source in operand.source
                )
                if is_own and (side := self._side_of(tile, operand)) is not None:
                    sides.setdefault(tile.pose.id, side)
        tiles, remark = self._as_they_fitted(tiles, sides)
        first, second = sorted(tiles, key=lambda it: sides.get(it.pose.id) != RIGHT)
        # Tiles that are drawn touching are judged by their seam, so others are kept apart.
        meet = (sides.get(first.pose.id), sides.get(second.pose.id)) == (RIGHT, LEFT)
        slots = {(0, 0): first.source, (0, 1 if meet else 2): second.source}
        marks = [EdgeMark(*it) for it in sides.items()]
        for tile in tiles:
            marks += marks_of(
                tile.pose.id, self._edges.stale_in(tile.recorded) if tile.recorded else []
            )
        term = Term(board_source(slots, self._evidence.conventions.board), "used")
        return Exhibit(ViewSpec((term,)), tuple(marks), () if remark else compared, remark)

    def _as_they_fitted(self, tiles: list[_Tile], sides: dict[int, int]) -> tuple[list[_Tile], str]:
        """A search may have passed the turn that fits, by a stale edge. If so, go back to that."""
        tile_set = self._history.log.puzzle_input.tile_set
        for tile, other in permutations(tiles) if tile_set and len(sides) == 2 else ():
            assert tile_set
            side, wanted = sides[tile.pose.id], tile_set.edges_of(other.pose)[sides[other.pose.id]]
            then = tile.recorded and self._edges.near_miss(tile.recorded, side, wanted)
            if then and (pose := tile_set.tile_in(then.copy(3))) and pose.turn:
                stale = next(it for it in self._edges.stale_in(then) if it.side == side)
                remark = (
                    f"Tile {pose.id} fitted as drawn, but its {quoted(stale.path)} was "
                    f"{stale.how or 'stale'}: {stale.held}, not {stale.due}."
                )
                return [other, _Tile(f"turned({pose.id}, {pose.turn.value!r})", pose, then)], remark
        return tiles, ""

    def _side_of(self, tile: _Tile, operand: Operand) -> int | None:
        edge = operand.cells if operand.number is None else operand.number
        side = self._edges.side_of(tile.recorded, edge) if tile.recorded else None
        tile_set = self._history.log.puzzle_input.tile_set
        assert tile_set
        assert tile.pose.turn
        readings = HeldTile("", tile.pose.turn.apply(tile_set.tiles[tile.pose.id]), {}).matching(
            edge
        )
        return side if side is not None or not readings else min(readings) % 4

    def _two_grids(self) -> Exhibit | None:
        for pair in self._operands.pairs_in(self._frame):
            if all(type(self._operands.outcome(it, self._entry).shape) is Grid for it in pair):
                first, second = map(ast.unparse, pair)
                return Exhibit(ViewSpec((Term(first), Term(second, "beside"))))
        return None
