import json
import os
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from solvers import read
from solvers.steps.step import title_of
from tests.support import PUZZLES, index_of, recording_of, sample
from tests.terminal import emulate
from tests.tui.driving import app_for, screen_text, synchronous
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.export import cast
from tui.export.film import CLOSING, OPENING, Film
from tui.export.image_layout import image_of
from tui.viewer.render.screen import draw_screen

SMALL = ("--size", "60x16", "--speed", 8)


def last_view(name):
    recording = recording_of(name)
    return Film(recording, 0, recording.trace.last, Palette()).still(recording.trace.last)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_cast_replays_to_the_viewers_last_screen(flipstep, puzzle):
    assert (
        flipstep("export", f"{puzzle}-small", "-o", "a.cast", "--size", "80x24", "--speed", 8)[0]
        == 0
    )
    header, *events = map(json.loads, Path("a.cast").read_text("utf-8").splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert [event[0] for event in events] == sorted(event[0] for event in events)
    trace = recording_of(f"{puzzle}-small").trace
    titles = [title_of(trace.steps[index]) for index in trace.chapters]
    assert [text for _, kind, text in events if kind == "m"] == titles
    screen = emulate("".join(text for _, kind, text in events if kind == "o").encode(), (80, 24))
    cells = draw_screen(last_view(f"{puzzle}-small"), 80, 24)
    assert "\n".join(line.rstrip() for line in screen.display) == cells.text()
    papers = [[f"#{screen.buffer[y][x].bg}" for x in range(80)] for y in range(24)]
    assert papers == [[Palette().hex(role) for role in row] for row in cells.papers.tolist()]


def test_a_range_starts_and_ends_on_its_own_steps_even_details(flipstep):
    flipstep("export", "mirrors-small", "-o", "a.cast", "--from", 7, "--to", 30, *SMALL)
    events = map(json.loads, Path("a.cast").read_text("utf-8").splitlines()[1:])
    outputs = [text for _, kind, text in events if kind == "o"]
    for count, step in ((2, 7), (len(outputs), 30)):
        assert f"Step {step}/" in "".join(
            emulate("".join(outputs[:count]).encode(), (60, 16)).display
        )


def test_a_recording_skips_frames_to_stay_within_its_bytes(flipstep, monkeypatch):
    monkeypatch.setattr("tui.export.film._MOST_BYTES", 60_000)
    flipstep("export", "jigsaw-small", "-o", "a.cast", "--size", "60x16", "--speed", 4)
    assert 40_000 < Path("a.cast").stat().st_size < 85_000


@pytest.mark.parametrize("name", [*PUZZLES, "origami-off-centre"])
def test_a_whole_solve_lasts_15_to_60_seconds(name):
    recording = recording_of(name)
    assert (
        15 <= OPENING + Film(recording, 0, recording.trace.last, Palette()).seconds + CLOSING <= 60
    )


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_gif_moves_and_holds_on_the_answer(flipstep, puzzle):
    flipstep("export", f"{puzzle}-small", "-o", "a.gif", *SMALL)
    with Image.open("a.gif") as gif:
        *earlier, (last, held) = [
            (f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)
        ]
    image = image_of(last_view(f"{puzzle}-small"), (60, 16))
    assert len(earlier) > 10
    assert held >= 4000
    for role in (Role.VOID, Role.LIT):
        assert (np.asarray(last)[image == role] == Palette().rgb(role)).all()


def test_origamis_png_plots_each_dot_round(flipstep):
    flipstep("export", "origami-small", "-o", "a.png", "--theme", "light")
    rows = read(sample("origami-small")).answers().extras["picture"]
    with Image.open("a.png") as image:
        lit = (np.asarray(image) == Palette("light").rgb(Role.LIT)).all(axis=2)
    pitch = lit.shape[1] / (len(rows[0]) + 4)

    def plotted(offset):
        places = [int((n + 2 + offset) * pitch) for n in range(len(rows[0]))]
        return tuple("".join(".#"[int(lit[y, x])] for x in places) for y in places[:6])

    assert plotted(0.5) == rows
    assert "#" not in "".join(plotted(0.1))


def test_an_svg_needs_no_network_and_keeps_text_as_text(flipstep):
    Path(name := "<b>&\x1b.txt").write_text(sample("mirrors-small"))
    flipstep("export", name, "-o", "a.svg", "--at", 17, "--mistake", "at-most-one")
    svg = Path("a.svg").read_text("utf-8")
    words = "\n".join(ElementTree.fromstring(svg).itertext())
    assert all(text in words for text in ("Step 17/", r"<b>&\x1b.txt", "at-most-one"))
    assert svg.count("http") == 1  # the namespace


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("jigsaw", "done"),
        ("jigsaw", "assembled"),
        ("jigsaw-small", "place"),
        ("origami", "done"),
        ("origami", "fold"),
    ],
)
def test_a_txt_reads_back_as_right(flipstep, name, kind):
    flipstep(
        "export",
        name,
        "-o",
        "a.txt",
        "--at",
        index_of(recording_of(name), kind, -(kind == "place")) + 1,
    )
    assert set(Path("a.txt").read_text()) <= set("#.O \n")
    assert flipstep("check", name, "--grid", "a.txt")[0] == 0


