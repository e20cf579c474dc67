"""The opening screen: the samples with a preview of each, and a box for a file of one's own."""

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
from solvers.check.catalogue import MISTAKES
from solvers.puzzles import PUZZLES
from solvers.steps.record import Progress
from solvers.words import clipped
from tui.app.canvas import Canvas
from tui.drawing.palette import Palette
from tui.render.preview import draw_preview
from tui.render.recording import Recording
from tui.render.solves import replaying, solving
from tui.system.aocd import cached_inputs

_HINTS = "↑↓ choose   enter open   tab type a path   q quit"
_TYPING_HINTS = "enter open   tab back to the list   esc quit"


class Picker(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "app.quit")]

    class Picked(Message):
        def __init__(self, recording: Recording) -> None:
            super().__init__()
            self.recording = recording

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
                yield OptionList(*self._options())
                yield Input(placeholder="or the path of a file")
            yield self.preview
        yield self.status

    def _options(self) -> Iterator[Option | None]:
        if cached := cached_inputs():
            for label, path in cached.items():
                yield Option(Content(clipped(label, 22)), str(path))
            yield None
        yield from (Option(Content(name), name) for name in SAMPLES)
        for puzzle in PUZZLES:
            yield None
            yield Option(Content(f"Mistakes in {puzzle}"), disabled=True)
            yield from (Option(Content(name), name) for name in MISTAKES[puzzle])

    def _recording(self, name: str, progress: Progress = None) -> tuple[Recording, str]:
        """The recording of a sample, a file or a mistake, and a line about it."""
        for puzzle in PUZZLES:
            if mistake := MISTAKES[puzzle].get(name):
                return replaying(self.load(f"{puzzle}-traps"), mistake), mistake.wrong
        return solving(self.load(name), progress), SAMPLES.get(name, "Your own input.")

    @on(OptionList.OptionHighlighted)
    def show_preview(self, event: OptionList.OptionHighlighted) -> None:
        if event.option.disabled:
            return
        try:
            recording, about = self._recording(str(event.option.id))
        except InputError as error:
            self.say(str(error), failed=True)
        else:
            self.preview.repaint(partial(draw_preview, recording, about, self.palette))
            self.hint()

    def on_descendant_focus(self) -> None:
        if not self.status.has_class("failed"):
            self.hint()

    @on(OptionList.OptionSelected)
    def open_sample(self, event: OptionList.OptionSelected) -> None:
        self.open(str(event.option.id))

    @on(Input.Submitted)
    def open_path(self, event: Input.Submitted) -> None:
        if path := event.value.strip().strip("'\""):  # terminals quote a dropped file
            self.open("./-" if path == "-" else path)

    @work(thread=True, exclusive=True)
    def open(self, name: str) -> None:
        say = partial(self.app.call_from_thread, self.say)
        try:
            recording, _ = self._recording(
                name, lambda steps: say(f"Solving… {steps:,} steps   esc quit")
            )
        except InputError as error:
            say(str(error), failed=True)
        else:
            self.app.call_from_thread(self.hint)
            self.post_message(self.Picked(recording))

    def hint(self) -> None:
        self.say(_TYPING_HINTS if isinstance(self.focused, Input) else _HINTS)

    def say(self, text: str, failed: bool = False) -> None:
        self.status.update(text)
        self.status.set_class(failed, "failed")
