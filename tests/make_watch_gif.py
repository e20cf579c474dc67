"""Record docs/pictures/watch.gif from a real session: python -m tests.make_watch_gif"""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from samples import program_command
from tests.terminal import Terminal, emulate

_OUT = Path(__file__).parent.parent / "docs" / "pictures" / "watch.gif"
_SIZE, _WIDTH, _HEIGHT = (104, 38), 9, 18
_FONT = "DejaVuSansMono.ttf"
_BLOCKS = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}


def _colour(name, usual):
    return usual if name == "default" else f"#{name}"


def picture_of(terminal, caption):
    terminal.drain(0.5)
    screen, (columns, rows) = emulate(terminal.output, _SIZE), _SIZE
    image = Image.new("RGB", (columns * _WIDTH, (rows + 2) * _HEIGHT), "#f2c94c")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(_FONT, 15)
    draw.text((_WIDTH, _HEIGHT // 2), caption, "black", font)
    for row in range(rows):
        for column in range(columns):
            cell, x, y = screen.buffer[row][column], column * _WIDTH, (row + 2) * _HEIGHT
            ink, right = _colour(cell.fg, "white"), x + _WIDTH - 1
            draw.rectangle((x, y, right, y + _HEIGHT - 1), _colour(cell.bg, "black"))
            if block := _BLOCKS.get(cell.data):
                draw.rectangle((x, y + block[0] * _HEIGHT, right, y + block[1] * _HEIGHT - 1), ink)
            else:
                draw.text((x, y), cell.data, ink, font)
    return image.quantize(96, Image.Quantize.FASTOCTREE)


def main():
    with TemporaryDirectory() as folder, chdir(folder):
        Path("day20").mkdir()
        script, given = (
            Path(shutil.copy(it, "day20")) for it in program_command("sample-jigsaw", [])
        )
        flipstep = Path(sys.executable).with_name("flipstep")
        with Terminal(
            [flipstep, "trace", "--watch", "--no-braille", script, given], _SIZE
        ) as terminal:
            terminal.wait_for("Step ")
            frames = [
                picture_of(terminal, "flipstep trace --watch my_jigsaw.py: the board has gaps")
            ]
            terminal.send("g/function=rotate\r")
            frames.append(picture_of(terminal, "The bug: rotate only transposes"))
            script.write_text(script.read_text().replace("zip(*tile,", "zip(*tile[::-1],"))
            terminal.wait_for("Now differs")
            frames.append(picture_of(terminal, "Save zip(*tile[::-1]): the same place, run again"))
            terminal.send("G")
            frames.append(picture_of(terminal, "The board comes right"))
    frames[0].save(_OUT, save_all=True, append_images=frames[1:], duration=3200, loop=0)


if __name__ == "__main__":
    main()
