"""What the inks of a picture mean, and the words for turns and edges."""

import re
from collections.abc import Iterable

import numpy as np

from solvers.grids.orientation import PHRASE, SIDE_NAMES, SIDES, Orientation
from tui.draw.layers import Bitmap, Label, Layer, Writing
from tui.draw.roles import Role
from tui.scenes.scene import AnyScene

_DIAGONALS = {
    Orientation.TRANSPOSE: "rows become columns",
    Orientation.ANTI_TRANSPOSE: "mirrored in the / diagonal",
}
TURN_MEANINGS = {turn: _DIAGONALS.get(turn, PHRASE[turn]) for turn in Orientation}
#: Each word that a stranger would not know. It is found by `WORD`.
WORDS = {turn.value: text for turn, text in TURN_MEANINGS.items() if turn is not Orientation.HALF}
WORDS |= {PHRASE[turn]: text for turn, text in _DIAGONALS.items()}
WORDS |= {side: f"the {name} edge as given" for side, name in zip(SIDES, SIDE_NAMES, strict=True)}
WORDS |= {f"{side}'": f"edge {side}, now reading backward" for side in SIDES}
WORD = rf"(?<![\w-])(?:{'|'.join(sorted(WORDS, key=len, reverse=True))})(?![\w'-])"


def words_in(text: str) -> dict[str, str]:
    return {word: WORDS[word] for word in re.findall(WORD, text)}


def inks_in(scene: AnyScene, kind: str, layers: Iterable[Layer]) -> dict[Role, str]:
    """Return the meaning of each ink that these layers use."""
    used = set[int]()
    for layer in layers:
        if isinstance(layer, Bitmap):
            used.update(np.unique(layer.roles).tolist())
        elif not isinstance(layer, Label | Writing):
            used.add(layer.role)
    meanings = scene.ink_meanings_by_kind.get(kind, scene.ink_meanings)
    return {role: text for role, text in meanings.items() if role in used}
