"""The colour of each role, by theme and by what the terminal can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tui.draw.roles import Role

RGB = tuple[int, int, int]
Depth = Literal["truecolor", "256", "16", "none"]

THEMES = ("dark", "light", "colour-blind")
_CONTRAST = 4.5

# fmt: off
_COLOURS = {
    #                   dark      light     colour-blind  16: dark, light
    Role.CLEAR:       ("0d1117", "fbfaf6", "0d1117",  0, 15),
    Role.VOID:        ("0d1117", "fbfaf6", "0d1117",  0, 15),
    Role.PANEL:       ("151b25", "efede5", "171b21",  0, 15),
    Role.SLOT:        ("171e29", "eeece5", "1b1f26",  0, 15),
    Role.SEA:         ("0c2038", "e0edf8", "0c2038",  0, 15),
    Role.PAPER:       ("12303a", "d8eeee", "142c40",  0, 15),
    Role.OTHER_PAPER: ("1a2748", "dfe4f8", "2a2c36",  0, 15),
    Role.GOOD_PAPER:  ("16392a", "d6efd5", "0d3a31",  0, 15),
    Role.LIT_PAPER:   ("3d3018", "fbe9c2", "3b3710",  0, 15),
    Role.FAULT_PAPER: ("8a1f1f", "f7a8a8", "803400",  5, 13),
    Role.LETTER_PAPER: ("a87c22", "e3b75f", "9c9428", 3,  3),
    Role.TOP_PAPER:   ("45203c", "fbdff2", "40283a",  0, 15),
    Role.RIGHT_PAPER: ("4a2a16", "fde3d2", "452c08",  0, 15),
    Role.BOTTOM_PAPER: ("2f2552", "e9e0fb", "3c3c3c", 0, 15),
    Role.LEFT_PAPER:  ("2c3f14", "e6f3cd", "0d3a31",  0, 15),
    Role.FADED:       ("5c5236", "c9c2ad", "55532f",  8,  7),
    Role.LETTER:      ("ffdd8a", "8f5400", "f7ef80", 11,  1),
    Role.TOP:         ("ff8ad8", "c0208f", "e08fc0", 13,  5),
    Role.RIGHT:       ("ff9552", "d1490b", "e69f00",  1,  9),
    Role.BOTTOM:      ("b49aff", "6a3fd0", "ffffff", 15,  4),
    Role.LEFT:        ("b5e853", "4f8a00", "2fd0a2", 10,  2),
    Role.RULE:        ("323d4f", "c4c2b9", "3a414d",  8,  7),
    Role.IDLE:        ("465266", "b0b0ac", "4d535e",  8,  7),
    Role.WATER:       ("27598c", "93bbe0", "27598c",  4, 14),
    Role.GHOST:       ("7d7050", "a9b4b0", "77744a",  8,  7),
    Role.DIM:         ("8491a7", "676d77", "919aa8",  7,  8),
    Role.INK:         ("43bfc7", "0f7f8a", "56b4e9",  6,  6),
    Role.OTHER_INK:   ("7396ee", "3f5cc4", "a9afc4", 12,  4),
    Role.GOOD:        ("7ee29a", "1d8038", "2fd0a2", 10,  2),
    Role.LINE:        ("c9a7ff", "7a3fd0", "ffffff", 15,  0),
    Role.LIT:         ("ffc857", "b56a00", "f0e442", 11,  1),
    Role.MERGED:      ("ff8ad8", "c0208f", "ffffff", 13,  5),
    Role.MONSTER:     ("ffb13d", "d1490b", "f0e442", 11,  1),
    Role.TEXT:        ("cfd8e6", "2a2f38", "d5dae3",  7,  0),
    Role.BRIGHT:      ("ffffff", "000000", "ffffff", 15,  0),
    Role.FAULT:       ("ff5252", "d11212", "ff7a1f",  9,  9),
    Role.WALL:        ("5a6880", "9a9ea6", "5f6672",  8,  7),
    Role.HEAT_1:      ("2b2260", "fdf0c2", "14295c",  4, 11),
    Role.HEAT_2:      ("43247c", "fcd690", "2a3f6e",  4, 11),
    Role.HEAT_3:      ("642a8e", "fab072", "48546f",  5, 14),
    Role.HEAT_4:      ("8a318e", "f38a6b", "666a72",  5, 14),
    Role.HEAT_5:      ("c24a88", "c9457a", "8f8b78",  1, 13),
    Role.HEAT_6:      ("e25c6a", "9a338b", "b3a772",  9,  5),
    Role.HEAT_7:      ("f37c52", "6a2a8a", "d9c560",  3,  4),
    Role.HEAT_8:      ("fba648", "3a1f6b", "fbe64a", 11,  4),
    Role.SET_1:       ("2ba7b8", "0b8793", "56b4e9", 14,  6),
    Role.SET_2:       ("9be564", "3f8f12", "e69f00", 10,  2),
    Role.SET_3:       ("d673b8", "c0208f", "2fd0a2", 13,  5),
    Role.SET_4:       ("7fa2ff", "3f5cc4", "e08fc0", 12, 12),
    Role.SET_5:       ("ff9552", "d1490b", "d55e00",  3,  9),
}
# fmt: on


@dataclass(frozen=True)
class Palette:
    """A theme and a terminal's abilities, which together give each role its colour."""

    theme: str = "dark"
    depth: Depth = "truecolor"
    braille: bool = True

    def rgb(self, role: int) -> RGB:
        red, green, blue = bytes.fromhex(str(_COLOURS[Role(role)][THEMES.index(self.theme)]))
        return red, green, blue

    def hex(self, role: int) -> str:
        return f"#{bytes(self.rgb(role)).hex()}"

    def legible(self, role: int) -> str:
        """Return a role's colour, darkened or lightened until it has the contrast for text."""
        rgb, far = self.rgb(role), self.rgb(Role.BRIGHT)
        papers = [_luminance(self.rgb(it)) for it in (Role.VOID, Role.PANEL, Role.LIT_PAPER)]
        for percent in range(101):
            mixed = [own + (end - own) * percent // 100 for own, end in zip(rgb, far, strict=True)]
            pairs = (sorted([_luminance(mixed), paper]) for paper in papers)
            if all((light + 0.05) / (dark + 0.05) >= _CONTRAST for dark, light in pairs):
                break
        return f"#{bytes(mixed).hex()}"

    def colour(self, role: int) -> str:
        """Return a role's colour for Rich. Rich's own reduction to fewer colours is muddy."""
        if self.depth == "none":
            return "default"
        if self.depth == "16":
            return f"color({_COLOURS[Role(role)][4 if self.theme == 'light' else 3]})"
        return (
            self.hex(role)
            if self.depth == "truecolor"
            else f"color({_nearest_of_256(self.rgb(role))})"
        )


def _luminance(rgb: Sequence[int]) -> float:
    """Return a colour's relative luminance, as WCAG 2 defines it."""
    linear = (
        it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4
        for it in (n / 255 for n in rgb)
    )
    return sum(weight * it for weight, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def _nearest_of_256(rgb: RGB) -> int:
    levels = (0, 95, 135, 175, 215, 255)
    cube = [(red, green, blue) for red in levels for green in levels for blue in levels]
    choices = cube + [(grey, grey, grey) for grey in range(8, 239, 10)]
    distances = [sum((a - b) ** 2 for a, b in zip(c, rgb, strict=True)) for c in choices]
    return 16 + distances.index(min(distances))
