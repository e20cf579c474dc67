"""The command palette. Textual's own searches in a worker, which crashes if it is closed early."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option


class Command(NamedTuple):
    title: str
    key: str
    run: Callable[[], None]


class Commands(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+p", "dismiss"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]

    def __init__(self, commands: Sequence[Command], title: str) -> None:
        super().__init__()
        self.commands, self.heading = commands, title
        self.options = OptionList()
        self.options.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(id="commands") as box:
            box.border_title, box.border_subtitle = self.heading, "enter runs · esc closes"
            yield Input(placeholder="Search for commands…", compact=True)
            yield self.options

    def on_mount(self) -> None:
        self.narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self.narrow(event.value)

    def narrow(self, query: str) -> None:
        """List the commands whose titles hold every word."""
        self.options.set_options(
            Option(Content.assemble((f"{key:>6} ", "bold $primary"), title), str(n))
            for n, (title, key, _) in enumerate(self.commands)
            if all(word in title.lower() for word in query.lower().split())
        )
        self.options.highlighted = 0 if self.options.option_count else None

    def action_move(self, direction: int) -> None:
        (self.options.action_cursor_down if direction > 0 else self.options.action_cursor_up)()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def run_chosen(self) -> None:
        option = self.options.highlighted_option
        if option and option.id and self.is_active:
            self.dismiss()
            self.app.call_later(self.commands[int(option.id)].run)
