"""The opening screen: the samples with a preview of each, and a box for a file of one's own."""

from collections.abc import Callable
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
from tui.drawing.palette import Palette
from tui.show import Show
from tui.view.preview import draw_preview
from tui.widgets.canvas import Canvas

_HINTS = "↑↓ choose   enter open   tab type a path   q quit"


class Picker(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "app.quit")]

    class Picked(Message):
        def __init__(self, show: Show) -> None:
            super().__init__()
            self.show = show

    def __init__(self, load: Callable[[str], Puzzle], palette: Palette) -> None:
        super().__init__()
        self.load, self.palette = load, palette
        self.preview = Canvas(palette)
        self.status = Static(_HINTS, id="status", markup=False)
        self._shows: dict[str, Show] = {}

    def compose(self) -> ComposeResult:
        yield Static(
            Content.assemble(("flipstep", "bold $primary"), "  step through a solve"), id="title"
        )
        with Horizontal():
            with Vertical(id="choices"):
                yield OptionList(*(Option(Content(name), name) for name in SAMPLES))
                yield Input(placeholder="or the path of a file")
            yield self.preview
        yield self.status

    @on(OptionList.OptionHighlighted)
    def show_preview(self, event: OptionList.OptionHighlighted) -> None:
        name = str(event.option.id)
        try:
            if name not in self._shows:
                self._shows[name] = Show.of(self.load(name))
        except InputError as error:
            self.say(str(error), failed=True)
        else:
            self.preview.show(partial(draw_preview, self._shows[name], SAMPLES[name], self.palette))
            self.say(_HINTS)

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
            show = Show.of(self.load(name), lambda steps: say(f"Solving… {steps:,} steps"))
        except InputError as error:
            say(str(error), failed=True)
        else:
            say(_HINTS)
            self.post_message(self.Picked(show))

    def say(self, text: str, failed: bool = False) -> None:
        self.status.update(text)
        self.status.set_class(failed, "failed")
