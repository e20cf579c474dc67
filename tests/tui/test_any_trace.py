"""A fourth solver, which the source knows nothing of: sand that falls."""

import io
import re

import pytest
from PIL import Image

from solvers import Step
from tests.support import Clock
from tests.tui.driving import screen_text, synchronous
from tui.cli.writing import write_film
from tui.draw.palette import Palette
from tui.export.film import Film
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.render.recording import Recording


def sand(depth, breaks_at=None):
    rows = ["#.#"] + ["..."] * depth
    yield Step(0, "start", "Two grains.", {"title": "Sand"}, tuple(rows))
    for fallen in range(1, depth + 1):
        rows.insert(0, rows.pop())
        speed = depth // (fallen != breaks_at)
        yield Step(1, "fall", f"They fall to row {fallen}.", {"speed": speed}, tuple(rows))


@synchronous
async def test_it_steps_with_its_own_source_and_values():
    app = Flipstep(Recording.of("sand", sand(3)), Settings(clock=Clock(), animate=False))
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("right", "right", "s", "y", "?", "escape", "l", "z", "m", "escape")
        text = screen_text(app)
        assert all(words in text for words in ("sand", "Step 3/4", "They fall to row 2."))
        assert re.search(r'► +\d+ +yield Step\(1, "fall"', text)
        assert "fallen = 2" in text
        assert "rows = " not in text.rpartition("►")[2]  # the list has changed since that step
        assert app.clipboard == "...\n...\n#.#\n...\n"


@pytest.mark.parametrize("ending", [".txt", ".svg", ".cast", ".png", ".gif"])
def test_it_exports(ending):
    file = io.BytesIO()
    write_film(file, ending, Film(Recording.of("sand", sand(3)), 0, 3, Palette(), 8), (60, 16))
    if ending in (".png", ".gif"):
        assert Image.open(file).size == (480, 256)
    else:
        assert (
            b"...\n#.#\n"
            if ending == ".txt"
            else b"Two grains"
            if ending == ".cast"
            else b"They fall"
        ) in file.getvalue()


def test_a_solver_that_raises_keeps_its_steps_and_ends_on_the_line():
    recording = Recording.of("sand", sand(5, breaks_at=3))
    *steps, error = recording.trace.steps
    origin = recording.trace.origins[-1]
    assert [step.kind for step in steps] == ["start", "fall", "fall"]
    assert error.fields["error"].startswith("ZeroDivisionError")
    assert "speed = depth" in recording.sources[origin.file].splitlines()[origin.line - 1]


def test_steps_need_no_generator():
    trace = Recording.of("sand", list(sand(2))).trace
    assert (len(trace.steps), set(trace.origins)) == (3, {None})
