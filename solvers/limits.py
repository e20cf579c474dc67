"""How large an input may be. docs/puzzles.md repeats these for users."""

from solvers.errors import InputError

FILE_BYTES = 32 * 2**20
LINES = 4_000_000

TILES = 100_000
TILE_SIDE = 200
TILE_ID = 10**15
MONSTER_SIDE = 100
MONSTERS = 1_000_000  # in any one orientation
SEARCH_TRIES = 3_000_000

DOTS = 1_000_000
COORDINATE = 10**15  # a float still holds it exactly, so it can be drawn
FOLDS = 1_000
DOT_FOLDS = 20_000_000
PICTURE_CELLS = 4_000_000

PATTERNS = 200_000
PATTERN_SIDE = 1_000

TEXT_CELLS = 10_000_000
DETAILS_KEPT = 250_000  # a longer trace is shown without its details
MOVES_KEPT = 1_000_000  # and one with more moves as its chapters alone
STEPS = 10_000_000
PAGE_STEPS, PAGE_BYTES = 12_000, 3_000_000  # past either, a page leaves steps out
FRAMES = 100_000  # printed ones

OUTPUT_BYTES = 256 * 2**20  # a checked program is stopped after printing this much
OUTPUT_START, OUTPUT_END = 2**20, 2 * 2**20  # and only so much of each end is read
REPLAYED = 4_000_000  # the effort, as each puzzle counts it, up to which known mistakes are tried
BUILD_SECONDS = 600
CHECK_SECONDS = 90


def require(amount: int, limit: int, what: str, line: int | None = None) -> None:
    """Refuse an amount that is over its limit."""
    if amount > limit:
        raise InputError(f"too many {what}: {amount:,} is over the limit of {limit:,}", line)