def test_a_mistakes_txt_reads_back_as_that_mistake(flipstep):
    for name, mistake in (("jigsaw", "interior-unturned"), ("origami", "off-by-one")):
        flipstep("export", name, "-o", "a.txt", "--mistake", mistake)
        assert json.loads(flipstep("check", name, "--grid", "a.txt", "--json")[1])["mistakes"] == [
            mistake
        ]


@pytest.mark.parametrize("ending", ["cast", "gif", "png", "svg"])
def test_the_same_command_gives_the_same_bytes(flipstep, ending):
    for name in "ab":
        flipstep("export", "origami-traps", "-o", f"{name}.{ending}", "--mistake", "slide", *SMALL)
    assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()


def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(flipstep):
    (usual := Path("usual")).touch()
    (private := Path("private.txt")).touch(0o600)
    modes = {"new.txt": usual.stat().st_mode, "private.txt": private.stat().st_mode}
    for name, mode in modes.items():
        assert flipstep("export", "origami-small", "-o", name)[0] == 0
        assert Path(name).stat().st_mode == mode


def test_a_failed_export_harms_nothing(flipstep, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(28, "No space left")

    Path("a.cast").write_text("mine")
    monkeypatch.setattr(cast, "draw_screen", fill_the_disk)
    assert flipstep("export", "origami-small", "-o", "a.cast")[0] == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.cast", "mine")]


@pytest.mark.parametrize(
    "options",
    [
        "-o in.txt",
        "-o a.jpg",
        "-o no/a.svg",
        "-o a.svg --to 3",
        "-o a.gif --at 3",
        "-o a.svg --at 99999",
        "-o a.cast --from 9 --to 3",
        "-o a.svg --size 5x5",
    ],
)
def test_a_refused_export_writes_nothing(flipstep, options):
    Path("in.txt").write_text(sample("origami-small"))
    status, _, err = flipstep("export", "in.txt", *options.split())
    assert (status, err.count("\n"), os.listdir()) == (2, 1, ["in.txt"])
    assert Path("in.txt").read_text() == sample("origami-small")


def test_without_pillow_the_message_says_how_to_get_it(flipstep, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    status, _, err = flipstep("export", "origami", "-o", "a.gif")
    assert status == 2
    assert re.search(r"pip install .*pillow", err)


@synchronous
async def test_a_key_saves_the_step_without_overwriting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = app_for("origami-small", at=3)
    async with app.run_test() as pilot:
        await pilot.press("e", "e")
        assert "Saved flipstep-origami-3-2.svg" in screen_text(app)
    assert "Step 3/" in (tmp_path / "flipstep-origami-3.svg").read_text("utf-8")
