"""The work of `export` and `trace -o`."""

import os
import sys
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from solvers import InputError
from solvers.debugger.running.shells import command_line
from tui.cli.inputs import path_of
from tui.cli.options import load, require_step
from tui.cli.output import complain, progress, warn
from tui.cli.viewing import recording_of, uncollected
from tui.draw import MADE_BY
from tui.draw.palette import Palette
from tui.draw.svg import svg_of
from tui.export.cast import write_cast
from tui.export.film import OPENING, Film
from tui.export.page.document import write_page
from tui.system.files import atomic_write, refuse_overwriting
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.layout import SMALLEST
from tui.viewer.render.screen import draw_screen

_FILMS, _STILLS = (".html", ".cast", ".gif"), (".svg", ".png", ".txt")
_LARGEST = (400, 150)
_MARKS = (b"<title>flipstep: ", b'"title": "flipstep: ', MADE_BY.encode())


def export(args: Namespace) -> int:
    refuse_bad_usage(args, path_of(args.file), *map(Path, filter(None, [args.monster])))
    puzzle = load(args.file, args)
    recording = recording_of(puzzle, args)
    ended = recording.trace.steps[-1].fields
    errors = filter(None, [ended.get("error")])
    write_export(args, recording)
    warn(puzzle.file, (*puzzle.warnings, *ended.get("warnings", ()), *errors))
    return 0


def write_export(args: Namespace, recording: Recording, may_be_input: bool = False) -> None:
    """Write the file. After a user's program, any file `may_be_input`, as reads can go unseen."""
    trace = recording.trace
    for option, number in (("--from", args.first), ("--to", args.last), ("--at", args.at)):
        require_step(number or 1, trace.numbers[-1], option)
    first = trace.index_of(args.first or 1)
    last = trace.index_of(args.at or args.last or trace.numbers[-1])
    if first > last:
        raise InputError(f"--from {args.first} is after --to {args.last}")
    palette = Palette(args.theme, braille=not args.no_braille)
    film = Film(recording, first, last, palette, args.speed)
    with atomic_write(
        args.output, must_not_change=may_be_input and not _is_export(args.output)
    ) as file:
        write_film(file, args.output.suffix.lower(), film, args.size)
    if args.output.suffix.lower() == ".html":
        complain(
            f"{args.output} holds the input and the source code: whoever gets it can read them"
        )
    if sys.stderr.isatty():
        complain(f"wrote {args.output} ({args.output.stat().st_size / 1000:,.0f} kB)")


def _is_export(path: Path) -> bool:
    """Return whether flipstep plainly wrote this file. A .txt export looks like any other grid."""
    if path.suffix.lower() == ".txt" or not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        head = file.read(4096)
    return any(mark in head for mark in _MARKS)


def refuse_bad_usage(args: Namespace, *inputs: Path) -> None:
    ending = args.output.suffix.lower()
    if ending not in _FILMS + _STILLS:
        endings = " ".join(_FILMS + _STILLS)
        raise InputError(f"expected a name that ends in one of {endings}", file=str(args.output))
    if ending in _FILMS and args.at:
        hint = f"; a page opens at #step={args.at}" if ending == ".html" else ""
        raise InputError(f"{ending} holds many steps: use --from and --to, not --at{hint}")
    if ending in _STILLS and (args.first or args.last):
        raise InputError(f"{ending} holds one step: use --at, not --from or --to")
    bounds = zip(SMALLEST, args.size, _LARGEST, strict=True)
    if not all(low <= size <= high for low, size, high in bounds):
        raise InputError("--size must be from {}x{} to {}x{}".format(*SMALLEST, *_LARGEST))
    if ending in (".gif", ".png") and not _has_pillow():
        raise InputError(f"{ending} needs Pillow: run `{_pillow_command()}`")
    refuse_overwriting(args.output, *inputs)


def _pillow_command() -> str:
    """Return a command that installs Pillow here. Installs by pipx and uv have no pip."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return "pipx inject flipstep pillow"
    if find_spec("pip"):
        return command_line([sys.executable, "-m", "pip", "install", "pillow"])
    return command_line(["uv", "pip", "install", "--python", sys.executable, "pillow"])


def _has_pillow() -> bool:
    try:
        import PIL.Image  # noqa: F401
    except ImportError:
        return False
    return True


def write_film(file: BinaryIO, ending: str, film: Film, size: tuple[int, int]) -> None:
    if ending == ".html":
        with progress("Drawing", "steps") as report, uncollected():
            write_page(file, film, report)
        return
    view, versus = film.still(film.last), film.recording.versus
    if ending == ".txt":
        step = versus.comparison.faulty_at(film.last) if versus else view.step
        file.write(view.scene.inspector.text(step).encode())
    elif ending == ".svg":
        file.write(svg_of(draw_screen(view, *size), film.palette, view.step.text).encode())
    elif ending == ".png":
        from tui.export.images import write_png  # on demand, since Pillow is an extra

        write_png(file, view, size)
    else:
        write = write_cast
        if ending == ".gif":
            from tui.export.images import write_gif as write
        with progress("Recording", "seconds", int(OPENING + film.seconds)) as report:
            write(file, film, size, report)
