"""Limits on the size of inputs, traces and checks. docs/puzzles.md repeats them for users."""

from solvers.errors import InputError

FILE_BYTES = 32 * 2**20
LINES = 4_000_000

# Jigsaw
TILES = 100_000
TILE_SIDE = 200
TILE_ID = 10**15
MONSTER_SIDE = 100
MONSTERS = 1_000_000  # in any one orientation
SEARCH_TRIES = 3_000_000

# Origami
DOTS = 1_000_000
COORDINATE = 10**15  # a float still holds it exactly, so it can be drawn
FOLDS = 1_000
DOT_FOLDS = 20_000_000  # dots times folds
PICTURE_CELLS = 4_000_000

# Mirrors
PATTERNS = 200_000
PATTERN_SIDE = 1_000

# The viewer and exports
TEXT_CELLS = 10_000_000  # in a picture that is copied or saved as text
DETAILS_KEPT = 250_000  # a longer trace is shown without its details
MOVES_KEPT = 1_000_000  # a trace with more moves is shown with only its chapters
STEPS = 10_000_000
PAGE_PROGRAM_STEPS = 3000  # which take longer to write than those of a solve
PAGE_STEPS, PAGE_BYTES = 15_000, 3_000_000  # past either, an HTML export leaves steps out
FRAMES = 100_000  # grids read from a program's output

# `flipstep check`
OUTPUT_BYTES = 256 * 2**20  # a checked program is stopped after printing this much
OUTPUT_START, OUTPUT_END = 2**20, 2 * 2**20  # bytes read from each end of a long output
REPLAYED = 4_000_000  # known mistakes are not tried on an input whose `effort` is higher
BUILD_SECONDS = 600
CHECK_SECONDS = 90


def require(amount: int, limit: int, what: str, line: int | None = None) -> None:
    """Raise InputError if the amount is over the limit. `what` is a plural noun."""
    if amount > limit:
        raise InputError(f"too many {what}: {amount:,} is over the limit of {limit:,}", line)
