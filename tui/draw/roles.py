"""Roles: what a pixel or a character means. Scenes draw roles, and a palette gives them colours."""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

Roles = NDArray[np.uint8]


class Role(IntEnum):
    """A named colour. The papers (backgrounds) come first, and then the inks (foregrounds).

    Where two roles must share a character, the later one wins.
    """

    CLEAR = 0
    VOID = auto()
    PANEL = auto()
    SLOT = auto()
    SEA = auto()
    PAPER = auto()
    OTHER_PAPER = auto()
    GOOD_PAPER = auto()
    LIT_PAPER = auto()
    FAULT_PAPER = auto()
    LETTER_PAPER = auto()
    TOP_PAPER = auto()
    RIGHT_PAPER = auto()
    BOTTOM_PAPER = auto()
    LEFT_PAPER = auto()

    RULE = auto()
    IDLE = auto()
    WATER = auto()
    GHOST = auto()
    FADED = auto()
    DIM = auto()
    INK = auto()
    OTHER_INK = auto()
    GOOD = auto()
    LINE = auto()
    LIT = auto()
    MERGED = auto()
    MONSTER = auto()
    LETTER = auto()
    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    LEFT = auto()
    TEXT = auto()
    BRIGHT = auto()
    FAULT = auto()

    # A program's own state: its map, its numbers from low to high, and its sets of cells.
    WALL = auto()
    HEAT_1 = auto()
    HEAT_2 = auto()
    HEAT_3 = auto()
    HEAT_4 = auto()
    HEAT_5 = auto()
    HEAT_6 = auto()
    HEAT_7 = auto()
    HEAT_8 = auto()
    SET_1 = auto()
    SET_2 = auto()
    SET_3 = auto()
    SET_4 = auto()
    SET_5 = auto()


HEAT = tuple(Role(role) for role in range(Role.HEAT_1, Role.HEAT_8 + 1))
SETS = tuple(Role(role) for role in range(Role.SET_1, Role.SET_5 + 1))

# The paper that goes behind each ink.
_PAPERS = {
    Role.RULE: Role.VOID,
    Role.IDLE: Role.SLOT,
    Role.WATER: Role.SEA,
    Role.GHOST: Role.PAPER,
    Role.FADED: Role.SLOT,
    Role.DIM: Role.VOID,
    Role.LETTER: Role.LETTER_PAPER,
    Role.TOP: Role.TOP_PAPER,
    Role.RIGHT: Role.RIGHT_PAPER,
    Role.BOTTOM: Role.BOTTOM_PAPER,
    Role.LEFT: Role.LEFT_PAPER,
    Role.INK: Role.PAPER,
    Role.OTHER_INK: Role.OTHER_PAPER,
    Role.GOOD: Role.GOOD_PAPER,
    Role.LINE: Role.VOID,
    Role.LIT: Role.LIT_PAPER,
    Role.MERGED: Role.PAPER,
    Role.MONSTER: Role.SEA,
    Role.TEXT: Role.VOID,
    Role.BRIGHT: Role.VOID,
    Role.FAULT: Role.FAULT_PAPER,
} | dict.fromkeys((Role.WALL, *HEAT, *SETS), Role.SLOT)

IS_INK = np.array([role in _PAPERS for role in Role])
PAPER_OF: Roles = np.array([_PAPERS.get(role, role) for role in Role], np.uint8)

#: For a terminal without colour: whether a pixel is blank (0), faint, grey or solid (3).
WEIGHT = IS_INK.astype(np.uint8) + np.array([(r >= Role.INK) + (r >= Role.GOOD) for r in Role])
WEIGHT[Role.LETTER_PAPER] = 2  # so that the F is whole
WEIGHT[Role.WALL :] = 2
_MARKS = dict(zip((*HEAT, *SETS), "·:░░▒▒▓▓" + "o+*%=", strict=True))
#: These keep their texture however small the cells, since nothing else would tell them apart.
HAS_MARK = np.array([role in _MARKS for role in Role])
_TEXTURES = {
    Role.RULE: "·", Role.IDLE: ":", Role.WATER: "░", Role.GHOST: ":", Role.DIM: "░", Role.INK: "░",
    Role.OTHER_INK: "░", Role.GOOD: "▒", Role.MERGED: "▒", Role.FAULT: "×", Role.FAULT_PAPER: "×",
    Role.FADED: "·", Role.LETTER_PAPER: "▓", Role.TOP: "▒", Role.RIGHT: "▒", Role.BOTTOM: "▒",
    Role.LEFT: "▒", Role.WALL: "#", **_MARKS,
}  # fmt: skip
#: For a terminal without colour: the character that fills a magnified cell.
TEXTURE = np.array([ord(_TEXTURES.get(r, "█" if IS_INK[r] else " ")) for r in Role], np.uint32)

_DARK_INKS = (Role.RULE, Role.IDLE, Role.WATER, Role.GHOST, Role.FADED, Role.WALL, *HEAT[:4])
#: The ink that can be read on each role.
INK_ON: Roles = np.array(
    [Role.VOID if IS_INK[role] and role not in _DARK_INKS else Role.TEXT for role in Role], np.uint8
)


def inked(cells: NDArray[np.bool_], ink: Role | Roles) -> Roles:
    """Return the roles for a grid: this ink where it is true, and the ink's paper elsewhere."""
    return np.where(cells, np.asarray(ink, np.uint8), PAPER_OF.take(ink))
