"""The table of puzzles, and `read`, which turns an input's text into a `Puzzle`.

Each puzzle is a package with the same six modules, and one entry in `PUZZLES`:

    model.py     the types of its parsed input
    parse.py     from lines of text to the model
    solve.py     the algorithm, as a generator that yields a fact for each thing that it does
    facts.py     those facts, and the state that they build up for the viewer
    say.py       the sentence and the JSON fields for each fact
    generate.py  random inputs with known answers
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from types import MappingProxyType
from typing import Any

from solvers.answers import Answers, Generated
from solvers.errors import InputError
from solvers.jigsaw import generate as jigsaw_generate
from solvers.jigsaw import parse as jigsaw_parse
from solvers.jigsaw import say as jigsaw_say
from solvers.mirrors import generate as mirrors_generate
from solvers.mirrors import parse as mirrors_parse
from solvers.mirrors import say as mirrors_say
from solvers.mirrors.model import count_pairs
from solvers.origami import generate as origami_generate
from solvers.origami import parse as origami_parse
from solvers.origami import say as origami_say
from solvers.origami.model import count_moves
from solvers.reading import Lines, read_lines
from solvers.steps.solver import Solver
from solvers.steps.step import DETAIL, Step
from solvers.words import listed


@dataclass(frozen=True, kw_only=True)
class PuzzleType:
    """Everything that a puzzle supplies. Its "model" is its parsed input, of any type."""

    title: str
    year: int
    day: int
    #: Matches a line that is typical of its inputs, so that the puzzle can be detected.
    typical_line: re.Pattern[str]
    #: Returns the model, or raises InputError.
    parse: Callable[[Lines], Any]
    make_solver: Callable[[Any], Solver[Any]]
    #: Takes a `Random`, the names of some awkward cases, and the puzzle's own options.
    generate: Callable[..., Generated]
    #: The names of the unusual cases that `generate` can put in an input.
    awkward: tuple[str, ...]
    #: A quick lower bound on a model's steps, so that too long a trace is refused at once.
    fewest_steps: Callable[[Any], int] = lambda _: 0


PUZZLES = {
    "jigsaw": PuzzleType(
        title="Jurassic Jigsaw",
        year=2020,
        day=20,
        typical_line=jigsaw_parse.TYPICAL_LINE,
        parse=jigsaw_parse.parse,
        make_solver=jigsaw_say.solver_for,
        generate=jigsaw_generate.generate,
        awkward=jigsaw_generate.AWKWARD,
    ),
    "origami": PuzzleType(
        title="Transparent Origami",
        year=2021,
        day=13,
        typical_line=origami_parse.TYPICAL_LINE,
        parse=origami_parse.parse,
        make_solver=origami_say.solver_for,
        generate=origami_generate.generate,
        awkward=origami_generate.AWKWARD,
        fewest_steps=count_moves,
    ),
    "mirrors": PuzzleType(
        title="Point of Incidence",
        year=2023,
        day=13,
        typical_line=mirrors_parse.TYPICAL_LINE,
        parse=mirrors_parse.parse,
        make_solver=mirrors_say.solver_for,
        generate=mirrors_generate.generate,
        awkward=mirrors_generate.AWKWARD,
        fewest_steps=count_pairs,
    ),
}
MONSTER_FILE = "the monster"  # stands for the file's name in messages about a custom monster


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A parsed puzzle input, as `read` returns it. `model` is internal."""

    name: str
    file: str | None
    warnings: tuple[str, ...]
    model: Any = field(repr=False)

    def steps(self, level: int = DETAIL) -> Iterator[Step[Any]]:
        """Yield the steps of the solution, down to this level. The last one's kind is `done`."""
        return solver_of(self).steps(level)

    def answers(self) -> Answers:
        """Return both answers. Raise InputError if the puzzle cannot be solved."""
        return answers_in(solver_of(self).result, self)


def solver_of(puzzle: Puzzle) -> Solver[Any]:
    return PUZZLES[puzzle.name].make_solver(puzzle.model)


def answers_in(result: Mapping[str, Any], puzzle: Puzzle) -> Answers:
    """Return the answers in the fields of a solver's last step, or raise the error there."""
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
    """Parse a puzzle input, or raise InputError.

    The puzzle is detected unless `puzzle` names it. `file` only labels errors. `smudges` is for
    mirrors alone, and `monster`, the text of a drawing, is for the jigsaw alone.
    """
    try:
        lines = read_lines(text)
        name = puzzle or detect(lines)
        if name not in PUZZLES:
            raise InputError(f"expected the puzzle {listed(PUZZLES, last='or')}", found=name)
        model = PUZZLES[name].parse(lines)
        if smudges is not None:
            _require_puzzle("mirrors", name, "smudges")
            if smudges < 0:
                raise InputError("expected 0 or more smudges", found=str(smudges))
            model = replace(model, smudges=smudges)
        if monster is not None:
            _require_puzzle("jigsaw", name, "a monster")
    except InputError as error:
        error.file = file
        raise
    warnings = lines.warnings
    if monster is not None:
        try:
            drawing = read_lines(monster, indented=True)
            model = replace(model, monster=jigsaw_parse.parse_monster(drawing))
        except InputError as error:
            error.file = MONSTER_FILE
            raise
        warnings += tuple(
            f"{MONSTER_FILE}, {warning}"
            for warning in drawing.warnings + jigsaw_parse.monster_warnings(model.monster)
        )
    return Puzzle(name, file, warnings, model)


def _require_puzzle(wanted: str, name: str, option: str) -> None:
    if name != wanted:
        raise InputError(f"only {wanted} takes {option}, and this input is {name}")


def detect(lines: Lines) -> str:
    """Return the name of the puzzle that the first lines most resemble."""
    head = list(islice(lines.numbered(), 2 * 256))
    matches = {
        name: sum(puzzle.typical_line.match(line[:200]) is not None for _, line in head)
        for name, puzzle in PUZZLES.items()
    }
    if not any(matches.values()):
        expected = 'not a puzzle input: expected "Tile 1234:", a dot such as "6,10", or # and .'
        raise InputError(expected, *head[0])
    if matches["jigsaw"]:  # a tile's rows look just like a mirror pattern's
        matches["jigsaw"] += matches.pop("mirrors")
    return max(matches, key=lambda name: matches[name])
