"""One scene for each puzzle."""

from tui.scenes import jigsaw, mirrors, origami
from tui.scenes.scene import AnyScene

SCENES: dict[str, AnyScene] = {
    "jigsaw": jigsaw.SCENE,
    "origami": origami.SCENE,
    "mirrors": mirrors.SCENE,
}
