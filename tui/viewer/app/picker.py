"""The opening screen, for when no input is named."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from samples import SAMPLES
from solvers import InputError, Puzzle
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.puzzles import PUZZLES
from solvers.steps.record import Progress
from solvers.words import clipped
from tui.draw.palette import Palette
from tui.scenes.inspector import LETTER_F, Specimen
from tui.system.aocd import cached_inputs
from tui.viewer.app.canvas import Canvas
from tui.viewer.demo.script import script
from tui.viewer.demo.tour import Tour
from tui.viewer.recordings.recording import Recording
from tui.viewer.recordings.solves import mistake_recording, solve_recording
from tui.viewer.render.card import draw_card
from tui.viewer.render.preview import draw_preview

_HINTS = "↑↓ choose   enter open   tab type a path   q quit"
_TYPING_HINTS = "enter open   tab back to the list   esc quit"

# The ids of the fixed entries. They start with NUL, so no path or sample can have one.
_TOP, _TRACE, _WALK, _BOARD, _BENCH, _DEMO, _SAMPLES, _MISTAKES = (f"\0{n}" for n in range(8))
_PROGRAMS = {_TRACE: "sample-jigsaw", _WALK: "sample-walk", _BOARD: "sample-board"}
# Each fixed entry's label and description.
_ENTRIES = {
    _TRACE: ("Trace a buggy program", "Step through a sample solver's own code, and find its bug."),
    _WALK: ("Trace a walk", "A program's map, path and position, drawn as one picture."),
    _BOARD: ("Trace a half-built jigsaw", "An unfinished solver's board, as far as it has got."),
    _BENCH: (
        "Orientation bench",
        "Turn and flip a letter F, and see the code for each orientation.",
    ),
    _DEMO: ("Demo", "A tour of the three puzzles and one bug, in 90 seconds."),
    _SAMPLES: ("More samples →", "Small, awkward and damaged inputs."),
    _MISTAKES: ("Known mistakes →", "Watch a common mistake beside the correct solve."),
}


class Picker(Screen[None]):
    """A menu of samples and tools with a preview of each, and a box for a file's path."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "app.quit")]

    class Picked(Message):
        """Tells the app what to open."""

        def __init__(self, choice: "Recording | Specimen | Tour") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, load: Callable[[str], Puzzle], palette: Palette) -> None:
        super().__init__()
        self.load, self.palette = load, palette
        self.preview = Canvas(palette)
        self.status = Static(_HINTS, id="status", markup=False)

    def compose(self) -> ComposeResult:
        title = Content.assemble(("flipstep", "bold $primary"), "  step through a solve")
        yield Static(title, id="title")
        with Horizontal():
            with Vertical(id="choices"):
                yield OptionList(*self._options(_TOP))
                yield Input(placeholder="or the path of a file")
            yield self.preview
        yield self.status

    def on_mount(self) -> None:
        self.query_one(OptionList).focus()  # in a browser, Textual does not do this by itself

    def _options(self, menu: str) -> Iterator[Option | None]:
        if menu == _TOP:
            yield from (Option(Content(name), name) for name in PUZZLES)
            for label, path in cached_inputs().items():
                yield Option(Content(clipped(label, 22)), str(path))
            yield None
            yield from (Option(Content(label), key) for key, (label, _) in _ENTRIES.items())
            return
        yield Option(Content("← Back"), _TOP)
        if menu == _SAMPLES:
            yield from (
                Option(Content.assemble((name, "bold"), "\n", text), name)
                for name, text in SAMPLES.items()
                if name not in PUZZLES
            )
        for puzzle in PUZZLES if menu == _MISTAKES else ():
            yield Option(Content.styled(puzzle, "bold"), disabled=True)
            yield from (
                Option(Content(each.wrong), name) for name, each in MISTAKES[puzzle].items()
            )

    def _go_to(self, menu: str) -> None:
        options = self.query_one(OptionList).clear_options()
        for option in self._options(menu):  # sentences need a rule between them
            options.add_options([option] if menu == _TOP else [option, None])
        # Start past "Back", and past the first puzzle's heading.
        options.highlighted = {_TOP: 0, _SAMPLES: 1, _MISTAKES: 2}[menu]

    def _recording(self, name: str, progress: Progress = None) -> tuple[Recording, str]:
        """Return the recording of a sample, a file or a mistake, and a line about it."""
        if name in _PROGRAMS:
            # On demand, since it imports the debugger.
            from tui.viewer.recordings.programs import sample_recording

            return sample_recording(_PROGRAMS[name]), _ENTRIES[name][1]
        for puzzle in PUZZLES:
            if mistake := MISTAKES[puzzle].get(name):
                return mistake_recording(self.load(f"{puzzle}-traps"), mistake), mistake.wrong
        return solve_recording(self.load(name), progress), SAMPLES.get(name, "Your own input.")

    @on(OptionList.OptionHighlighted)
    def show_preview(self, event: OptionList.OptionHighlighted) -> None:
        if event.option.disabled:
            return
        if (key := str(event.option.id)) in _ENTRIES or key == _TOP:
            about = _ENTRIES[key][1] if key in _ENTRIES else "Back to the first list."
            self.preview.repaint(partial(draw_card, "flipstep", about, self.palette, hints=()))
            self.show_hints()
            return
        try:
            recording, about = self._recording(key)
        except InputError as error:
            self.set_status(str(error), failed=True)
        else:
            self.preview.repaint(partial(draw_preview, recording, about, self.palette))
            self.show_hints()

    def on_descendant_focus(self) -> None:
        if not self.status.has_class("failed"):
            self.show_hints()

    @on(OptionList.OptionSelected)
    def open_sample(self, event: OptionList.OptionSelected) -> None:
        key = str(event.option.id)
        if key in (_TOP, _SAMPLES, _MISTAKES):
            self._go_to(key)
        elif key == _BENCH:
            self.post_message(self.Picked(LETTER_F))
        elif key == _DEMO:
            self.open_demo()
        else:
            self.open(key)

    def open_demo(self) -> None:
        try:
            self.post_message(self.Picked(Tour(script(), self.palette, time.monotonic)))
        except InputError as error:
            self.set_status(str(error), failed=True)

    @on(Input.Submitted)
    def open_path(self, event: Input.Submitted) -> None:
        if path := event.value.strip().strip("'\""):  # terminals quote a dropped file
            self.open("./-" if path == "-" else path)

    @work(thread=True, exclusive=True)
    def open(self, name: str) -> None:
        set_status = partial(self.app.call_from_thread, self.set_status)
        try:
            recording, _ = self._recording(
                name, lambda steps: set_status(f"Solving… {steps:,} steps   esc quit")
            )
        except InputError as error:
            set_status(str(error), failed=True)
        else:
            self.app.call_from_thread(self.show_hints)
            self.post_message(self.Picked(recording))

    def show_hints(self) -> None:
        self.set_status(_TYPING_HINTS if isinstance(self.focused, Input) else _HINTS)

    def set_status(self, text: str, failed: bool = False) -> None:
        self.status.update(text)
        self.status.set_class(failed, "failed")
