"""The search for mirrors on screen."""

from tui.scenes.mirrors import panels, picture, questions
from tui.scenes.scene import Scene

SCENE = Scene(
    view=picture.view,
    draw=picture.draw,
    panels=panels.panels,
    questions=questions.QUESTIONS,
    briefs={
        "candidate": "{axis} line {at}: {mismatches} off", "mirror": "mirror +{score}",
        "smudge": "smudge +{score}", "no-line": "no line for part {part}",
    },
    cover="smudge",
    seconds={"pattern": 1.0, "pair": 0.3, "candidate": 0.3, "mirror": 1.4, "smudge": 1.5},
)  # fmt: skip
