"""The one table of puzzles, and the way from a text to its steps and answers."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from types import MappingProxyType
from typing import Any

from solvers.answers import Answers, Generated
from solvers.errors import InputError
from solvers.jigsaw import generate as sea
from solvers.jigsaw import parse as tiles
from solvers.jigsaw import say as jigsaw
from solvers.mirrors import generate as valley
from solvers.mirrors import parse as patterns
from solvers.mirrors import say as mirrors
from solvers.mirrors.model import fewest_pairs
from solvers.origami import generate as sheet
from solvers.origami import parse as dots
from solvers.origami import say as origami
from solvers.origami.model import fewest_moves
from solvers.reading import Lines, read_lines
from solvers.steps.solve import Solve
from solvers.steps.step import DETAIL, Step
from solvers.words import listed


@dataclass(frozen=True)
class Kind:
    """One of the puzzles."""

    title: str
    year: int
    day: int
    clue: re.Pattern[str]  # a line that this puzzle's inputs have
    parse: Callable[[Lines], Any]
    solve: Callable[[Any], Solve[Any]]
    generate: Callable[..., Generated]
    awkward: tuple[str, ...]  # the odd cases that it can generate
    fewest_steps: Callable[[Any], int] = lambda _: 0  # as far as that is known without solving


PUZZLES = {
    "jigsaw": Kind(
        "Jurassic Jigsaw", 2020, 20, tiles.CLUE, tiles.parse, jigsaw.told, sea.generate, sea.AWKWARD
    ),
    "origami": Kind(
        "Transparent Origami", 2021, 13, dots.CLUE, dots.parse, origami.told,
        sheet.generate, sheet.AWKWARD, fewest_moves,
    ),
    "mirrors": Kind(
        "Point of Incidence", 2023, 13, patterns.CLUE, patterns.parse, mirrors.told,
        valley.generate, valley.AWKWARD, fewest_pairs,
    ),
}  # fmt: skip
MONSTER_FILE = "the monster"  # what errors in it are labelled with


@dataclass(frozen=True, eq=False)
class Puzzle:
    """An input that has been read; `read` makes one. `model` is internal."""

    name: str
    file: str | None
    warnings: tuple[str, ...]
    model: Any = field(repr=False)

    def steps(self, level: int = DETAIL) -> Iterator[Step[Any]]:
        """The steps of the solve, down to this level. The last one's kind is `done`."""
        return solve_of(self).steps(level)

    def answers(self) -> Answers:
        """Both answers. Raises InputError if the solve cannot finish."""
        return answers_in(solve_of(self).result, self)


def solve_of(puzzle: Puzzle) -> Solve[Any]:
    return PUZZLES[puzzle.name].solve(puzzle.model)


def answers_in(result: Mapping[str, Any], puzzle: Puzzle) -> Answers:
    """The answers in the fields of a solve's last step, or its error."""
    fields = dict(result)
    if "error" in fields:
        raise InputError(fields["error"], file=puzzle.file)
    del fields["title"]
    warnings = puzzle.warnings + fields.pop("warnings")
    return Answers(fields.pop("part1"), fields.pop("part2"), warnings, MappingProxyType(fields))


def read(
    text: str | bytes,
    *,
    puzzle: str | None = None,
    file: str | None = None,
    smudges: int | None = None,
    monster: str | bytes | None = None,
) -> Puzzle:
    """The puzzle in this text, detected unless named. `file` only labels errors."""
    try:
        lines = read_lines(text)
        name = puzzle or detect(lines)
        if name not in PUZZLES:
            raise InputError(f"expected the puzzle {listed(PUZZLES, last='or')}", found=name)
        model = PUZZLES[name].parse(lines)
        if smudges is not None:
            _only_for("mirrors", name, "smudges")
            if smudges < 0:
                raise InputError("expected 0 or more smudges", found=str(smudges))
            model = replace(model, smudges=smudges)
        if monster is not None:
            _only_for("jigsaw", name, "a monster")
    except InputError as error:
        error.file = file
        raise
    warnings = lines.warnings
    if monster is not None:
        try:
            drawing = read_lines(monster, indented=True)
            model = replace(model, monster=tiles.parse_monster(drawing))
        except InputError as error:
            error.file = MONSTER_FILE
            raise
        warnings += tuple(
            f"{MONSTER_FILE}, {warning}"
            for warning in drawing.warnings + tiles.doubts(model.monster)
        )
    return Puzzle(name, file, warnings, model)


def _only_for(wanted: str, name: str, option: str) -> None:
    if name != wanted:
        raise InputError(f"only {wanted} takes {option}, and this input is {name}")


def detect(lines: Lines) -> str:
    """The name of the puzzle that the first lines look like."""
    head = list(islice(lines.numbered(), 2 * 256))
    clues = {
        name: sum(kind.clue.match(line[:200]) is not None for _, line in head)
        for name, kind in PUZZLES.items()
    }
    if not any(clues.values()):
        expected = 'not a puzzle input: expected "Tile 1234:", a dot such as "6,10", or # and .'
        raise InputError(expected, *head[0])
    if clues["jigsaw"]:  # its rows look like a mirror pattern's
        clues["jigsaw"] += clues.pop("mirrors")
    return max(clues, key=lambda name: clues[name])
