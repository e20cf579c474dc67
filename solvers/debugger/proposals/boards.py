"""Find the readings under which a variable is a jigsaw board.

Tiles may be held by position, in one long row, by links, or as an id and a turn. A reading stands
if most of the tiles that it puts side by side do share an edge.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import isqrt

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.places import pair_in
from solvers.debugger.proposals.readings import Reading, each, form_of, parts_of
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.boards import BoardLayout, layout_for, misfits, slots_of
from solvers.debugger.views.evaluator import Evaluator
from solvers.debugger.views.shapes import Tiles
from solvers.grids.axes import letters_of
from solvers.grids.boards import TileRef
from solvers.grids.orientation import SIDE_NAMES

_DEPTH = 4
_FEWEST_CHAINED = 4  # tiles, below which a list may fit together by chance
_FITTING = 0.7  # the share of seams that must fit, which leaves room for a bug
_TRIED = 30  # tiles on which the ways to turn them are tried


class BoardFinder:
    """Tests each way in which a variable might hold the board. `fullest` is the best one seen."""

    def __init__(self, evaluator: Evaluator, known: PuzzleInput) -> None:
        assert known.tile_set
        self._evaluator, self._known, self._tiles = evaluator, known, known.tile_set
        self.fullest: tuple[bool, int, BoardLayout] = False, 0, BoardLayout()

    def reading_of(self, variable: Variable, others: Sequence[Variable]) -> Reading | None:
        """Return a variable's reading as a board. One of the `others` may hold its poses."""
        samples = [it for it in variable.samples if 0 < it.size <= 4 * len(self._tiles.tiles)]
        if not samples:
            return None
        sample = max(samples, key=lambda it: (it.size, it.entry))
        boards = [(it, self._board(it, sample), fewest) for it, fewest in self._templates(sample)]
        tried = [
            (it, board) for it, board, fewest in boards if board and len(board.seated) >= fewest
        ]
        template, board = max(tried, key=lambda it: self._fit(it[1]), default=("", None))
        if board is None or self._fit(board) < _FITTING:
            return None
        is_posed = self._is_posed(board)
        if not is_posed and (posing := self._posing(template, sample, others)):
            template, is_posed = posing, True
            board = self._board(template, sample) or board
        found = is_posed, len(board.seated), layout_for(board, self._known)
        self.fullest = max(self.fullest, found, key=lambda it: it[:2])
        return Reading(
            variable, "board", template, "board" if is_posed else "ids", len(board.seated)
        )

    def _board(self, template: str, sample: Value) -> Tiles | None:
        shape = self._evaluator.outcome_for(template, sample).shape
        return shape if type(shape) is Tiles else None

    def _is_posed(self, board: Tiles) -> bool:
        has_turns = any(type(it) is not TileRef or it.turn for it in board.seated.values())
        return has_turns and layout_for(board, self._known).has_poses

    def _fit(self, board: Tiles) -> float:
        """Return the share of a board's seams at which the two tiles have an edge in common."""
        seated = {at: it for at, it in board.seated.items() if type(it) is TileRef}
        seams = [
            self._tiles.could_meet(tile, other)
            for (row, col), tile in seated.items()
            for other in (seated.get((row + 1, col)), seated.get((row, col + 1)))
            if other
        ]
        if 2 * len(seated) <= len(board.seated) or len(seams) < len(seated) // 2:
            return 0
        return sum(seams) / len(seams) if seams else 1

    def _tile_of(self, value: Value | None) -> TileRef | None:
        return value and self._tiles.tile_in(value.copy(_DEPTH))

    def _templates(self, sample: Value) -> Iterator[tuple[str, int]]:
        """Yield each template to try, with the fewest tiles that would confirm it."""
        form, member = form_of(sample) or ("", None)
        if member is None or (form != "dict" and not self._tile_of(member)):
            if sample.kind == "array":
                yield "{0}", _FEWEST_CHAINED
            if form != "nested" or not self._tile_of(sample.items(1)[0]):
                return
            form = "flat"  # whose tiles are themselves lists
        yield "{0}", 1
        if form == "flat":
            yield f"rows_of({{0}}, {isqrt(len(self._tiles.tiles))})", _FEWEST_CHAINED
        if member and member.kind == "object" and form != "nested":
            tiles = "{0}.values()" if form == "dict" else "{0}"
            for place in _places_of(member):
                yield (
                    f"{{{{{place}: it for it in {tiles} if {place} and None not in {place}}}}}",
                    _FEWEST_CHAINED,
                )
            if links := self._links([it for _, it in sample.members()]):
                yield f"linked({tiles}, {links})", 2

    def _links(self, tiles: list[Value]) -> str:
        """Return the arguments of `linked`: for each side, the part that holds the tile there."""
        votes: dict[str, list[int]] = {}
        for tile in tiles[:_TRIED]:
            pose = self._tile_of(tile)
            parts = [(name, it) for name, it in parts_of(tile)]
            parts += [
                (name + key[2:], it)
                for name, held in parts
                if held.kind in ("list", "dict")
                for key, it in parts_of(held)
            ]
            for name, part in parts if pose else ():
                if pose and part.kind == "object" and (other := self._tile_of(part)):
                    mine, theirs = self._tiles.edges_of(pose), self._tiles.edges_of(other)
                    fitting = [side for side in range(4) if mine[side] == theirs[(side + 2) % 4]]
                    votes.setdefault(name, []).append(fitting[0] if fitting else -1)
        sides = {}
        for name, seen in votes.items():
            side = max(range(4), key=seen.count)
            if 3 * seen.count(side) > 2 * len(seen):
                holder, _, key = name.partition("['")
                sides[SIDE_NAMES[side]] = f"{holder}.get('{key[:-1]})" if key else name
        return ", ".join(f"{side}=lambda it: {name}" for side, name in sides.items())

    def _posing(self, template: str, sample: Value, others: Sequence[Variable]) -> str:
        """Return the template under which a board of ids gets poses whose seams fit, or ""."""
        form, member = form_of(sample) or ("", None)
        if member is None or not (template == "{0}" or template.startswith("rows_of")):
            return ""
        holders = (
            it.source
            for it in others
            if any(s.kind == "dict" and s.size >= len(self._tiles.tiles) // 2 for s in it.samples)
        )
        options = (
            [f"{holder}[it]" for holder in holders]
            if member.kind == "atom"
            else self._turnings(member)
        )
        for option in options:
            posed = template.replace("{0}", each(form, option, has_gaps=True))
            board = self._board(posed, sample)
            if board and len(board.seated) > 1 and self._is_posed(board):
                some = Tiles(dict(list(board.seated.items())[:_TRIED]))
                if 2 * misfits(slots_of(some, layout_for(some, self._known), self._known)) < len(
                    some.seated
                ):
                    return posed
        return ""

    def _turnings(self, member: Value) -> list[str]:
        """Return each way to read a member's parts as an id, a count of turns, and a flip."""
        numbers = {
            name: it.atom for name, it in parts_of(member) if type(it.atom) in (int, bool, str)
        }
        ids = [name for name, it in parts_of(member) if it.kind == "atom" and self._tile_of(it)]
        small = [name for name, it in numbers.items() if type(it) is not str and name not in ids][
            :3
        ]
        pairs = [(name, f"{name} // 4") for name in small] + [
            (f"{name} // 2", f"{name} % 2") for name in small
        ]
        pairs += [
            (one + degrees, other)
            for one, other in product(small, small)
            if one != other
            for degrees in ("", " // 90")
        ]
        options = []
        for tile, (times, flips), way, flip in product(
            ids[:1], pairs, ("cw", "ccw"), ("flip-lr", "flip-tb")
        ):
            options.append(f"turned(turned({tile}, '{flip}', {flips}), '{way}', {times})")
            options.append(f"turned(turned({tile}, '{way}', {times}), '{flip}', {flips})")
        return options


def _places_of(tile: Value) -> Iterator[str]:
    """Yield each expression by which a tile may know its own place."""
    parts = dict(parts_of(tile))
    yield from (name for name, part in parts.items() if part.kind == "tuple" and pair_in(part))
    yield from (f"({a}, {b})" for a, b in combinations(parts, 2) if letters_of(a, b))
