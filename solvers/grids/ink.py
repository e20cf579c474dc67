"""Which characters of a grid are ink, and which are blank. This is the one table of them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

_SPACES = " \0\u3000"
_PAPER = ".·░⬛□⚫"
_PAPER_IF_ALONE = "0_~?🟫"  # beside `.`, these are something: `~` is then water, say

BLANKS = _SPACES + _PAPER + _PAPER_IF_ALONE
#: Any character that is not blank is ink. These are the ones that suggest a picture, and not prose.
INKS = "#1█X■*@▓▉⬜x●🟥🟧🟨🟩🟦🟪🔴🟠🟡🟢🔵🟣⚪⭐🌟🎄🎅🎁❄"
#: Ink that stands out from the rest, as a sea monster's does.
MARKS = "Oo"

_SHAPES = "\u2580", "\u25ff"  # the first and last of Unicode's blocks and geometric shapes
_CELL_CHARACTERS = frozenset(BLANKS + INKS + MARKS)


def blanks_among(characters: Collection[str]) -> str:
    """Return the characters that count as blank in a grid that is drawn with these."""
    return _SPACES + _PAPER if any(paper in characters for paper in _PAPER) else BLANKS


def is_picture(characters: Collection[str]) -> bool:
    """Return whether all of these characters are usual in a picture of ink and blanks."""
    others = set(characters) - _CELL_CHARACTERS
    return all(len(it) == 1 and _SHAPES[0] <= it <= _SHAPES[1] for it in others)


def in_plain_ink(rows: Sequence[str]) -> list[str]:
    """Return the rows with `.` for every blank, `O` for every mark, and `#` for all other ink."""
    characters = set().union(*rows)
    if characters <= {"#", ".", "O"}:
        return list(rows)
    blanks = blanks_among(characters)
    table = {ord(c): "." if c in blanks else "O" if c in MARKS else "#" for c in characters}
    return [row.translate(table) for row in rows]
